//! Splits text into cells.

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::cell::scientific;
use super::grid::Grid;
use super::quotes::{self, QUOTED};
use super::workbook::number;
use super::{ReadError, separator};

/// How texts that hold no table begin.
const OTHER_KINDS: [(&str, &str); 7] = [
    ("{\\rtf", "a word processor's document"),
    ("<!doctype", "a web page"),
    ("<html", "a web page"),
    ("<table", "a web page"),
    ("<?xml", "an XML document"),
    ("{\"", "a JSON document"),
    ("[{", "a JSON document"),
];

/// Stands in for a separator that the reader cannot take: none at all, or one of several bytes. It is free
/// once every line ends in a line feed.
const SPARE_SEPARATOR: &str = "\r";

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Vec<Vec<String>>, ReadError> {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(10).collect();
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(mark, _)| start.to_lowercase().starts_with(mark)) {
        return Err(ReadError::NotATable(kind));
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").replace(QUOTED, "");
    let text = without_fence(&text).unwrap_or(&text);
    let (separator, text) =
        separator::declared(text).unwrap_or_else(|| (separator::guess(text, notes).unwrap_or('\n'), text));

    let mended = quotes::mend(text, separator);
    let (text, delimiter) = match u8::try_from(separator) {
        Ok(b'\n') => (mended.text, b'\r'),
        Ok(byte) if byte.is_ascii() => (mended.text, byte),
        _ => (mended.text.replace(separator, SPARE_SEPARATOR), b'\r'),
    };
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .terminator(Terminator::Any(b'\n'))
        .from_reader(text.as_bytes());

    let mut grid = Grid::default();
    let mut rows = 0;
    for record in reader.records() {
        let record = record.map_err(|_| ReadError::Damaged)?;
        let row = rows + blank_rows_before(&record, &text);
        rows = row + 1;
        for (column, cell) in cells(&record, separator).enumerate() {
            let markdown_rule =
                separator == '|' && cell.contains("--") && cell.trim_matches(['-', ':', ' ']).is_empty();
            if !markdown_rule {
                grid.put(row, column, &cell)?;
            }
        }
    }
    if mended.unclosed {
        return Err(ReadError::UnclosedQuote { row: rows });
    }
    Ok(grid.into_rows())
}

/// The inside of a block of code that was copied from a chat or forum, with its rows in their places.
fn without_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("\n```")?;
    Some(&inside[inside.find('\n')?..])
}

/// The reader skips blank lines, but gives a record the position at which they began.
fn blank_rows_before(record: &StringRecord, text: &str) -> usize {
    let from_start = record.position().and_then(|start| text.get(usize::try_from(start.byte()).ok()?..));
    from_start.unwrap_or_default().bytes().take_while(|&byte| byte == b'\n').count()
}

/// A quoted field is taken as it stands. In the others, "Stone, Jr." is joined up and 1.2E+03 spelt out.
fn cells(record: &StringRecord, separator: char) -> impl Iterator<Item = String> {
    let is_suffix =
        move |field: &&str| separator == ',' && field.starts_with(' ') && separator::is_name_suffix(field);
    let mut fields = record.iter().peekable();
    std::iter::from_fn(move || {
        let field = fields.next()?;
        if let Some(quoted) = field.strip_prefix(QUOTED) {
            return Some(quoted.replace(SPARE_SEPARATOR, separator.encode_utf8(&mut [0; 4])));
        }
        Some(match fields.next_if(is_suffix) {
            Some(suffix) => format!("{field},{suffix}"),
            None => scientific(field.trim()).map_or_else(|| field.to_owned(), number),
        })
    })
}
