//! Why a spreadsheet cannot be read.

use std::fmt;

use crate::lists::ListError;

const PROBLEMS_SHOWN: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RowProblem {
    /// Counted from 1, blank rows included. Absent if it is about the whole spreadsheet.
    pub row: Option<usize>,
    pub message: String,
}

/// Every reason why a spreadsheet cannot be read, in row order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RowsError {
    pub(super) problems: Vec<RowProblem>,
}

impl fmt::Display for RowProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row {
            Some(row) => write!(formatter, "Row {row}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl fmt::Display for RowsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown: Vec<String> =
            self.problems.iter().take(PROBLEMS_SHOWN).map(ToString::to_string).collect();
        if self.problems.len() > PROBLEMS_SHOWN {
            shown.push(format!("There are {} problems in all.", self.problems.len()));
        }
        formatter.write_str(&shown.join(" "))
    }
}

impl From<ListError> for RowsError {
    fn from(error: ListError) -> Self {
        problem(None, error.to_string())
    }
}

pub(super) fn problem(row: Option<usize>, message: String) -> RowsError {
    RowsError { problems: vec![RowProblem { row, message }] }
}
