//! The ways in which a stage of an event is played.
//!
//! An event is a list of stages, and its rounds are numbered through them all. A format is one module, which
//! says who meets whom and ranks them. It knows entrants only by their entry numbers.

pub mod knockout;
pub mod round_robin;
mod spread;
mod stages;
pub mod swiss;

use std::collections::HashSet;

use knockout::Knockout;
use round_robin::RoundRobin;
use serde::{Deserialize, Serialize};
pub use stages::{MOST_ROUNDS, MOST_STAGES, Suggestion, check_stages};
use swiss::Swiss;

use crate::EntryNumber;
use crate::scoring::{Scorer, Scoring, Tiebreak};
use crate::standings::{self, Adjustment, RoundResults, Row};

/// How one stage is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Stage"))]
#[serde(tag = "format", rename_all = "kebab-case")]
pub enum Format {
    Swiss(Swiss),
    RoundRobin(RoundRobin),
    /// A round robin whose rounds are all published at once, with no tables.
    League(RoundRobin),
    Knockout(Knockout),
}

/// One of a stage's entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seed<Who = EntryNumber> {
    pub entrant: Who,
    /// From 1. A stage without groups is all one group.
    pub group: u32,
}

/// Someone who is to be seeded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Qualifier {
    pub entry: EntryNumber,
    /// Their place, or their place in their group, or their seeding. From 1.
    pub tier: u32,
    /// The group that they come from, if the stage before had several.
    pub group: Option<u32>,
    /// The same number for club-mates.
    pub club: Option<usize>,
}

/// A stage as it stands.
pub struct Results {
    /// With the stage's own tiebreaks.
    pub scoring: Scoring,
    pub army_size: Option<u32>,
    /// The top seed first.
    pub seeds: Vec<Seed>,
    /// Those of them who have left the event.
    pub gone: HashSet<EntryNumber>,
    pub rounds: Vec<RoundResults>,
    pub adjustments: Vec<Adjustment>,
}

/// A round that follows from the seeds and the results, with nothing left to choose.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Fixtures {
    pub games: Vec<(EntryNumber, EntryNumber)>,
    pub byes: Vec<EntryNumber>,
}

impl Format {
    /// The most entrants that it takes, if it is limited to the best.
    pub fn size(self) -> Option<u32> {
        match self {
            Self::Swiss(Swiss { size, .. }) | Self::Knockout(Knockout { size, .. }) => size,
            Self::RoundRobin(RoundRobin { size, .. }) | Self::League(RoundRobin { size, .. }) => size,
        }
    }

    pub fn is_swiss(self) -> bool {
        matches!(self, Self::Swiss(_))
    }

    pub fn is_league(self) -> bool {
        matches!(self, Self::League(_))
    }

    pub fn knockout(self) -> Option<Knockout> {
        match self {
            Self::Knockout(knockout) => Some(knockout),
            _ => None,
        }
    }

    /// A league is one too.
    pub fn round_robin(self) -> Option<RoundRobin> {
        match self {
            Self::RoundRobin(round_robin) | Self::League(round_robin) => Some(round_robin),
            _ => None,
        }
    }

    /// How many rounds a field of this size will play.
    pub fn rounds_for(self, entrants: usize) -> u32 {
        match self {
            Self::Swiss(swiss) => swiss.rounds,
            Self::RoundRobin(round_robin) | Self::League(round_robin) => round_robin.rounds_for(entrants),
            Self::Knockout(_) => knockout::rounds_for(entrants),
        }
    }

    /// Its own tiebreaks, given the event's.
    pub fn tiebreaks(self, of_event: &[Tiebreak]) -> Vec<Tiebreak> {
        match self {
            Self::Swiss(_) => of_event.to_vec(),
            Self::RoundRobin(round_robin) | Self::League(round_robin) => round_robin.tiebreaks(of_event),
            Self::Knockout(_) => Vec::new(),
        }
    }

    /// Gives the qualifiers, who are in order of merit, their seeds and groups.
    pub fn seed(self, qualifiers: &[Qualifier]) -> Vec<Seed> {
        match self {
            Self::Swiss(_) => Seed::in_order(qualifiers),
            Self::RoundRobin(round_robin) | Self::League(round_robin) => round_robin.seed(qualifiers),
            Self::Knockout(_) => knockout::seed(qualifiers),
        }
    }

    /// The next round. Swiss has no fixtures: its rounds are [drawn](crate::pairing::draw).
    pub fn fixtures(self, results: &Results) -> Fixtures {
        match self {
            Self::Swiss(_) => Fixtures::default(),
            Self::RoundRobin(round_robin) | Self::League(round_robin) => {
                Fixtures { games: round_robin.owed(results).take_round(), byes: Vec::new() }
            }
            Self::Knockout(knockout) => knockout.bracket(results).fixtures(results.rounds.len()),
        }
    }

    /// Best first.
    pub fn rank(self, results: &Results) -> Vec<Row> {
        match self {
            Self::Swiss(_) => results.by_points(),
            Self::RoundRobin(_) | Self::League(_) => round_robin::rank(results),
            Self::Knockout(knockout) => knockout.rank(results),
        }
    }
}

impl Seed {
    fn in_order(qualifiers: &[Qualifier]) -> Vec<Self> {
        qualifiers.iter().map(|one| Self { entrant: one.entry, group: 1 }).collect()
    }
}

impl Results {
    fn scorer(&self) -> Scorer<'_> {
        self.scoring.at_size(self.army_size)
    }

    pub(crate) fn by_points(&self) -> Vec<Row> {
        let entrants: Vec<EntryNumber> = self.seeds.iter().map(|seed| seed.entrant).collect();
        standings::rank(self.scorer(), &entrants, &self.rounds, &self.adjustments)
    }
}
