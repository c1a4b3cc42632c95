//! PDF documents and the results picture: one small layout layer, then one file per document.
//!
//! A document takes plain data, already worded and in order, and knows nothing of the database.

pub mod army_lists;
pub mod bracket;
pub mod cards;
pub mod check_in;
pub mod crosstable;
mod layout;
pub mod links;
mod map;
pub mod match_sheets;
pub mod pairings;
pub mod reference;
pub mod results_grid;
pub mod results_picture;
pub mod round_pack;
mod rules;
pub mod season;
pub mod signs;
pub mod slips;
pub mod standings;
pub mod terrain;
#[cfg(test)]
mod tests;
pub mod wall;
mod words;

use adjutant_domain::time::Zone;
use adjutant_domain::tournament::event::Paper;
use chrono::DateTime;

/// What every page of an event's documents says about itself.
#[derive(Debug, Clone)]
pub struct Letterhead {
    pub event: String,
    /// A line under the title, such as "Spearhead · 6 March 2027".
    pub details: String,
    /// The time of printing, in the event's zone.
    pub printed: DateTime<Zone>,
    pub paper: Paper,
}

/// Why a document could not be made.
#[derive(Debug, thiserror::Error)]
pub enum PrintError {
    #[error("the headings leave no room on the page: shorten the event's name, its details or the title")]
    HeadingTooLong,
    #[error("a link is too long for a QR code: use a shorter public address")]
    LinkTooLong,
    #[error("the built-in font {font} could not be embedded ({cause}): please report this as a bug")]
    Font { font: &'static str, cause: String },
    #[error("the file could not be put together ({cause}): please report this as a bug")]
    File { cause: String },
}

/// Whether some of `text` would be printed as the mark "�".
///
/// That is the fate of a character that no built-in font has, and of scripts that are joined or read from
/// right to left, which would otherwise come out looking plausible and wrong.
pub fn unprintable(text: &str) -> bool {
    layout::printable(text).contains(layout::MISSING)
}
