use crate::files::spreadsheet::cell::quoted;

/// Why a spreadsheet gave no results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResultsError {
    #[error(
        "No row has headings for the two players. Begin with a row such as: Round, Player A, Player B, Score A, \
         Score B. Or choose the columns in the preview (in the API, ?columns=)."
    )]
    NoHeader,
    #[error("No column is set to \"{0}\". Choose one.")]
    RoleMissing(String),
    #[error(
        "{0} may hold scores, but no heading says so. Head the scores \"Score A\" and \"Score B\", or choose \
         the columns in the preview (in the API, ?columns=)."
    )]
    NoScoreColumn(String),
    #[error(
        "In row {row} the columns disagree: the result is {}, but the {other} something else. In the preview, \
         set the wrong columns to \"Ignored\" (in the API, ?columns=).",
        quoted(.result)
    )]
    ColumnsDisagree { row: usize, result: String, other: &'static str },
    #[error("The file has no games. Put one on each row, under the headings.")]
    NoGames,
    #[error(
        "Row {row} does not say which round it is in. Give the round in the preview (in the API, ?round=)."
    )]
    NoRound { row: usize },
    #[error("Row {row} is in round {round}, but you chose another round. Leave your choice blank.")]
    OtherRound { row: usize, round: u32 },
    #[error("Row {row} names no player. Add the names, or delete the row.")]
    NoPlayer { row: usize },
    #[error("Row {row} has {} for {field}. Give {expected}.", quoted(.value))]
    BadValue { row: usize, field: &'static str, value: String, expected: String },
    #[error(
        "Row {row} has {} for a score, which a spreadsheet has turned into a date or time. Put the two scores \
         in columns of their own.",
        quoted(.value)
    )]
    ScoreBecameDate { row: usize, value: String },
    #[error("Row {row} has a score for only one player. Give both, or neither.")]
    OneScore { row: usize },
    #[error("Row {row} is marked {}, but {fact}. Correct one or the other.", quoted(.status))]
    Contradiction { row: usize, status: String, fact: &'static str },
    #[error("In row {row}, {} plays themselves. Correct a name, or number namesakes under \"Namesake A\" and \"Namesake B\".", quoted(.name))]
    OwnOpponent { row: usize, name: String },
    #[error(
        "Rows {first} and {row} both have {} in round {round}. Correct one, or number namesakes under \
         \"Namesake A\" and \"Namesake B\".",
        quoted(.name)
    )]
    PlayerTwice { first: usize, row: usize, round: u32, name: String },
    #[error("Rows {first} and {row} both have table {table} in round {round}. Change or clear one.")]
    TableTwice { first: usize, row: usize, round: u32, table: u32 },
}

impl ResultsError {
    pub(super) fn bad_value(row: usize, field: &'static str, value: &str, expected: &str) -> Self {
        Self::BadValue { row, field, value: value.to_owned(), expected: expected.to_owned() }
    }
}
