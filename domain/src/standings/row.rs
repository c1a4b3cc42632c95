//! One entrant's row in the standings.

use std::fmt;

use num_rational::Ratio;

use crate::EntryNumber;
use crate::scoring::{Tiebreak, Verdict};

/// One player's round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    Game {
        opponent: EntryNumber,
        vp: i32,
        verdict: Verdict,
        points: i32,
    },
    Bye {
        points: i32,
    },
    /// A fixture that was given up. It is scored as a forfeit.
    Walkover {
        opponent: EntryNumber,
        verdict: Verdict,
        points: i32,
    },
    /// They did not come to a Swiss game, in an event that has a rule for forfeits. It is a loss.
    Forfeit {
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
            Self::Game { points, .. } | Self::Walkover { points, .. } => *points,
            Self::Bye { points } | Self::Forfeit { points } | Self::Credit { points } => *points,
            Self::Blank => 0,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Game { verdict, .. } | Self::Walkover { verdict, .. } => Some(*verdict),
            Self::Bye { .. } => Some(Verdict::Win),
            Self::Forfeit { .. } => Some(Verdict::Loss),
            Self::Credit { .. } | Self::Blank => None,
        }
    }

    pub fn opponent(&self) -> Option<EntryNumber> {
        match self {
            Self::Game { opponent, .. } | Self::Walkover { opponent, .. } => Some(*opponent),
            _ => None,
        }
    }

    /// What they scored on the table, if they played.
    pub fn raw_score(&self) -> Option<i32> {
        match self {
            Self::Game { vp, .. } => Some(*vp),
            _ => None,
        }
    }
}

/// A tiebreak's value: an exact fraction, rounded only for show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Figure(pub(super) Ratio<i128>);

impl Figure {
    /// Turned so that more is better.
    #[must_use]
    pub(crate) fn merit(self, tiebreak: &Tiebreak) -> Self {
        if tiebreak.is_less_better() { Self(-self.0) } else { self }
    }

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
    /// What it is ranked by before any tiebreak: its points, or its wins.
    pub(super) lead: i64,
    /// Its total of each of the event's counters, in their order.
    pub counters: Vec<i64>,
    /// One for each round.
    pub lines: Vec<Line>,
    /// The part of `points` that is bonuses and penalties.
    pub adjusted: i64,
    pub(super) running: Vec<i64>,
    /// One for each of its stage's tiebreaks, in their order.
    pub tiebreaks: Vec<Figure>,
    /// The stage that gives it its place, from 1.
    pub stage: u32,
    pub placed_by: PlacedBy,
}

/// What a place rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacedBy {
    Points,
    Group(GroupPlace),
    Knockout(Run),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupPlace {
    /// From 1.
    pub group: u32,
    pub place: u32,
    pub shares_place: bool,
}

/// How far someone has come in a knockout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub seed: u32,
    /// How many places the furthest round that they have reached has: 2 for the final, and 1 for the winner.
    pub last_of: u32,
    pub fate: Fate,
}

/// Among those who have come equally far, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    StillIn,
    WonThirdPlace,
    PlaysForThirdPlace,
    Out,
}

impl Row {
    /// The total after each round.
    pub fn running(&self) -> Vec<i64> {
        self.running.clone()
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.lines.iter().filter(|line| line.verdict() == Some(verdict)).count()
    }

    /// Wins, draws and losses together, so a bye or a walkover counts.
    pub fn played(&self) -> usize {
        self.lines.iter().filter_map(Line::verdict).count()
    }

    /// Its points for each game, or its wins if it is ranked by those. Zero until they have played.
    pub fn lead_per_game(&self) -> Figure {
        Figure(Ratio::new(self.lead.into(), self.played().max(1) as i128))
    }

    pub fn group(&self) -> Option<GroupPlace> {
        match self.placed_by {
            PlacedBy::Group(place) => Some(place),
            _ => None,
        }
    }

    pub fn run(&self) -> Option<Run> {
        match self.placed_by {
            PlacedBy::Knockout(run) => Some(run),
            _ => None,
        }
    }
}
