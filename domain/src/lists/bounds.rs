//! How large a list may be. Within these bounds no sum of counts can overflow.

use std::ops::RangeInclusive;

use super::ListError;

pub(crate) const NAME: usize = 100;
pub(crate) const TEXT: usize = 20_000;
pub(crate) const LISTS: usize = 24;
pub(crate) const FORMATIONS: usize = 60;
/// Lines of stands or bases in a whole army.
pub(crate) const LINES: usize = 1_000;
pub(crate) const COUNT: u32 = 99;
/// Weapons, countermeasures or stores on one base or aircraft.
pub(crate) const FITTINGS: usize = 8;
/// Prices that one event adds or corrects.
pub(crate) const PRICES: usize = 2_000;
/// The control characters that text of several lines may hold.
pub(crate) const LINE_BREAKS_AND_TABS: &[char] = &['\n', '\r', '\t'];

pub(crate) fn at_most(what: &str, count: usize, limit: usize) -> Result<(), ListError> {
    if count > limit { Err(ListError::TooMany { what: what.to_owned(), count, limit }) } else { Ok(()) }
}

pub(crate) fn within(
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
pub(crate) fn name(what: &str, text: &str) -> Result<(), ListError> {
    printable(what, text, NAME, &[])
}

/// Any number of lines, but not blank.
pub(crate) fn prose(what: &str, text: &str, limit: usize) -> Result<(), ListError> {
    filled(what, text)?;
    printable(what, text, limit, LINE_BREAKS_AND_TABS)
}

pub(crate) fn filled(what: &str, text: &str) -> Result<(), ListError> {
    if text.trim().is_empty() { Err(ListError::Blank { what: what.to_owned() }) } else { Ok(()) }
}

pub(crate) fn printable(what: &str, text: &str, limit: usize, allowed: &[char]) -> Result<(), ListError> {
    if text.chars().count() > limit {
        return Err(ListError::TooLong { what: what.to_owned(), limit });
    }
    if text.chars().any(|letter| letter.is_control() && !allowed.contains(&letter)) {
        return Err(ListError::ControlCharacter { what: what.to_owned() });
    }
    Ok(())
}
