use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Counters, SECONDARY, ScoringError, VP, within_limit};
use crate::defaults::is_default;

/// One of the two places at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    A,
    B,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// Whichever of `a` and `b` belongs to this seat.
    pub fn pick<T>(self, a: T, b: T) -> T {
        match self {
            Self::A => a,
            Self::B => b,
        }
    }
}

/// What one player scored on the table, before any clamping.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub vp: i32,
    /// Counts only as a tiebreak.
    #[serde(default)]
    pub secondary: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: Counters,
}

impl Score {
    pub fn bare(vp: i32) -> Self {
        Self { vp, ..Self::default() }
    }

    /// The raw score, the secondary one or a counter, by its id.
    pub fn figure(&self, id: &str) -> i32 {
        match id {
            VP => self.vp,
            SECONDARY => self.secondary,
            _ => self.counters.get(id),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    A,
    B,
    Draw,
    /// Both players lose.
    Neither,
}

impl Winner {
    pub(super) fn swapped(self) -> Self {
        self.seat().map_or(self, |seat| seat.pick(Self::B, Self::A))
    }

    /// The winner that follows from two raw scores.
    pub fn by_score(a: i32, b: i32) -> Self {
        match a.cmp(&b) {
            Ordering::Greater => Self::A,
            Ordering::Less => Self::B,
            Ordering::Equal => Self::Draw,
        }
    }

    pub fn seat(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.verdict(*seat) == Verdict::Win)
    }

    pub fn verdict(self, seat: Seat) -> Verdict {
        match (self, seat) {
            (Self::A, Seat::A) | (Self::B, Seat::B) => Verdict::Win,
            (Self::Draw, _) => Verdict::Draw,
            _ => Verdict::Loss,
        }
    }
}

/// A game as one of its players sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Draw,
    Loss,
}

impl Verdict {
    pub fn letter(self) -> &'static str {
        match self {
            Self::Win => "W",
            Self::Draw => "D",
            Self::Loss => "L",
        }
    }
}

/// How a game ended. [`Scorer::judge`](super::Scorer::judge) makes one from what somebody says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub a: Score,
    pub b: Score,
    pub winner: Winner,
    /// Whether the loser gave the game up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conceded: bool,
}

impl Outcome {
    /// The higher raw score wins, unless `winner` says otherwise.
    pub fn new(a: Score, b: Score, winner: Option<Winner>) -> Result<Self, ScoringError> {
        for score in [&a, &b] {
            within_limit("A score", score.vp)?;
            within_limit("A secondary score", score.secondary)?;
            score.counters.iter().try_for_each(|(_, value)| within_limit("A counter", value))?;
        }
        Ok(Self { winner: winner.unwrap_or(Winner::by_score(a.vp, b.vp)), a, b, conceded: false })
    }

    pub fn score(&self, seat: Seat) -> &Score {
        seat.pick(&self.a, &self.b)
    }

    pub fn verdict(&self, seat: Seat) -> Verdict {
        self.winner.verdict(seat)
    }

    pub fn conceded_by(&self) -> Option<Seat> {
        self.winner.seat().filter(|_| self.conceded).map(Seat::other)
    }

    /// Whether the winner is someone other than the raw scores suggest.
    pub fn winner_overridden(&self) -> bool {
        self.winner != Winner::by_score(self.a.vp, self.b.vp)
    }

    /// The same game, seen from the other seat.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self { a: self.b, b: self.a, winner: self.winner.swapped(), ..self }
    }
}
