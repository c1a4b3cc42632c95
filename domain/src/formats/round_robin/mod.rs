//! Round robin: everyone meets everyone in their group, once or twice.

mod owed;

use std::cmp::Reverse;

pub use owed::Owed;
use serde::{Deserialize, Serialize};

use super::spread::{Zone, spread};
use super::{Qualifier, Results, Seed};
use crate::EntryNumber;
use crate::scoring::Tiebreak;
use crate::standings::{self, Figure, GroupPlace, PlacedBy, Row};

pub const LARGEST_GROUP: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(default, deny_unknown_fields)]
pub struct RoundRobin {
    pub groups: u32,
    /// How often each two players meet: 1 or 2.
    pub meetings: u32,
    /// Whether head to head comes before the event’s own tiebreaks.
    pub head_to_head: bool,
    /// How many it takes from the stage before. Without it, everyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
}

impl Default for RoundRobin {
    fn default() -> Self {
        Self { groups: 1, meetings: 1, head_to_head: true, size: None }
    }
}

impl RoundRobin {
    /// Fewer than were asked for, if some would otherwise have one player.
    pub fn groups_for(self, entrants: usize) -> usize {
        (self.groups as usize).min(entrants / 2).max(1)
    }

    pub(super) fn rounds_for(self, entrants: usize) -> u32 {
        let largest: u32 = entrants.div_ceil(self.groups_for(entrants)).max(2) as u32;
        (largest.next_multiple_of(2) - 1) * self.meetings
    }

    /// Everyone has the same opponents, so the opponents of those say nothing.
    pub(super) fn tiebreaks(self, of_event: &[Tiebreak]) -> Vec<Tiebreak> {
        let mut tiebreaks: Vec<Tiebreak> = Vec::from_iter(self.head_to_head.then_some(Tiebreak::HeadToHead));
        for tiebreak in of_event {
            if *tiebreak != Tiebreak::SosExtended && !tiebreaks.contains(tiebreak) {
                tiebreaks.push(tiebreak.clone());
            }
        }
        tiebreaks
    }

    /// Deals the groups in a snake. Then club-mates change groups with others of the same deal or the same tier.
    pub(super) fn seed(self, qualifiers: &[Qualifier]) -> Vec<Seed> {
        let groups: usize = self.groups_for(qualifiers.len());
        let mut zones: Vec<Vec<Zone>> = Vec::new();
        let mut deals: Vec<u32> = Vec::new();
        for slot in 0..qualifiers.len() {
            let (deal, step): (usize, usize) = (slot / groups, slot % groups);
            zones.push(vec![Zone { rank: 0, number: if deal % 2 == 0 { step } else { groups - 1 - step } }]);
            let first_of_deal: usize = slot - step;
            let is_level_with_last_deal: bool =
                deal > 0 && qualifiers[first_of_deal - groups].tier == qualifiers[slot].tier;
            deals.push(if is_level_with_last_deal { deals[first_of_deal - 1] } else { deal as u32 });
        }
        let clubs: Vec<Option<usize>> = qualifiers.iter().map(|one| one.club).collect();
        let mut seeds: Vec<Seed> = Seed::in_order(qualifiers);
        for (zones, entrant) in zones.iter().zip(spread(&deals, &clubs, &zones)) {
            seeds[entrant].group = zones[0].number as u32 + 1;
        }
        seeds
    }

    /// The games that have yet to be put in a round.
    pub fn owed(self, results: &Results) -> Owed {
        Owed::new(self.meetings, results)
    }
}

/// Each group's entrants, in the order of their seeds.
pub fn groups<Who: Copy>(seeds: &[Seed<Who>]) -> Vec<Vec<Who>> {
    let count: u32 = seeds.iter().map(|seed| seed.group).max().unwrap_or(0);
    let mut groups: Vec<Vec<Who>> = vec![Vec::new(); count as usize];
    for seed in seeds.iter().filter(|seed| seed.group > 0) {
        groups[seed.group as usize - 1].push(seed.entrant);
    }
    groups
}

/// "A" for group 1, and "AA" after "Z".
pub fn group_letter(group: u32) -> String {
    let letter: char = char::from(b'A' + (group.saturating_sub(1) % 26) as u8);
    if group > 26 { format!("{}{letter}", group_letter((group - 1) / 26)) } else { letter.to_string() }
}

/// The group that one or two letters stand for, in either case.
pub fn group_number(letters: &str) -> Option<u32> {
    let is_letters: bool =
        (1..=2).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_alphabetic());
    let digits = letters.bytes().map(|letter| u32::from(letter.to_ascii_uppercase() - b'A') + 1);
    is_letters.then(|| digits.fold(0, |number, digit| 26 * number + digit))
}

/// By place in the group, and then [across the groups](across_groups).
pub(super) fn rank(results: &Results) -> Vec<Row> {
    let groups: Vec<Vec<EntryNumber>> = groups(&results.seeds);
    if groups.len() < 2 {
        return results.by_points();
    }
    let mut rows: Vec<Row> = Vec::new();
    let tables = standings::rank_groups(results.scorer(), &groups, &results.rounds, &results.adjustments);
    for (table, group) in tables.into_iter().zip(1..) {
        for mut row in table {
            row.placed_by =
                PlacedBy::Group(GroupPlace { group, place: row.place, shares_place: row.shares_place });
            rows.push(row);
        }
    }
    let merit =
        |row: &Row| (row.group().map(|own| own.place), across_groups(row, &results.scoring.tiebreaks));
    rows.sort_by_cached_key(merit);
    standings::give_places(&mut rows, |one, other| merit(one) == merit(other));
    rows
}

/// Orders those who have the same place in different groups, the best first: by points per game, and then by the
/// `tiebreaks`. They have not met, so head to head is left out.
pub(crate) fn across_groups(row: &Row, tiebreaks: &[Tiebreak]) -> Reverse<Vec<Figure>> {
    let mut figures: Vec<Figure> = vec![row.lead_per_game()];
    for (tiebreak, figure) in tiebreaks.iter().zip(&row.tiebreaks) {
        figures.extend((*tiebreak != Tiebreak::HeadToHead).then(|| figure.merit(tiebreak)));
    }
    Reverse(figures)
}
