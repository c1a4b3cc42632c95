//! Army lists made in list builders.
//!
//! [`read`] tells the builder from the shape of the text, and keeps only names, numbers and costs. It
//! adds the costs up itself. That does not show that a list is legal.

mod bounds;
mod cost;
mod error;
mod list;
mod names;
mod pasted;
mod roster;

pub use bounds::LARGEST_FILE;
pub use cost::Cost;
pub use error::ReadError;
pub use list::{ReadList, Source, Unit};

const FENCE: &str = "```";

/// Reads a roster in XML or JSON, or a builder's text. Anything else is `None`, and stays a plain list.
///
/// # Errors
///
/// Only for a roster file that is broken or passes a limit. Text that passes a limit is `None`.
pub fn read(text: &str) -> Result<Option<ReadList>, ReadError> {
    let text: &str = without_fence(text);
    if let Some(list) = roster::read(text)? {
        list.check()?;
        return Ok(Some(list));
    }
    Ok(pasted::read(text).filter(|list| list.check().is_ok()))
}

/// Chat programs put a code fence round a list, and may name a language after the first one.
fn without_fence(text: &str) -> &str {
    let mut text: &str = trimmed(text);
    if let Some(fenced) = text.strip_prefix(FENCE) {
        text = match fenced.split_once(['\n', '\r']) {
            Some((language, rest)) if language.trim().bytes().all(|byte| byte.is_ascii_lowercase()) => rest,
            _ => fenced,
        };
    }
    trimmed(text.strip_suffix(FENCE).unwrap_or(text))
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || crate::text::is_invisible(letter))
}
