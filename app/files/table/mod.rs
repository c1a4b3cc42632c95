//! Rows of text, from any of the ways that people save a table.

pub(super) mod cell;
mod delimited;
mod encoding;
mod error;
mod grid;
mod ods;
mod quotes;
mod separator;
#[cfg(test)]
pub(super) mod tests;
mod workbook;
mod write;
mod xls;

pub use cell::{abridged, identity, quoted, tidy};
pub use error::ReadError;
pub use write::write;

pub const MOST_BYTES: usize = 5 << 20;
const MOST_UNPACKED_BYTES: usize = 50 << 20;
/// Room for a row for every player in every round of the largest event.
const MOST_ROWS: usize = 130_000;
const MOST_COLUMNS: usize = 1_000;
const MOST_CELLS: usize = 2_000_000;

/// How files that hold no table begin.
const OTHER_KINDS: [(&[u8], &str); 10] = [
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
    (b"GIF87a", "a picture"),
    (b"GIF89a", "a picture"),
    (b"II*\0", "a picture"),
    (b"MM\0*", "a picture"),
    (b"\x1F\x8B", "a compressed file"),
    (b"7z\xBC\xAF", "a compressed file"),
    (b"Rar!\x1A", "a compressed file"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// Equally long rows of trimmed cells in NFC, as far as the last row and column in use. Blank
    /// rows are kept, so `rows[0]` is what a spreadsheet calls row 1.
    pub rows: Vec<Vec<String>>,
    /// What had to be guessed, as sentences for whoever sent the file.
    pub notes: Vec<String>,
}

impl Table {
    /// The rows that hold something, each with its number.
    pub(super) fn filled_rows(&self) -> Vec<Row<'_>> {
        let rows = self.rows.iter().zip(1..).map(|(cells, number)| Row { number, cells });
        rows.filter(|row| row.filled().next().is_some()).collect()
    }

    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }
}

/// A column, as a preview shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// What a spreadsheet calls it, such as "B".
    pub letters: String,
    pub heading: Option<String>,
    pub samples: Vec<String>,
    /// The id of what it seems to hold.
    pub role: &'static str,
}

impl Column {
    pub(super) fn new(index: usize, header: Option<Row<'_>>, body: &[Row<'_>], role: &'static str) -> Self {
        const SAMPLES: usize = 3;
        let filled =
            |row: &Row<'_>| Some(row.cell(index)).filter(|text| !text.is_empty()).map(cell::shortened);
        Self {
            letters: cell::column_letters(index),
            heading: header.as_ref().and_then(filled),
            samples: body.iter().filter_map(filled).take(SAMPLES).collect(),
            role,
        }
    }

    /// "B: Club", or "Column B".
    pub fn label(&self) -> String {
        let letters = &self.letters;
        self.heading
            .as_ref()
            .map_or_else(|| format!("Column {letters}"), |heading| format!("{letters}: {heading}"))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    pub number: usize,
    pub cells: &'a [String],
}

impl<'a> Row<'a> {
    pub fn cell(self, column: usize) -> &'a str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// Reads CSV, TSV, pasted text, xlsx, xls or ods. The kind is told from the bytes.
pub fn read(bytes: &[u8]) -> Result<Table, ReadError> {
    if bytes.len() > MOST_BYTES {
        return Err(ReadError::TooManyBytes);
    }
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ReadError::NotATable(kind));
    }
    let mut table = if workbook::is_one(bytes) {
        workbook::read(bytes)?
    } else {
        let mut notes = Vec::new();
        let text = encoding::decode(bytes, &mut notes)?;
        Table { rows: delimited::read(&text, &mut notes)?, notes }
    };
    if table.rows.is_empty() {
        return Err(ReadError::Empty);
    }
    table.notes.extend(damage(&table));
    Ok(table)
}

/// A note on the first cell that another program has already spoilt.
fn damage(table: &Table) -> Option<String> {
    const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];
    let mut cells =
        table.filled_rows().into_iter().flat_map(|row| row.filled().map(move |cell| (row.number, cell)));
    cells.find_map(|(row, text)| {
        let fault = if ERRORS.contains(&text) {
            "a formula that failed"
        } else if encoding::is_garbled(text) {
            "text whose accents seem to have been damaged in an earlier save"
        } else {
            return None;
        };
        Some(format!("Row {row} holds {}, {fault}. Check the file for more like it.", cell::quoted(text)))
    })
}
