//! OpenDocument spreadsheets.
//!
//! calamine expands repeated rows and cells before any can be looked at, so that a tiny file can
//! take gigabytes.

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::collector::Collector;
use super::workbook::{COVER_CELLS, MOST_WORKSHEETS_TRIED, attribute, choose, damaged, iso_moment, number};
use super::{ReadError, Spreadsheet, cell};

const MOST_SPACES: usize = 10;
const MOST_WORKSHEETS: usize = 10_000;

/// Where the reader is in the document.
#[derive(Default)]
struct Cursor {
    hidden_styles: HashSet<String>,
    style: String,
    /// The visible worksheets so far. Those after the first with data in it are left empty.
    worksheets: Vec<(String, Collector)>,
    reading: bool,
    is_spreadsheet: bool,
    row: usize,
    row_repeats: usize,
    row_is_hidden: bool,
    column: usize,
    column_repeats: usize,
    value: Option<String>,
    is_formula: bool,
    text: String,
    in_paragraph: bool,
    found: bool,
}

pub(super) fn read(content: impl BufRead) -> Result<Spreadsheet, ReadError> {
    let mut xml = Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let mut cursor = Cursor::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) if is_aside(tag.name().0) => {
                xml.read_to_end_into(tag.name(), &mut Vec::new()).map_err(damaged)?;
            }
            Event::Start(tag) => cursor.open(&tag)?,
            Event::End(tag) => cursor.close(tag.name().0)?,
            Event::Text(text) if cursor.in_paragraph => cursor.text.push_str(&text.xml10_content()),
            Event::GeneralRef(entity) => {
                cursor.text.extend(entity.resolve_char_ref().map_err(damaged)?);
                cursor.text.extend(resolve_predefined_entity(&entity));
            }
            Event::Eof if cursor.is_spreadsheet => return choose(cursor.worksheets.into_iter().map(Ok)),
            Event::Eof => return Err(ReadError::NotASpreadsheet("a document")),
            _ => {}
        }
    }
}

/// Comments and drawings have text that is not their cell's.
fn is_aside(name: &str) -> bool {
    name == "office:annotation" || name.starts_with("draw:")
}

impl Cursor {
    fn open(&mut self, tag: &BytesStart<'_>) -> Result<(), ReadError> {
        let get = |name| attribute(tag, name);
        let count = |name| get(name).map_or(Ok(1), |text| text.parse::<usize>().map_err(damaged));
        match tag.name().0 {
            "office:spreadsheet" => self.is_spreadsheet = true,
            "style:style" => self.style = get("name").unwrap_or_default(),
            "style:table-properties" if get("display").as_deref() == Some("false") => {
                self.hidden_styles.insert(std::mem::take(&mut self.style));
            }
            "table:table" => {
                let hidden = get("style-name").is_some_and(|style| self.hidden_styles.contains(&style));
                self.found |=
                    self.worksheets.last().is_some_and(|(_, collector)| collector.filled > COVER_CELLS);
                self.reading = !hidden && !self.found;
                self.row = 0;
                if !hidden {
                    self.worksheets.push((get("name").unwrap_or_default(), Collector::default()));
                }
                if self.worksheets.len() > MOST_WORKSHEETS {
                    return Err(ReadError::UnpacksTooLarge);
                }
                self.reading &= self.worksheets.len() <= MOST_WORKSHEETS_TRIED;
            }
            "table:table-row" => {
                (self.column, self.row_repeats) = (0, count("number-rows-repeated")?);
                self.row_is_hidden = get("visibility").is_some_and(|it| it != "visible");
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.column_repeats = count("number-columns-repeated")?;
                self.text.clear();
                self.is_formula = get("formula").is_some();
                self.value = (get("value").and_then(|value| value.parse().ok()).map(number))
                    .or_else(|| get("date-value").map(|value| iso_moment(&value)))
                    .or_else(|| get("boolean-value").map(|value| value.to_uppercase()))
                    .or_else(|| get("string-value").filter(|value| !value.is_empty()));
            }
            "text:p" => {
                self.in_paragraph = true;
                self.text.push('\n');
            }
            "text:line-break" => self.text.push('\n'),
            "text:tab" => self.text.push('\t'),
            "text:s" => self.text.push_str(&" ".repeat(count("c")?.min(MOST_SPACES))),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), ReadError> {
        self.in_paragraph &= name != "text:p";
        let Some((_, collector)) = self.worksheets.last_mut().filter(|_| self.reading) else { return Ok(()) };
        let rows = self.row..self.row.saturating_add(self.row_repeats);
        match name {
            "table:table-row" => {
                self.row = rows.end;
                if self.row_is_hidden {
                    collector.hide(rows);
                }
            }
            "table:table-cell" | "table:covered-table-cell" => {
                if self.is_formula && self.value.is_none() && self.text.is_empty() {
                    return Err(ReadError::UnsavedFormula { row: self.row.saturating_add(1) });
                }
                let text = cell::tidy(&self.value.take().unwrap_or_else(|| std::mem::take(&mut self.text)));
                let columns = self.column..self.column.saturating_add(self.column_repeats);
                self.column = columns.end;
                if text.is_empty() || columns.is_empty() {
                    return Ok(());
                }
                for row in rows {
                    columns.clone().try_for_each(|column| collector.put(row, column, &text))?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
