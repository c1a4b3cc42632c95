//! Excel workbooks.

use std::io::{BufReader, Cursor};

use calamine::{DataRef, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::collector::Collector;
use super::workbook::{Zip, attribute, choose, damaged, shown, visible_worksheets};
use super::{ReadError, Spreadsheet};

pub(super) fn read(bytes: &[u8], zip: &mut Zip<'_>) -> Result<Spreadsheet, ReadError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = visible_worksheets(book.sheets_metadata());
    choose(names.into_iter().map(|(_, name)| {
        // Cell by cell: a whole range would take room for every blank up to the farthest cell.
        let mut cells = book.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut collector = Collector::default();
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                return Err(ReadError::UnsavedFormula { row: row + 1 });
            }
            collector.put(row, column, &shown(&cell.value.into()))?;
        }
        for number in hidden_rows(zip, &name).unwrap_or_default() {
            collector.hide(number.saturating_sub(1)..number);
        }
        Ok((name, collector))
    }))
}

/// calamine does not say which rows are hidden.
fn hidden_rows(zip: &mut Zip<'_>, worksheet: &str) -> Option<Vec<usize>> {
    let id = select(zip, "xl/workbook.xml", "id", |tag| attribute(tag, "name").as_deref() == Some(worksheet))
        .pop();
    let path = select(zip, "xl/_rels/workbook.xml.rels", "Target", |tag| attribute(tag, "Id") == id).pop()?;
    let path = path.strip_prefix('/').map_or_else(|| format!("xl/{path}"), str::to_owned);
    let numbers =
        select(zip, &path, "r", |tag| matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true")));
    Some(numbers.iter().filter_map(|number| number.parse().ok()).collect())
}

/// One attribute of each wanted element in one of the workbook's files.
fn select(
    zip: &mut Zip<'_>,
    path: &str,
    name: &str,
    is_wanted: impl Fn(&BytesStart<'_>) -> bool,
) -> Vec<String> {
    let Ok(file) = zip.by_name(path) else { return Vec::new() };
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(file));
    let (mut values, mut buffer) = (Vec::new(), Vec::new());
    loop {
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) if is_wanted(&tag) => {
                values.extend(attribute(&tag, name))
            }
            Ok(Event::Eof) | Err(_) => return values,
            Ok(_) => buffer.clear(),
        }
    }
}
