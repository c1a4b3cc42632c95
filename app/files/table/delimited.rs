//! Splits text into cells.
//!
//! The `csv` crate skips blank lines, which would put row numbers out, and lets an unclosed quotation
//! mark swallow the rest of a file.

use std::borrow::Cow;

use super::cell::scientific;
use super::grid::Grid;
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

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Vec<Vec<String>>, ReadError> {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(10).collect();
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(mark, _)| start.to_lowercase().starts_with(mark)) {
        return Err(ReadError::NotATable(kind));
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").replace('\u{FEFF}', "");
    let text = without_fence(&text).unwrap_or(&text);
    let (separator, mut rest) =
        separator::declared(text).unwrap_or_else(|| (separator::guess(text, notes).unwrap_or('\n'), text));

    let mut grid = Grid::default();
    let (mut row, mut column) = (0, 0);
    while !rest.is_empty() {
        let (cell, after) = field(rest, separator).ok_or(ReadError::UnclosedQuote { row: row + 1 })?;
        let markdown_rule =
            separator == '|' && cell.contains("--") && cell.trim_matches(['-', ':', ' ']).is_empty();
        if !markdown_rule {
            grid.put(row, column, &cell)?;
        }
        let mut after = after.chars();
        (row, column) = if after.next() == Some('\n') { (row + 1, 0) } else { (row, column + 1) };
        rest = after.as_str();
    }
    Ok(grid.into_rows())
}

/// The inside of a block of code that was copied from a chat or forum, with its rows in their places.
fn without_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("\n```")?;
    Some(&inside[inside.find('\n')?..])
}

/// The first cell, and the text from its end on. `None` if it opens a quotation and never closes it.
fn field(text: &str, separator: char) -> Option<(Cow<'_, str>, &str)> {
    let padding = |c: char| c != separator && matches!(c, ' ' | '\t' | '\u{A0}');
    let text = text.trim_start_matches(padding);
    // ="007" is how programs stop Excel from making a number of a cell.
    if let Some(quoted) = text.strip_prefix('"').or_else(|| text.strip_prefix("=\"")) {
        let (inside, after) = split_at_closing_quote(quoted)?;
        let after = after.trim_start_matches(padding);
        if after.is_empty() || after.starts_with([separator, '\n']) {
            return Some((inside.replace("\"\"", "\"").into(), after));
        }
        if inside.contains('\n') {
            return None;
        }
        // The marks are part of the cell, as in: "Ace" Rivers
    }
    let length = |text: &str| text.find([separator, '\n']).unwrap_or(text.len());
    let mut end = length(text);
    if let Some(next) = text[end..].strip_prefix(", ")
        && separator::is_name_suffix(&next[..length(next)])
    {
        end += ", ".len() + length(next);
    }
    let (cell, after) = text.split_at(end);
    Some((scientific(cell.trim()).map_or(cell.into(), |value| number(value).into()), after))
}

fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        let after = &text[quote + 1..];
        if !after.starts_with('"') {
            return Some((&text[..quote], after));
        }
        from = quote + 2;
    }
}
