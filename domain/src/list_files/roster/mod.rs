//! BattleScribe's and New Recruit's files, which hold the same tree in XML or in JSON.

mod adding;
mod json;
mod tree;
mod xml;

use super::{ReadError, ReadList};
use tree::Entry;

pub(super) fn read(text: &str) -> Result<Option<ReadList>, ReadError> {
    let roster: Option<Entry> = match text.chars().next() {
        Some('<') => xml::parse(text)?,
        Some('{') => json::parse(text)?,
        _ => None,
    };
    // Other programs write a `roster` too, but with no forces.
    match roster {
        Some(roster) if !roster.forces.is_empty() => adding::add_up(&roster).map(Some),
        _ => Ok(None),
    }
}
