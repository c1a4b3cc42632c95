//! How large a list may be. Within these bounds no sum of counts can overflow.

use std::ops::RangeInclusive;

use crate::rulesets::{NameError, PeriodError};

pub(super) const NAME: usize = 100;
pub(super) const TEXT: usize = 20_000;
pub(super) const LISTS: usize = 24;
pub(super) const FORMATIONS: usize = 60;
/// Lines of stands or bases in a whole army.
pub(super) const LINES: usize = 1_000;
pub(super) const COUNT: u32 = 99;
/// Weapons, countermeasures or stores on one base or aircraft.
pub(super) const FITTINGS: usize = 8;
/// The control characters that text of several lines may hold.
pub(super) const LINE_BREAKS_AND_TABS: &[char] = &['\n', '\r', '\t'];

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
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Period(#[from] PeriodError),
}

pub(super) fn at_most(what: &str, count: usize, limit: usize) -> Result<(), ListError> {
    if count > limit { Err(ListError::TooMany { what: what.to_owned(), count, limit }) } else { Ok(()) }
}

pub(super) fn within(
    what: &str,
    value: impl Into<Option<u32>>,
    range: RangeInclusive<u32>,
) -> Result<(), ListError> {
    match value.into().filter(|value| !range.contains(value)) {
        None => Ok(()),
        Some(value) => Err(ListError::OutOfRange {
            what: what.to_owned(),
            value,
            least: *range.start(),
            most: *range.end(),
        }),
    }
}

/// One line, which may be blank.
pub(super) fn name(what: &str, text: &str) -> Result<(), ListError> {
    printable(what, text, NAME, &[])
}

/// Any number of lines, but not blank.
pub(super) fn prose(what: &str, text: &str, limit: usize) -> Result<(), ListError> {
    filled(what, text)?;
    printable(what, text, limit, LINE_BREAKS_AND_TABS)
}

pub(super) fn filled(what: &str, text: &str) -> Result<(), ListError> {
    if text.trim().is_empty() { Err(ListError::Blank { what: what.to_owned() }) } else { Ok(()) }
}

pub(super) fn printable(what: &str, text: &str, limit: usize, allowed: &[char]) -> Result<(), ListError> {
    if text.chars().count() > limit {
        return Err(ListError::TooLong { what: what.to_owned(), limit });
    }
    if text.chars().any(|letter| letter.is_control() && !allowed.contains(&letter)) {
        return Err(ListError::ControlCharacter { what: what.to_owned() });
    }
    Ok(())
}
