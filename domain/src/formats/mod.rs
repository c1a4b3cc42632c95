//! The ways in which a stage of an event is played.
//!
//! An event is a list of stages, and its rounds are numbered through them all. A format is one module with
//! `draw` and `rank`. It knows entrants only by their entry numbers.

mod swiss;

use crate::EntryNumber;
use crate::pairing::{Draw, DrawError, Request};
use crate::scoring::Scoring;
use crate::standings::{Adjustment, RoundResults, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Swiss,
}

/// A run of rounds in one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// From 1.
    pub number: u32,
    pub format: Format,
    pub last_round: u32,
}

/// All that a stage's entrants are ranked by.
pub struct Results<'a> {
    pub scoring: &'a Scoring,
    pub entrants: Vec<EntryNumber>,
    pub rounds: Vec<RoundResults>,
    pub adjustments: Vec<Adjustment>,
}

impl Format {
    /// Who meets whom in one round. This can take many seconds.
    pub fn draw(self, request: &Request) -> Result<Draw, DrawError> {
        match self {
            Self::Swiss => swiss::draw(request),
        }
    }

    /// Best first.
    pub fn rank(self, results: &Results<'_>) -> Vec<Row> {
        match self {
            Self::Swiss => swiss::rank(results),
        }
    }
}
