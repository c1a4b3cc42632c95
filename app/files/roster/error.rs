use adjutant_domain::text::LONGEST_NAME;
use adjutant_domain::tournament::entry::MOST_PLAYERS;

use crate::files::spreadsheet::cell::quoted;

/// Why a spreadsheet gave no roster.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error(
        "No column holds the players' names. Head one \"Name\", or choose it in the preview (in the API, ?columns=)."
    )]
    NoNameColumn,
    #[error(
        "Row {row} has {} and {}, which could be a first and last name or a name and a club. Add a row of \
         headings, or choose the columns in the preview (in the API, ?columns=).",
        quoted(.first), quoted(.second)
    )]
    NameOrClub { row: usize, first: String, second: String },
    #[error("Columns are set both to the whole name and to a part of it. Choose \"Name\", or the two parts.")]
    NameTwice,
    #[error(
        "The table needs a column headed \"Place\" and one headed \"Name\". Add those headings in its first row."
    )]
    NoPlaceColumn,
    #[error(
        "Row {row} has {} where a place belongs. Give a number such as 3, repeat it for a shared place, or delete the row.",
        quoted(.value)
    )]
    BadPlace { row: usize, value: String },
    #[error("The file has no players. Put one on each row, under the headings.")]
    NoPlayers,
    #[error("Row {row} is past the limit of {MOST_PLAYERS} players. Split the event.")]
    TooManyPlayers { row: usize },
    #[error("Row {row} has {} but no name. Add the name, or delete the row.", quoted(.other))]
    NoName { row: usize, other: String },
    #[error("The name in row {row} is over the limit of {LONGEST_NAME} characters. Shorten it.")]
    LongName { row: usize },
    #[error(
        "Row {row} has {} for a name, which looks like several cells run together. Separate them with commas, \
         semicolons or tabs.",
        quoted(.name)
    )]
    CellsRunTogether { row: usize, name: String },
    #[error(
        "Row {row} has {} where an email address belongs. Correct or clear it. If the row's cells have slipped, \
         put quotation marks round any that holds a comma.",
        quoted(.value)
    )]
    BadEmail { row: usize, value: String },
    #[error(
        "Rows {first} and {row} both have the email address {}, and an event takes one entry for each. Delete \
         one row, or change or clear its address.",
        quoted(.email)
    )]
    EmailTwice { first: usize, row: usize, email: String },
}
