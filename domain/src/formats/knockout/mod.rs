//! Knockout: the loser of each game is out.

mod bracket;

use std::collections::HashMap;

pub use bracket::{Bracket, Slot, Tie};
use serde::{Deserialize, Serialize};

use super::spread::{Zone, spread};
use super::{Qualifier, Results, Seed};
use crate::EntryNumber;
use crate::standings::{self, PlacedBy, Row, Run};

pub const LARGEST_KNOCKOUT: u32 = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(default, deny_unknown_fields)]
pub struct Knockout {
    /// How many it takes. Without it, everyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
    /// Whether the losers of the semi-finals play each other, beside the final.
    pub third_place: bool,
    /// Whether the best seed who is left meets the worst in every round, in place of a fixed bracket.
    pub reseed: bool,
}

impl Knockout {
    pub fn bracket(self, results: &Results) -> Bracket {
        Bracket::new(self, results.seeds.iter().map(|seed| seed.entrant).collect(), &results.rounds)
    }

    /// By the round reached, and then by seed.
    pub(super) fn rank(self, results: &Results) -> Vec<Row> {
        let runs: HashMap<EntryNumber, Run> = self.bracket(results).runs();
        let mut rows: Vec<Row> = results.by_points();
        for row in &mut rows {
            row.placed_by = runs.get(&row.entry).copied().map_or(PlacedBy::Points, PlacedBy::Knockout);
        }
        rows.sort_by_key(|row| row.run().map(|run| (run.last_of, run.fate, run.seed)));
        standings::give_places(&mut rows, |_, _| false);
        rows
    }
}

pub fn rounds_for(entrants: usize) -> u32 {
    entrants.max(2).next_power_of_two().ilog2()
}

/// The name of the round that has this many places.
pub fn round_name(places: u32) -> String {
    match places {
        0..=2 => "Final".to_owned(),
        4 => "Semi-finals".to_owned(),
        8 => "Quarter-finals".to_owned(),
        _ => format!("Round of {places}"),
    }
}

/// In order of merit, but that group-mates change seeds within their tier, so as to meet as late as they can.
pub(super) fn seed(qualifiers: &[Qualifier]) -> Vec<Seed> {
    if qualifiers.len() > LARGEST_KNOCKOUT as usize {
        // It will be refused.
        return Seed::in_order(qualifiers);
    }
    let rounds: u32 = rounds_for(qualifiers.len());
    let mut zones: Vec<Vec<Zone>> = vec![Vec::new(); qualifiers.len()];
    for (line, seed) in lines(rounds).into_iter().enumerate().filter(|(_, seed)| *seed < qualifiers.len()) {
        zones[seed] = (1..rounds)
            .map(|round| Zone { rank: rounds - round, number: ((1 << rounds) + line) >> round })
            .collect();
    }
    let mut tiers: Vec<u32> = qualifiers.iter().map(|one| one.tier).collect();
    // The winners of the groups keep the seeds that they have earned, so each gets a tier of their own.
    for (tier, own) in tiers.iter_mut().take_while(|tier| **tier == 1).zip(LARGEST_KNOCKOUT..) {
        *tier = own;
    }
    let groups: Vec<Option<usize>> =
        qualifiers.iter().map(|one| one.group.map(|group| group as usize)).collect();
    let order: Vec<usize> = spread(&tiers, &groups, &zones);
    order.into_iter().map(|index| Seed { entrant: qualifiers[index].entry, group: 1 }).collect()
}

/// The seed, from 0, on each line of a bracket from the top down. For eight, they are 1 8 4 5 2 7 3 6.
fn lines(rounds: u32) -> Vec<usize> {
    let mut lines: Vec<usize> = vec![0];
    for _ in 0..rounds {
        let last: usize = 2 * lines.len() - 1;
        lines = lines.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    lines
}
