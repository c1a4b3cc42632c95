//! Reading values from the rows that describe one thing.

use super::cells::{number, text, yes_or_no};
use super::{Column, Row, RowProblem, Spreadsheet};
use crate::lists::ListError;
use crate::lists::keyword::Keyword;
use crate::typed::folded;
use crate::words::quoted;

/// The rows of a whole spreadsheet, one list, one formation or one line.
#[derive(Clone)]
pub(crate) struct Rows<'a> {
    spreadsheet: &'a Spreadsheet<'a>,
    rows: Vec<Row<'a>>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(spreadsheet: &'a Spreadsheet<'a>, rows: Vec<Row<'a>>) -> Self {
        Self { spreadsheet, rows }
    }

    /// The number of the first row.
    pub(crate) fn number(&self) -> usize {
        self.rows.first().map_or(0, |row| row.number)
    }

    /// Each row on its own.
    pub(crate) fn each(&self) -> impl Iterator<Item = Self> {
        self.rows.iter().map(|row| Self::new(self.spreadsheet, vec![*row]))
    }

    /// Only the rows that fill in one of `columns`.
    pub(crate) fn filling(&self, columns: &[Column]) -> Self {
        let fills = |row: &Row<'a>| columns.iter().any(|column| self.cell(*row, *column).is_some());
        Self::new(self.spreadsheet, self.rows.iter().copied().filter(fills).collect())
    }

    /// Only the rows whose cell in `column` is filled in and passes `test`.
    pub(crate) fn matching(&self, column: Column, test: impl Fn(&str) -> bool) -> Self {
        let passes = |row: &Row<'a>| self.cell(*row, column).is_some_and(&test);
        Self::new(self.spreadsheet, self.rows.iter().copied().filter(passes).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Splits into runs of rows whose `keys` are the same or blank. Where the keys are given again
    /// after a row without them, `starts_again` says whether that row begins a new run.
    pub(crate) fn runs(&self, keys: &[Column], starts_again: impl Fn(&Self) -> bool) -> Vec<Self> {
        let mut runs: Vec<Self> = Vec::new();
        let mut current: Vec<Option<String>> = Vec::new();
        let mut after_blank = false;
        for row in &self.rows {
            let given: Vec<Option<String>> =
                keys.iter().map(|key| self.cell(*row, *key).map(folded)).collect();
            let blank = given.iter().all(Option::is_none);
            let differs =
                given.iter().zip(&current).any(|(given, current)| given.is_some() && given != current);
            let alone = Self::new(self.spreadsheet, vec![*row]);
            match runs.last_mut() {
                Some(run) if blank || !(differs || after_blank && starts_again(&alone)) => {
                    run.rows.push(*row)
                }
                _ => {
                    runs.push(alone);
                    current = given;
                }
            }
            after_blank = blank;
        }
        runs
    }

    /// The one value that these rows give in a column, if any does.
    pub(crate) fn get<T: PartialEq>(
        &self,
        column: Column,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let mut first: Option<(usize, &str, T)> = None;
        for (row, cell) in self.rows.iter().filter_map(|row| Some((row.number, self.cell(*row, column)?))) {
            match (read(cell), &first) {
                (Err(why), _) => self.report(row, format!("Under {}, {why}", quoted(column.heading))),
                (Ok(value), None) => first = Some((row, cell, value)),
                (Ok(value), Some((_, said, kept))) if value == *kept || folded(cell) == folded(said) => {}
                (Ok(_), Some((earlier, said, _))) => {
                    let (heading, cell, said) = (quoted(column.heading), quoted(cell), quoted(said));
                    let fix = "Make them agree or, if they are for different things, name those differently.";
                    self.report(
                        row,
                        format!("Under {heading}, {cell} contradicts {said} in row {earlier}. {fix}"),
                    );
                }
            }
        }
        first.map(|(_, _, value)| value)
    }

    /// As [`Rows::get`], for a column that must be filled in.
    pub(crate) fn require<T: PartialEq>(
        &self,
        column: Column,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        if self.filling(&[column]).is_empty() {
            self.fail(format!("Nothing is under {}. Fill it in.", quoted(column.heading)));
        }
        self.get(column, read)
    }

    pub(crate) fn text(&self, column: Column) -> String {
        self.get(column, text).unwrap_or_default()
    }

    pub(crate) fn flag(&self, column: Column) -> bool {
        self.get(column, yes_or_no).unwrap_or(false)
    }

    /// A line's count, which is 1 unless it is given.
    pub(crate) fn count(&self, column: Column) -> u32 {
        let has_column = self.spreadsheet.positions.iter().any(|(known, _)| *known == column);
        if has_column && self.filling(&[column]).is_empty() {
            self.note(format!("Row {} gives no count, so it is 1.", self.number()));
        }
        self.get(column, number).unwrap_or(1)
    }

    /// A formation's role, which is a battalion in every game unless it is given.
    pub(crate) fn role<T: Keyword + Default>(&self, role: Column, name: Column) -> T {
        if self.filling(&[role]).is_empty() {
            let (row, name) = (self.number(), quoted(&self.text(name)));
            self.note(format!("Row {row} gives no role for {name}, so it is a battalion."));
        }
        self.get(role, T::read).unwrap_or_default()
    }

    /// Reports a problem at the first row.
    pub(crate) fn fail(&self, message: String) {
        self.report(self.number(), message);
    }

    /// Reports at the first row that what was read is out of bounds.
    pub(crate) fn check(&self, result: Result<(), ListError>) {
        if let Err(error) = result {
            self.fail(error.to_string());
        }
    }

    pub(crate) fn note(&self, note: String) {
        self.spreadsheet.note(note);
    }

    fn report(&self, row: usize, message: String) {
        self.spreadsheet.problems.borrow_mut().push(RowProblem { row: Some(row), message });
    }

    fn cell(&self, row: Row<'a>, column: Column) -> Option<&'a str> {
        let (_, at) = self.spreadsheet.positions.iter().find(|(known, _)| known.heading == column.heading)?;
        row.cells.get(*at).map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }
}
