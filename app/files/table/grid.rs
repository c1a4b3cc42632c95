//! Collects cells, and holds every kind of file to the same limits.

use super::{MOST_CELLS, MOST_COLUMNS, MOST_ROWS, MOST_UNPACKED_BYTES, ReadError, cell, write};

#[derive(Default)]
pub(super) struct Grid {
    rows: Vec<Vec<String>>,
    width: usize,
    filled: usize,
    bytes: usize,
}

impl Grid {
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

    pub fn filled(&self) -> usize {
        self.filled
    }

    pub fn into_rows(mut self) -> Vec<Vec<String>> {
        for row in &mut self.rows {
            row.resize(self.width, String::new());
        }
        self.rows
    }
}
