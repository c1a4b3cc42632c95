//! How large a list from a builder may be.

use super::ReadError;

/// In bytes of text, after any unzipping. Real rosters reach 700 KB.
pub const LARGEST_FILE: usize = 5_000_000;
/// In bytes. Pasted text holds no rules, so it is far shorter than a file.
pub(super) const LONGEST_TEXT: usize = 200_000;
/// XML elements, or JSON objects and arrays. It bounds the memory that reading takes.
pub(super) const PARTS: usize = 100_000;
/// Forces and selections inside one another.
pub(super) const DEPTH: usize = 30;
pub(super) const UNITS: usize = 500;
pub(super) const CATALOGUES: usize = 50;
pub(super) const COUNT: u32 = 9_999;
/// Above or below zero, for one cost and for any sum that is kept.
pub(super) const COST: u32 = 10_000_000;
/// In characters, for a unit or a group.
pub(super) const NAME: usize = 100;
/// In characters, for a faction or a catalogue, which have several parts.
pub(super) const TITLE: usize = 200;
/// In characters.
pub(super) const DETAIL: usize = 60;
/// For one unit.
pub(super) const DETAILS: usize = 30;

pub(super) fn at_most(what: &'static str, count: usize, limit: usize) -> Result<(), ReadError> {
    if count > limit { Err(ReadError::TooMany { what, limit }) } else { Ok(()) }
}

pub(super) fn file_size(text: &str) -> Result<(), ReadError> {
    if text.len() > LARGEST_FILE { Err(ReadError::TooLarge) } else { Ok(()) }
}
