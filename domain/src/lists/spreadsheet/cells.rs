//! Reading one cell. An error is a phrase to follow "Under “Count”, ".

use crate::lists::{Points, PointsError, bounds};
use crate::typed::squashed;
use crate::words::quoted;

/// A name on one line, even if its cell was wrapped.
pub(crate) fn text(cell: &str) -> Result<String, String> {
    let text = cell.replace("\r\n", " ").replace(['\n', '\r', '\t', '\u{a0}'], " ");
    bounds::name("text", &text).map_err(|error| error.to_string().replacen("The", "the", 1))?;
    Ok(text)
}

pub(crate) fn points(cell: &str) -> Result<Points, String> {
    cell.parse().map_err(|error: PointsError| error.to_string())
}

/// Also takes "3x", and the "3.0" or "3,00" of a formatted cell.
pub(crate) fn number(cell: &str) -> Result<u32, String> {
    let whole = cell.trim_matches(['x', 'X', '×', ' ']).parse().ok().and_then(Points::whole);
    whole.ok_or_else(|| format!("{} is not a count. Give a whole number, such as 3.", quoted(cell)))
}

/// Splits "bomb 2" or "Option A (2)" into its words and its last number.
pub(crate) fn numbered(cell: &str) -> (&str, Option<u32>) {
    let cell = cell.trim().trim_end_matches(')');
    let words = cell.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match cell.strip_prefix(words).and_then(|digits| digits.parse().ok()) {
        Some(number) => (words.trim_end_matches([' ', '(', '#']), Some(number)),
        None => (cell, None),
    }
}

pub(crate) fn yes_or_no(cell: &str) -> Result<bool, String> {
    match squashed(cell).as_str() {
        "yes" | "y" | "true" | "1" | "x" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ if cell == "✓" || cell == "✔" => Ok(true),
        _ if cell == "-" || cell == "–" => Ok(false),
        _ => Err(format!("{} is neither yes nor no. Use one of those.", quoted(cell))),
    }
}

/// One value or more, separated by plus signs, commas or semicolons.
pub(crate) fn several<T>(cell: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    let parts: Vec<&str> =
        cell.split(['+', ',', ';']).map(str::trim).filter(|part| !part.is_empty()).collect();
    if parts.is_empty() {
        return Err(format!("{} names nothing. Fill it in, or leave it blank.", quoted(cell)));
    }
    parts.into_iter().map(read).collect()
}
