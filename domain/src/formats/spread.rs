//! Keeping apart those who belong together: club-mates in groups, and group-mates in a bracket.

use std::collections::HashMap;
use std::hash::Hash;

/// A part of a stage that several slots share, such as a group or a half of a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Zone {
    /// Two mates in a zone of one rank are worse than any number in zones of lower ranks. At most 7.
    pub rank: u32,
    pub number: usize,
}

/// Each slot's entrant, as an index. Entrant `i` begins in slot `i`, and changes places only within its tier.
///
/// Swaps are made for as long as one helps, with the nearest slot first, and the weakest entrants move first.
pub(super) fn spread<Kin: Copy + Eq + Hash>(
    tiers: &[u32],
    kin: &[Option<Kin>],
    zones: &[Vec<Zone>],
) -> Vec<usize> {
    let mut crowd: Crowd<'_, Kin> = Crowd { kin, zones, counts: HashMap::new(), cost: 0 };
    let mut entrants: Vec<usize> = (0..tiers.len()).collect();
    for slot in 0..tiers.len() {
        crowd.count(slot, slot, 1);
    }
    let mut last_cost: i128 = i128::MAX;
    while crowd.cost < last_cost {
        last_cost = crowd.cost;
        for slot in (0..tiers.len()).rev() {
            if !crowd.has_mate(entrants[slot], slot) {
                continue;
            }
            let mut others: Vec<usize> =
                (0..tiers.len()).filter(|other| tiers[*other] == tiers[slot]).collect();
            others.retain(|other| kin[entrants[*other]] != kin[entrants[slot]]);
            others.sort_by_key(|other| other.abs_diff(slot));
            for other in others {
                let before: i128 = crowd.cost;
                crowd.swap(&mut entrants, slot, other);
                if crowd.cost < before {
                    break;
                }
                crowd.swap(&mut entrants, slot, other);
            }
        }
    }
    entrants
}

/// How many of each kin are in each zone, and what that costs.
struct Crowd<'a, Kin> {
    kin: &'a [Option<Kin>],
    zones: &'a [Vec<Zone>],
    counts: HashMap<(Kin, Zone), i128>,
    cost: i128,
}

impl<Kin: Copy + Eq + Hash> Crowd<'_, Kin> {
    /// Counts an entrant into a slot with a `step` of 1, or out of it with -1.
    fn count(&mut self, entrant: usize, slot: usize, step: i128) {
        let Some(kin) = self.kin[entrant] else { return };
        for zone in &self.zones[slot] {
            let count: &mut i128 = self.counts.entry((kin, *zone)).or_default();
            let mates: i128 = (*count).min(*count + step);
            self.cost += (step * mates) << (15 * zone.rank);
            *count += step;
        }
    }

    fn has_mate(&self, entrant: usize, slot: usize) -> bool {
        let Some(kin) = self.kin[entrant] else { return false };
        self.zones[slot].iter().any(|zone| self.counts.get(&(kin, *zone)) > Some(&1))
    }

    fn swap(&mut self, entrants: &mut [usize], one: usize, other: usize) {
        for slot in [one, other] {
            self.count(entrants[slot], slot, -1);
        }
        entrants.swap(one, other);
        for slot in [one, other] {
            self.count(entrants[slot], slot, 1);
        }
    }
}
