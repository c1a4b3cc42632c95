//! Standings, computed from confirmed games.

mod ledger;
mod ranking;

use std::fmt;

use num_rational::Ratio;

use crate::EntryNumber;
use crate::scoring::{Outcome, Score, Scoring, Tiebreak, Verdict};

/// What counts from one round.
#[derive(Clone, Debug, Default)]
pub struct RoundResults {
    pub games: Vec<PlayedGame>,
    /// Wins by forfeit are byes too.
    pub byes: Vec<EntryNumber>,
    /// Points given for a round that was missed. They are neither a win nor a loss.
    pub credits: Vec<(EntryNumber, i32)>,
}

/// Bonus or penalty points. They count in a player's own total, and in no tiebreak.
#[derive(Clone, Copy, Debug)]
pub struct Adjustment {
    pub entry: EntryNumber,
    /// From 1. It shows in the running total from this round on, or from the last if there are fewer.
    pub round: u32,
    pub points: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct PlayedGame {
    pub a: EntryNumber,
    pub b: EntryNumber,
    pub outcome: Outcome,
}

/// One player's round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    Game {
        opponent: EntryNumber,
        own: Score,
        theirs: Score,
        verdict: Verdict,
        points: i32,
    },
    Bye {
        points: i32,
    },
    Credit {
        points: i32,
    },
    /// The player missed the round, or their result is not confirmed yet.
    Blank,
}

impl Line {
    pub fn points(&self) -> i32 {
        match self {
            Self::Game { points, .. } | Self::Bye { points } | Self::Credit { points } => *points,
            Self::Blank => 0,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Game { verdict, .. } => Some(*verdict),
            Self::Bye { .. } => Some(Verdict::Win),
            Self::Credit { .. } | Self::Blank => None,
        }
    }
}

/// A tiebreak's value: an exact fraction, rounded only for show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Figure(Ratio<i128>);

impl Figure {
    /// The value, if it is a whole number.
    pub fn whole(self) -> Option<i64> {
        self.0.is_integer().then(|| i64::try_from(*self.0.numer()).ok()).flatten()
    }

    /// The nearest number with that many decimal places.
    pub fn rounded(self, places: u8) -> f64 {
        let scale = 10_f64.powi(i32::from(places));
        // Adding zero turns -0 into 0.
        (*self.0.numer() as f64 * scale / *self.0.denom() as f64).round() / scale + 0.0
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    pub entry: EntryNumber,
    /// Two players who share place 2 are followed by place 4.
    pub place: u32,
    pub shares_place: bool,
    pub points: i64,
    /// One for each round.
    pub lines: Vec<Line>,
    /// The part of `points` that is bonuses and penalties.
    pub adjusted: i64,
    running: Vec<i64>,
    /// One for each of the scoring's tiebreaks, in its order.
    pub tiebreaks: Vec<Figure>,
}

impl Row {
    /// The total after each round.
    pub fn running(&self) -> Vec<i64> {
        self.running.clone()
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.lines.iter().filter(|line| line.verdict() == Some(verdict)).count()
    }
}

/// What one round adds to a tiebreak.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// From 1.
    pub round: usize,
    /// The arithmetic behind the value, such as "17 ÷ 3", if there is any.
    pub working: Option<String>,
    pub value: Figure,
}

/// The terms of each of `row`'s tiebreaks, where `rows` is what [`rank`] gave for the same rounds. A
/// [fractional](crate::scoring::Tiebreak::is_fractional) tiebreak is the mean of its terms, and any other their sum.
pub fn explain(scoring: &Scoring, rounds: &[RoundResults], rows: &[Row], row: &Row) -> Vec<Vec<Term>> {
    let ledger = ledger::Ledger::new(scoring, &[], rounds);
    let terms = |(index, tiebreak): (usize, &Tiebreak)| {
        let is_level = |other: &&Row| {
            other.points == row.points && other.tiebreaks.get(..index) == row.tiebreaks.get(..index)
        };
        let level: Vec<EntryNumber> = rows.iter().filter(is_level).map(|other| other.entry).collect();
        ledger.terms(*tiebreak, row.entry, &level)
    };
    scoring.tiebreaks.iter().enumerate().map(terms).collect()
}

/// Ranks `players` over `rounds` and every one of `adjustments`, best first; those who share a place come in entry order.
///
/// Anyone who appears in a round but not in `players`, as the spare does, takes no place but
/// still counts as an opponent. The fractions cannot overflow within 30 rounds and
/// [`SCORE_LIMIT`](crate::scoring::SCORE_LIMIT).
pub fn rank(
    scoring: &Scoring,
    players: &[EntryNumber],
    rounds: &[RoundResults],
    adjustments: &[Adjustment],
) -> Vec<Row> {
    ranking::rank(scoring, players, adjustments, &ledger::Ledger::new(scoring, players, rounds))
}
