//! Who is in a stage, with their seeds and groups.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::entry::Entry;
use crate::formats::Seed;
use crate::formats::round_robin::{self, group_letter};
use crate::ids::{EntryId, HoldsIds, IdKind};

/// It is settled when the stage's first round is drawn, and is kept with that round, so that no later correction
/// can move it. A first stage in Swiss has none: it is for everyone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lineup {
    /// The top seed first.
    pub seeds: Vec<Seed<EntryId>>,
    /// Those of the stage before who had left by then, and so were passed over.
    pub gone: Vec<EntryId>,
    /// Whether the organiser has chosen or moved anyone.
    pub by_hand: bool,
}

impl Lineup {
    pub fn players(&self) -> impl Iterator<Item = EntryId> {
        self.seeds.iter().map(|seed| seed.entrant)
    }

    pub fn has(&self, player: EntryId) -> bool {
        self.index_of(player).is_some()
    }

    /// From 1.
    pub fn seed_of(&self, player: EntryId) -> Option<u32> {
        Some(self.index_of(player)? as u32 + 1)
    }

    pub fn group_of(&self, player: EntryId) -> Option<u32> {
        Some(self.seeds[self.index_of(player)?].group)
    }

    pub fn groups(&self) -> Vec<Vec<EntryId>> {
        round_robin::groups(&self.seeds)
    }

    pub fn has_groups(&self) -> bool {
        self.seeds.iter().any(|seed| seed.group > 1)
    }

    pub(crate) fn groups_by_player(&self) -> HashMap<EntryId, u32> {
        self.seeds.iter().map(|seed| (seed.entrant, seed.group)).collect()
    }

    /// As the last seed, in the smallest group.
    pub(crate) fn add(&mut self, player: EntryId) {
        let smallest = self.groups().iter().map(Vec::len).zip(1..).min();
        self.seeds.push(Seed { entrant: player, group: smallest.map_or(1, |(_, group)| group) });
    }

    /// Each takes the other's seed and group. Only one of them need be in it.
    pub(crate) fn swap(&mut self, a: EntryId, b: EntryId) {
        for seed in self.seeds.iter_mut().filter(|seed| [a, b].contains(&seed.entrant)) {
            seed.entrant = if seed.entrant == a { b } else { a };
        }
        self.by_hand = true;
    }

    pub(crate) fn index_of(&self, player: EntryId) -> Option<usize> {
        self.players().position(|member| member == player)
    }
}

/// "Group A".
pub fn group_name(group: u32) -> String {
    format!("Group {}", group_letter(group))
}

impl HoldsIds for Lineup {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        for seed in &mut self.seeds {
            seed.entrant.for_each_id(visit);
        }
        self.gone.for_each_id(visit);
    }
}

impl Tournament {
    /// `None` until the stage is drawn. It may be a draft's.
    pub fn lineup(&self, stage: u32) -> Option<&Lineup> {
        self.rounds_of(stage).first()?.lineup.as_ref()
    }

    /// Everyone who is in the lineup of a published stage, once for each such stage.
    pub(crate) fn lined_up(&self) -> impl Iterator<Item = EntryId> {
        self.published().iter().filter_map(|round| round.lineup.as_ref()).flat_map(Lineup::players)
    }

    /// Whether a stage is for a list of players, and not for whoever is entered.
    pub(crate) fn needs_lineup(&self, stage: u32) -> bool {
        stage > 1 || !self.event.settings.format(stage).is_swiss()
    }

    /// The active players of a stage, in entry order, with the spare if the stage can use one.
    pub(crate) fn active_in(&self, stage: u32, lineup: Option<&Lineup>) -> Vec<&Entry> {
        let Some(lineup) = lineup else { return self.roster.active().collect() };
        let members: HashSet<EntryId> = lineup.players().collect();
        let takes_spare: bool = self.event.settings.format(stage).is_swiss();
        self.roster
            .active()
            .filter(|player| members.contains(&player.id) || (takes_spare && player.details.spare))
            .collect()
    }
}
