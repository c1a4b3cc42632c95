//! Rows of text, from any of the ways that people save a spreadsheet.

pub(super) mod cell;
mod collector;
mod delimited;
mod error;
mod ods;
mod parts;
mod quotes;
mod separator;
#[cfg(test)]
pub(super) mod tests;
mod workbook;
mod write;
mod xls;
mod xlsx;

pub use cell::{abridged, identity, one_line, quoted, shortened, tidy};
pub use error::ReadError;
pub(super) use parts::Parts;
pub use parts::{MOST_TITLE_ROWS, Outline, Row};
pub use write::write;

/// The id of the role of a column that is not read, in any kind of spreadsheet.
pub const IGNORED: &str = "ignored";
pub const MOST_BYTES: usize = 5 << 20;
const MOST_UNPACKED_BYTES: usize = 50 << 20;
/// Room for a row for every player in every round of the largest event.
const MOST_ROWS: usize = 130_000;
const MOST_COLUMNS: usize = 1_000;
const MOST_CELLS: usize = 2_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spreadsheet {
    /// Equally long rows of trimmed cells in NFC, as far as the last row and column in use. Blank
    /// rows are kept, so `rows[0]` is what a spreadsheet program calls row 1.
    pub rows: Vec<Vec<String>>,
    /// What had to be guessed or left out, as sentences for whoever sent the file.
    pub notes: Vec<String>,
}

impl Spreadsheet {
    /// The rows that hold something, each with its number.
    pub fn filled_rows(&self) -> Vec<Row<'_>> {
        let rows = self.rows.iter().zip(1..).map(|(cells, number)| Row { number, cells });
        rows.filter(|row| row.filled().next().is_some()).collect()
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }
}

/// Reads CSV, TSV, pasted text, xlsx, xls or ods. The kind is told from the bytes.
pub fn read(bytes: &[u8]) -> Result<Spreadsheet, ReadError> {
    if bytes.len() > MOST_BYTES {
        return Err(ReadError::TooManyBytes);
    }
    let mut spreadsheet =
        if workbook::is_one(bytes) { workbook::read(bytes)? } else { delimited::read(bytes)? };
    if spreadsheet.rows.is_empty() {
        return Err(ReadError::Empty);
    }
    spreadsheet.notes.extend(damage(&spreadsheet));
    Ok(spreadsheet)
}

/// A note on the first cell that another program has already spoilt.
fn damage(spreadsheet: &Spreadsheet) -> Option<String> {
    const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];
    let is_spoilt = |text: &&str| ERRORS.contains(text) || text.contains(char::REPLACEMENT_CHARACTER);
    spreadsheet.filled_rows().into_iter().find_map(|row| {
        let (number, text) = (row.number, quoted(row.filled().find(is_spoilt)?));
        Some(format!(
            "Row {number} holds {text}, so a formula has failed or a letter is lost. Check the file."
        ))
    })
}
