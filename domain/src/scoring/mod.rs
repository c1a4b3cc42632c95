//! From what happened on a table to tournament points.
//!
//! Three things are kept apart: the raw [`Score`], the [`Winner`], and the points that a
//! [`PointsScheme`] gives for them. 13 v 11 is a win, though both players take 10 points.

mod outcome;
mod preset;
mod scheme;
mod settings;
mod tiebreak;

pub use outcome::{Outcome, Score, Seat, Verdict, Winner};
pub use preset::Preset;
pub use scheme::{Band, PointsScheme};
pub use settings::{ByeAward, ByePoints, Scoring};
pub use tiebreak::Tiebreak;

/// No score or points value may be further from zero than this, so that no sum can overflow.
pub const SCORE_LIMIT: i32 = 1_000_000;

/// Why a score or a scoring rule was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScoringError {
    #[error("{what} is {value}, but must be between -1,000,000 and 1,000,000.")]
    OutOfRange { what: &'static str, value: i32 },
    #[error("The fewest points for a game ({min}) is above the most ({max}). Swap them.")]
    MinAboveMax { min: i32, max: i32 },
    #[error("The gap table must start with a band from 0, which covers a draw.")]
    FirstBandNotZero,
    #[error("The gap table's bands must rise, but {next} follows {previous}. Put them in order.")]
    BandsOutOfOrder { previous: i32, next: i32 },
    #[error("The gap table has more than {MAX_BANDS} bands. Merge some.", MAX_BANDS = scheme::MAX_BANDS)]
    TooManyBands,
    #[error("A loss or a draw would be worth more than a better result. Check the order of the points.")]
    WorseIsWorthMore,
    #[error("The tiebreak “{}” is listed twice. Remove one.", .0.title())]
    RepeatedTiebreak(Tiebreak),
}

fn within_limit(what: &'static str, value: i32) -> Result<(), ScoringError> {
    if (-SCORE_LIMIT..=SCORE_LIMIT).contains(&value) {
        Ok(())
    } else {
        Err(ScoringError::OutOfRange { what, value })
    }
}
