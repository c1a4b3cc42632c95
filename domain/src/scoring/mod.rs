//! From what happened on a table to tournament points.
//!
//! Three things are kept apart: what each player has [scored](Score), the [`Winner`], and the points. 13 v 11 is a
//! win, though both players may take 10 points, and a draw stays one whatever bonuses it earns.
//!
//! [`Scoring`] is the rules as data, and a [`Scorer`] applies them. A game's points are a sum: a base from the
//! [`PointsScheme`], then each [`Bonus`], and last the floor and the ceiling.

mod bonus;
mod check;
mod counter;
mod judge;
mod outcome;
mod preset;
mod scheme;
mod scorer;
mod settings;
mod tiebreak;
mod unplayed;
mod wording;

pub use bonus::{Bonus, BonusKind, Measure, Step, When};
pub use check::{MOST_BONUSES, MOST_COUNTERS, MOST_TIEBREAKS, check_army_size};
pub use counter::{Counter, Counters, RawScore, SECONDARY, VP};
pub use judge::{Given, GivenScore, Impossible};
pub use outcome::{Outcome, Score, Seat, Verdict, Winner};
pub use preset::Preset;
pub use scheme::{Band, PointsScheme};
pub use scorer::Scorer;
pub use settings::{RankBy, Scoring, WinnerBy};
pub use tiebreak::{Tiebreak, Total, TotalKind};
pub use unplayed::{Amount, ByeAward, ByePoints, SetResult, SetScore};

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
    #[error("A table’s bands must rise, but {next} follows {previous}. Put them in order.")]
    BandsOutOfOrder { previous: i32, next: i32 },
    #[error("A table has more than {MAX_BANDS} bands. Merge some.", MAX_BANDS = scheme::MAX_BANDS)]
    TooManyBands,
    #[error("A loss or a draw would be worth more than a better result. Check the order of the points.")]
    WorseIsWorthMore,
    #[error("The tiebreak “{0}” is listed twice. Remove one.")]
    RepeatedTiebreak(String),
    /// In whole sentences.
    #[error("{0}")]
    Unsound(String),
}

fn within_limit(what: &'static str, value: i32) -> Result<(), ScoringError> {
    if (-SCORE_LIMIT..=SCORE_LIMIT).contains(&value) {
        Ok(())
    } else {
        Err(ScoringError::OutOfRange { what, value })
    }
}

fn require(holds: bool, otherwise: impl std::fmt::Display) -> Result<(), ScoringError> {
    if holds { Ok(()) } else { Err(ScoringError::Unsound(otherwise.to_string())) }
}

/// A cap holds a difference in both directions.
fn capped(value: i64, cap: Option<i32>) -> i64 {
    cap.map_or(value, |cap| value.min(cap.into()).max(-i64::from(cap)))
}
