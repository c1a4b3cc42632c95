//! New Recruit's JSON.

use serde::Deserialize;

use super::tree::Entry;
use crate::list_files::{ReadError, bounds};

#[derive(Deserialize)]
struct File {
    roster: Option<Entry>,
}

pub(super) fn parse(text: &str) -> Result<Option<Entry>, ReadError> {
    if !text.contains("\"roster\"") {
        return Ok(None);
    }
    bounds::file_size(text)?;
    // Brackets in strings are counted too, but no real file comes near the limit.
    let parts: usize = text.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count();
    bounds::at_most("entries", parts, bounds::PARTS)?;
    let file: File = serde_json::from_str(text).map_err(|error| explain(text, &error))?;
    if file.roster.as_ref().is_some_and(|roster| depth(roster) > bounds::DEPTH) {
        return Err(ReadError::TooDeep);
    }
    Ok(file.roster)
}

/// The parser stops at 128 levels, which bounds this recursion.
fn depth(entry: &Entry) -> usize {
    entry.children().map(|child| 1 + depth(child)).max().unwrap_or(0)
}

fn explain(text: &str, error: &serde_json::Error) -> ReadError {
    // The parser takes half a number for a wrong number.
    if error.is_eof() || text.ends_with(['.', '-']) {
        return ReadError::CutShort;
    }
    // The parser gives this error no code of its own.
    if error.to_string().starts_with("recursion limit") {
        return ReadError::TooDeep;
    }
    ReadError::Broken { line: error.line() }
}
