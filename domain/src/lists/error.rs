use crate::rulesets::{NameError, PeriodError};

/// Why a list, or an event's settings for lists, cannot be used at all. A list that only breaks the
/// game's rules gets [findings](super::Finding).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    #[error("There are {count} {what}, and the limit is {limit}. Remove some.")]
    TooMany { what: String, count: usize, limit: usize },
    #[error("The {what} is longer than {limit} characters. Shorten it.")]
    TooLong { what: String, limit: usize },
    #[error("The {what} holds a control character, such as a line break. Type it again.")]
    ControlCharacter { what: String },
    #[error("The {what} is {value}. Give a number from {least} to {most}.")]
    OutOfRange { what: String, value: u32, least: u32, most: u32 },
    #[error("The {what} is blank. Fill it in.")]
    Blank { what: String },
    #[error("This list was not built for {game}. Paste it as text, or attach it as a file.")]
    WrongGame { game: String },
    #[error("{game} lists are priced by year and theatre. Set the period first.")]
    NoPeriod { game: String },
    #[error("That part of the list is not there any more. Reload the page and try again.")]
    Gone,
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Period(#[from] PeriodError),
}
