//! All of an event, as an archive carries it.

mod check;
mod check_lists;
mod check_matches;
mod check_rounds;
mod losses;

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Tournament;
use super::event::Event;
use super::forget::Forgetting;
use super::lists::{self, ArmyList};
use super::round::Round;
use super::scenario::SetUps;
use crate::history::{self, Logged};
use crate::ids::{ArmyId, EntryId, HoldsIds, IdKind};

/// A player gains a link each time that their event is restored as a new one.
pub const MOST_LINKS_EACH: usize = 100;

/// A SHA-256.
pub type Digest = [u8; 32];

/// A tournament with all that is loaded only when it is needed, but for the content of attached files.
#[derive(Clone)]
pub struct WholeEvent {
    pub tournament: Tournament,
    pub set_ups: SetUps,
    pub list_settings: lists::Settings,
    pub lists: HashMap<ArmyId, ArmyList>,
    /// The links that sign each player in.
    pub links: HashMap<EntryId, BTreeSet<Digest>>,
    /// The links that each erased player had until then.
    pub erased_links: HashMap<EntryId, BTreeSet<Digest>>,
    /// Oldest first.
    pub history: Vec<Logged>,
}

impl WholeEvent {
    /// With those who were erased after the event was archived, and so are not in its history.
    pub fn erased_players(&self) -> HashSet<EntryId> {
        let marked =
            self.erased_links.iter().filter(|(_, links)| !links.is_empty()).map(|(player, _)| *player);
        history::erased_players(&self.history).into_iter().chain(marked).collect()
    }

    /// Forgets everyone who has a link that `is_leaving`, with their lists. Returns their armies.
    pub fn forget(&mut self, is_leaving: impl Fn(&Digest) -> bool, how: Forgetting) -> Vec<ArmyId> {
        let (mut leaving, mut armies): (Vec<EntryId>, Vec<ArmyId>) = Default::default();
        for player in self.tournament.roster.players() {
            let links = self.links.get(&player.id).into_iter().flatten();
            let marks: Vec<Digest> = links.copied().filter(&is_leaving).collect();
            if marks.is_empty() {
                continue;
            }
            self.links.remove(&player.id);
            if how == Forgetting::Erased {
                self.erased_links.entry(player.id).or_default().extend(marks);
            }
            for (army, _) in player.armies() {
                self.lists.remove(&army);
                armies.push(army);
            }
            leaving.push(player.id);
        }
        self.tournament.forget(&leaving, how, &mut self.set_ups, &mut self.history);
        armies
    }

    /// Takes the id and address of `current`. Its revision passes those of both, and every version becomes
    /// that, since whatever is kept in memory or shown on an open page goes by them.
    pub fn succeed(&mut self, current: &Event) {
        let Tournament { event, roster, rounds, plans, maps, .. } = &mut self.tournament;
        (event.id, event.slug, event.version) = (current.id, current.slug.clone(), current.version + 1);
        event.revision = current.revision.max(event.revision + 1);
        // An announcement is known by a revision of its own.
        for announcement in event.hall.announcements.iter_mut().rev() {
            announcement.id = event.revision;
            event.revision += 1;
        }
        for mut player in roster.all().to_vec() {
            player.version = event.revision;
            roster.put(player);
        }
        rounds.iter_mut().for_each(|round| round.version = event.revision);
        rounds.iter_mut().flat_map(Round::team_matches_mut).for_each(|teams| teams.version = event.revision);
        plans.values_mut().for_each(|plan| plan.version = event.revision);
        maps.values_mut().for_each(|laid| laid.version = event.revision);
        self.lists.values_mut().for_each(|list| list.version = event.revision);
    }
}

impl HoldsIds for WholeEvent {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        let Self { tournament, set_ups, list_settings: _, lists, links, erased_links, history } = self;
        tournament.for_each_id(visit);
        set_ups.for_each_id(visit);
        lists.for_each_id(visit);
        links.for_each_id(visit);
        erased_links.for_each_id(visit);
        history.for_each_id(visit);
    }
}
