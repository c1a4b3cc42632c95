//! Who has a place in an event with a cap, and who waits for one.

use std::collections::HashMap;

use super::entry::{Details, Entry, EntryStatus};
use super::event::Registration;
use super::roster::Roster;
use crate::rulesets::Pack;
use crate::text;

#[derive(Clone)]
pub struct Places<'a> {
    registration: &'a Registration,
    pack: &'a Pack,
    roster: &'a Roster,
    taken: u32,
    by_side: HashMap<String, u32>,
}

impl<'a> Places<'a> {
    pub fn new(registration: &'a Registration, pack: &'a Pack, roster: &'a Roster) -> Self {
        let mut places = Self { registration, pack, roster, taken: 0, by_side: HashMap::new() };
        for player in roster.field() {
            places.take(&player.details);
        }
        places
    }

    /// What someone is who signs up now. Nobody passes a player who waits for a place that is free.
    pub fn status_of_newcomer(&self, details: &Details) -> EntryStatus {
        let is_spoken_for = self.roster.waiting().iter().any(|player| self.has_room_for(&player.details));
        if self.registration.is_capped() && (is_spoken_for || !self.has_room_for(details)) {
            EntryStatus::Waiting
        } else {
            EntryStatus::Active
        }
    }

    /// Those who get the places that have come free since `before`, the longest wait first. A place that was
    /// free already stays so: the organiser has left it, as when those who wait have not come.
    pub fn freed_since(mut self, before: Places<'_>) -> Vec<&'a Entry> {
        let mut waiting = self.roster.waiting();
        waiting.retain(|player| before.roster.get(player.id).is_some_and(Entry::is_waiting));
        let earlier: Vec<&Entry> = waiting.iter().filter_map(|player| before.roster.get(player.id)).collect();
        let already_free = before.fit(earlier);
        let freed = self.clone().fit(waiting.clone()).len().saturating_sub(already_free.len());
        for player in already_free {
            self.take(&player.details);
        }
        let mut fitting = self.fit(waiting);
        fitting.truncate(freed);
        fitting
    }

    /// Gives a place to each in turn for whom there is room, and returns those.
    fn fit(mut self, waiting: Vec<&Entry>) -> Vec<&Entry> {
        let mut fitting: Vec<&Entry> = Vec::new();
        for player in waiting {
            if self.has_room_for(&player.details) {
                self.take(&player.details);
                fitting.push(player);
            }
        }
        fitting
    }

    fn has_room_for(&self, details: &Details) -> bool {
        let on_side: Option<u32> = match self.only_side(details) {
            Some(side) => self.by_side.get(&side).copied(),
            // It may turn out to be on the fuller side.
            None if self.has_unknown_side(details) => self.by_side.values().max().copied(),
            None => None,
        };
        let is_side_full = on_side.zip(self.registration.side_cap).is_some_and(|(taken, cap)| taken >= cap);
        !details.spare && !is_side_full && self.registration.cap.is_none_or(|cap| self.taken < cap)
    }

    fn take(&mut self, details: &Details) {
        self.taken += 1;
        if let Some(side) = self.only_side(details) {
            *self.by_side.entry(side).or_default() += 1;
        }
    }

    fn has_unknown_side(&self, details: &Details) -> bool {
        details.armies.iter().any(|army| {
            army.side.is_none() && army.nation.as_ref().is_some_and(|nation| self.pack.is_unlisted(nation))
        })
    }

    /// A player who can play for either side counts against neither's cap.
    fn only_side(&self, details: &Details) -> Option<String> {
        let mut sides =
            details.armies.iter().map(|army| army.side(self.pack).map(|side| text::fold_case(&side)));
        let first = sides.next()??;
        sides.all(|side| side.as_ref() == Some(&first)).then_some(first)
    }
}
