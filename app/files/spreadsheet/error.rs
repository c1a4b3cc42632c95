use super::{MOST_BYTES, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, MOST_UNPACKED_BYTES};

/// Why a file gave no spreadsheet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("The file is empty. Choose a file, or paste some text, with at least one row.")]
    Empty,
    #[error("This is {0}, not a table. Paste the rows as text, or save them as CSV, xlsx, xls or ods.")]
    NotASpreadsheet(&'static str),
    #[error(
        "The file is not text or a workbook that Adjutant can read. Save it as \"CSV UTF-8\", xlsx, xls or ods."
    )]
    NotText,
    #[error(
        "Row {row} has a formula with no saved value. Open the workbook in a spreadsheet and save it again."
    )]
    UnsavedFormula { row: usize },
    #[error("The workbook is damaged or incomplete. Open it in a spreadsheet program and save it again.")]
    Damaged,
    #[error("The workbook has a password. Save a copy without one.")]
    Locked,
    #[error("Row {row} opens a quotation mark (\") that is not closed. Close it or remove it.")]
    UnclosedQuote { row: usize },
    #[error("The file is over the limit of {} MB. Save only the table, as CSV.", MOST_BYTES >> 20)]
    TooManyBytes,
    #[error(
        "The workbook unpacks to over the limit of {} MB. Save only the table, as CSV.",
        MOST_UNPACKED_BYTES >> 20
    )]
    UnpacksTooLarge,
    #[error("Row {row} is past the limit of {MOST_ROWS} rows. Delete whatever lies below the table.")]
    TooManyRows { row: usize },
    #[error(
        "Row {row} goes past the limit of {MOST_COLUMNS} columns. Delete whatever lies right of the table."
    )]
    TooManyColumns { row: usize },
    #[error(
        "The file spreads over more than the limit of {MOST_CELLS} cells. Copy only the table to a new file."
    )]
    TooManyCells,
}

impl ReadError {
    /// Whether the file is past a limit, rather than malformed.
    pub fn is_too_large(&self) -> bool {
        matches!(
            self,
            Self::TooManyBytes
                | Self::UnpacksTooLarge
                | Self::TooManyRows { .. }
                | Self::TooManyColumns { .. }
                | Self::TooManyCells
        )
    }
}
