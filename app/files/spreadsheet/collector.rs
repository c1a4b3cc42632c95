//! Collects cells, and holds every kind of file to the same limits.

use std::ops::Range;

use adjutant_domain::text;

use super::{MOST_CELLS, MOST_COLUMNS, MOST_ROWS, MOST_UNPACKED_BYTES, ReadError, Spreadsheet, cell, write};

#[derive(Default)]
pub(super) struct Collector {
    rows: Vec<Vec<String>>,
    width: usize,
    pub filled: usize,
    bytes: usize,
    /// The numbers of the hidden rows that held something.
    hidden: Vec<usize>,
}

impl Collector {
    /// Rows and columns count from 0. A blank cell takes no room, however far off it is.
    pub fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), ReadError> {
        self.bytes = self.bytes.saturating_add(text.len());
        if self.bytes > MOST_UNPACKED_BYTES {
            return Err(ReadError::UnpacksTooLarge);
        }
        let text = cell::tidy(text);
        if text.is_empty() {
            return Ok(());
        }
        let number = row.saturating_add(1);
        if number > MOST_ROWS {
            return Err(ReadError::TooManyRows { row: number });
        }
        if column >= MOST_COLUMNS {
            return Err(ReadError::TooManyColumns { row: number });
        }
        self.width = self.width.max(column + 1);
        let height = self.rows.len().max(number);
        if height * self.width > MOST_CELLS {
            return Err(ReadError::TooManyCells);
        }
        self.rows.resize(height, Vec::new());
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = write::unguard(&text);
        self.filled += 1;
        Ok(())
    }

    /// Empties rows that the workbook does not show.
    pub fn hide(&mut self, rows: Range<usize>) {
        for row in rows.start..rows.end.min(self.height()) {
            if !std::mem::take(&mut self.rows[row]).is_empty() {
                self.hidden.push(row + 1);
            }
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn into_spreadsheet(mut self, mut notes: Vec<String>) -> Spreadsheet {
        if !self.hidden.is_empty() {
            let rows = text::list(self.hidden);
            notes.push(format!(
                "Hidden rows were left out: {rows}. To import them, show them and save again."
            ));
        }
        for row in &mut self.rows {
            row.resize(self.width, String::new());
        }
        Spreadsheet { rows: self.rows, notes }
    }
}
