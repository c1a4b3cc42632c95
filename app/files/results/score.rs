//! The numbers in a row of results.

use adjutant_domain::scoring::SCORE_LIMIT;

use super::ResultsError;
use crate::files::spreadsheet::cell;

/// A round or table number, which may carry its label: "Round 2", "R2", "#2".
pub(super) fn ordinal(row: usize, field: &'static str, text: &str, most: u32) -> Result<u32, ResultsError> {
    let digits = text.trim_start_matches(|c: char| c.is_alphabetic() || matches!(c, ' ' | '#'));
    let number = cell::whole_number(digits).and_then(|number| u32::try_from(number).ok());
    number
        .filter(|number| (1..=most).contains(number))
        .ok_or_else(|| ResultsError::bad_value(row, field, text, &format!("a whole number from 1 to {most}")))
}

pub(super) fn single(row: usize, text: &str) -> Result<Option<i32>, ResultsError> {
    if cell::is_placeholder(text) {
        return Ok(None);
    }
    score(text).map(Some).ok_or_else(|| {
        refusal(row, text, format!("a whole number within ±{SCORE_LIMIT}, with no thousands separator"))
    })
}

/// Two scores in one cell: "7-2", "7 : 2", "-1 – -3".
pub(super) fn pair(row: usize, text: &str) -> Result<(i32, i32), ResultsError> {
    let split =
        |(at, mark): (usize, &str)| Some((score(text[..at].trim())?, score(text[at + mark.len()..].trim())?));
    let pair = text.match_indices(['-', '–', '—', '−', ':', '/']).take(3).find_map(split);
    pair.ok_or_else(|| refusal(row, text, "both players' scores, such as 7-2".to_owned()))
}

/// Whether two cells hold half a point each, or the first holds both halves.
pub(super) fn are_halves(a: &str, b: &str) -> bool {
    let both = format!("{a}{b}").replace([' ', '-', '–', ':'], "");
    ["½½", "1/21/2", "0.50.5", "0,50,5"].contains(&both.as_str())
}

fn score(text: &str) -> Option<i32> {
    let number = i32::try_from(cell::whole_number(text)?).ok()?;
    (-SCORE_LIMIT..=SCORE_LIMIT).contains(&number).then_some(number)
}

fn refusal(row: usize, text: &str, expected: String) -> ResultsError {
    const MONTHS: &str = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
    let start = text.split(' ').next().unwrap_or_default();
    let is_date = |mark| start.split(mark).map(|part: &str| part.parse::<u16>().is_ok()).eq([true; 3]);
    let value = text.to_owned();
    if ['-', '/', '.', ':'].into_iter().any(is_date)
        || cell::words(text).split(' ').any(|word| cell::is_in(MONTHS, word))
    {
        ResultsError::ScoreBecameDate { row, value }
    } else {
        ResultsError::BadValue { row, field: "a score", value, expected }
    }
}
