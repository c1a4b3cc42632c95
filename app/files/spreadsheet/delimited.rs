//! Splits text into cells.

use csv::ReaderBuilder;

use super::collector::Collector;
use super::{ReadError, Spreadsheet, quotes, separator};
use crate::files::decode;

/// How texts that hold no spreadsheet begin.
const OTHER_KINDS: [(&str, &str); 8] = [
    ("%pdf-", "a PDF"),
    ("{\\rtf", "a word processor's document"),
    ("<!doctype", "a web page"),
    ("<html", "a web page"),
    ("<table", "a web page"),
    ("<?xml", "an XML document"),
    ("{\"", "a JSON document"),
    ("[{", "a JSON document"),
];

pub(super) fn read(bytes: &[u8]) -> Result<Spreadsheet, ReadError> {
    let (text, note) = decode(bytes);
    let mut notes = Vec::from_iter(note);
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(10).collect();
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(mark, _)| start.to_lowercase().starts_with(mark)) {
        return Err(ReadError::NotASpreadsheet(kind));
    }
    if text.contains('\0') {
        return Err(ReadError::NotText);
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let (separator, text) =
        separator::declared(&text).unwrap_or_else(|| (separator::guess(&text, &mut notes), &text));
    match quotes::mend(text, separator) {
        Ok(text) => Ok(cells(&text, separator)?.into_spreadsheet(notes)),
        Err(before) => Err(ReadError::UnclosedQuote { row: cells(&(before + "x"), separator)?.height() }),
    }
}

fn cells(text: &str, separator: char) -> Result<Collector, ReadError> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator as u8)
        .from_reader(text.as_bytes());
    let (mut collector, mut row) = (Collector::default(), 0);
    for record in reader.records() {
        let record = record.map_err(|_| ReadError::Damaged)?;
        // The reader skips blank lines, but gives a record the position at which they began.
        let start = record.position().map_or(0, |start| start.byte() as usize);
        row += text.bytes().skip(start).take_while(|byte| *byte == b'\n').count();
        let (mut fields, mut column) = (record.iter().peekable(), 0);
        while let Some(field) = fields.next() {
            match fields.next_if(|next| separator == ',' && separator::is_name_suffix(next)) {
                Some(suffix) => collector.put(row, column, &format!("{field},{suffix}"))?,
                None => collector.put(row, column, field)?,
            }
            column += 1;
        }
        row += 1;
    }
    Ok(collector)
}
