//! Spreadsheets and archives, in and out.

pub mod archive;
pub mod bundle;
pub mod calendar;
mod encoding;
pub mod export;
pub mod list_file;
pub mod pictures;
pub mod players_pack;
pub mod results;
pub mod roster;
pub mod spreadsheet;

pub use encoding::decode;

use crate::error::{Error, Kind};

/// How a zip file begins.
const ZIP: &[u8] = b"PK\x03\x04";

impl From<spreadsheet::ReadError> for Error {
    fn from(error: spreadsheet::ReadError) -> Self {
        Self::new(if error.is_too_large() { Kind::TooLarge } else { Kind::Invalid }, error)
    }
}

impl From<roster::RosterError> for Error {
    fn from(error: roster::RosterError) -> Self {
        Self::invalid(error)
    }
}

impl From<results::ResultsError> for Error {
    fn from(error: results::ResultsError) -> Self {
        let asks_round = matches!(error, results::ResultsError::NoRound { .. });
        Self { field: asks_round.then(|| "round".to_owned()), ..Self::invalid(error) }
    }
}
