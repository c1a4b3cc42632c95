//! Rows of cells as people keep them: columns in any order and under any usual heading, below a
//! title, with gaps and totals.

mod cells;
mod error;
mod rows;
mod write;

use std::cell::RefCell;

pub(crate) use cells::{number, numbered, points, several, text, yes_or_no};
pub use error::RowsError;
use error::{RowProblem, problem};
pub(crate) use rows::Rows;
pub(crate) use write::{Record, flag, optional, under, write};

use super::bounds;
use crate::typed::squashed;
use crate::words::{quoted, series};

const MOST_ROWS: usize = 5_000;
const MOST_COLUMNS: usize = 200;
const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "grandtotal", "sum"];

/// What was read from a spreadsheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported<T> {
    pub value: T,
    /// Everything that was passed over or assumed, in sentences. Show them.
    pub notes: Vec<String>,
}

impl<T> Imported<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Imported<U> {
        Imported { value: change(self.value), notes: self.notes }
    }
}

/// A column's heading, and the others that it is known by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    pub heading: &'static str,
    synonyms: &'static [&'static str],
}

impl Column {
    pub(crate) const fn new(heading: &'static str, synonyms: &'static [&'static str]) -> Self {
        Self { heading, synonyms }
    }

    fn is_headed(self, cell: &str) -> bool {
        let heading = squashed(cell);
        squashed(self.heading) == heading || self.synonyms.iter().any(|synonym| squashed(synonym) == heading)
    }
}

#[derive(Clone, Copy, Debug)]
struct Row<'a> {
    number: usize,
    cells: &'a [String],
}

impl<'a> Row<'a> {
    fn filled(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.cells.iter().map(|cell| cell.trim()).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// Whether it holds the word "total" or the like, and otherwise only figures.
    fn is_total(self) -> bool {
        let cells = self.filled().map(|(_, cell)| squashed(cell));
        let words: Vec<String> = cells.filter(|cell| !cell.chars().all(char::is_numeric)).collect();
        matches!(words.as_slice(), [word] if TOTALS.contains(&word.as_str()))
    }
}

/// A spreadsheet being read. It gathers problems as its cells are asked for, so that all are reported at once.
pub(crate) struct Spreadsheet<'a> {
    positions: Vec<(Column, usize)>,
    body: Vec<Row<'a>>,
    problems: RefCell<Vec<RowProblem>>,
    notes: RefCell<Vec<String>>,
}

impl<'a> Spreadsheet<'a> {
    /// The header is the first row that has all the `required` columns.
    pub(crate) fn open(
        rows: &'a [Vec<String>],
        columns: &[Column],
        required: &[Column],
    ) -> Result<Self, RowsError> {
        let rows = rows.iter().zip(1..).map(|(cells, number)| Row { number, cells });
        let rows: Vec<Row<'a>> = rows.filter(|row| row.filled().next().is_some()).collect();
        bounds::at_most("rows", rows.len(), MOST_ROWS)?;
        let width = rows.iter().filter_map(|row| row.filled().last()).map(|(last, _)| last + 1).max();
        bounds::at_most("columns", width.unwrap_or(0), MOST_COLUMNS)?;

        let has = |row: &Row<'_>, column: &Column| row.filled().any(|(_, cell)| column.is_headed(cell));
        let Some(header) = rows.iter().copied().find(|row| required.iter().all(|column| has(row, column)))
        else {
            let headings = series(required.iter().map(|column| quoted(column.heading)), "and");
            return Err(problem(
                None,
                format!("No row has the headings {headings}. Add one above the rest."),
            ));
        };
        let mut spreadsheet = Self {
            positions: positions(header, columns)?,
            body: Vec::new(),
            problems: RefCell::default(),
            notes: RefCell::default(),
        };
        for row in rows {
            let first = row.filled().next().map_or("", |(_, cell)| cell);
            if row.number < header.number {
                spreadsheet.note(format!(
                    "Row {}, {}, is above the headings and was not read.",
                    row.number,
                    quoted(first)
                ));
            } else if row.is_total() {
                spreadsheet.note(format!("Row {} is a total and was not read.", row.number));
            } else if !row.filled().eq(header.filled()) {
                spreadsheet.body.push(row);
            }
        }
        spreadsheet.note_unread_columns(header);
        if spreadsheet.body.is_empty() {
            return Err(problem(
                Some(header.number),
                "There is nothing below the headings. Fill in some rows.".into(),
            ));
        }
        Ok(spreadsheet)
    }

    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows::new(self, self.body.clone())
    }

    pub(crate) fn note(&self, note: String) {
        self.notes.borrow_mut().push(note);
    }

    pub(crate) fn finish<T>(&self, value: T) -> Result<Imported<T>, RowsError> {
        let mut problems = self.problems.take();
        problems.sort();
        problems.dedup();
        if problems.is_empty() {
            Ok(Imported { value, notes: self.notes.take() })
        } else {
            Err(RowsError { problems })
        }
    }

    fn note_unread_columns(&self, header: Row<'_>) {
        let mut unread: Vec<usize> =
            self.body.iter().flat_map(|row| row.filled()).map(|(at, _)| at).collect();
        unread.retain(|at| self.positions.iter().all(|(_, known)| known != at));
        unread.sort_unstable();
        unread.dedup();
        for at in unread {
            self.note(match header.filled().find(|(other, _)| *other == at) {
                Some((_, heading)) => format!("The column {} was not read.", quoted(heading)),
                None => format!("Column {} has no heading and was not read.", at + 1),
            });
        }
    }
}

fn positions(header: Row<'_>, columns: &[Column]) -> Result<Vec<(Column, usize)>, RowsError> {
    let mut positions: Vec<(Column, usize)> = Vec::new();
    for column in columns {
        let mut found: Vec<(usize, &str)> =
            header.filled().filter(|(_, cell)| column.is_headed(cell)).collect();
        // A column's own heading wins over a synonym.
        let own = |(_, cell): &(usize, &str)| squashed(cell) == squashed(column.heading);
        if found.iter().any(own) {
            found.retain(own);
        }
        if found.len() > 1 {
            let headings = series(found.iter().map(|(_, cell)| quoted(cell)), "and");
            let message = format!(
                "The columns {headings} could each be {}. Rename or remove one.",
                quoted(column.heading)
            );
            return Err(problem(Some(header.number), message));
        }
        positions.extend(found.first().map(|(at, _)| (*column, *at)));
    }
    Ok(positions)
}
