//! Who has a place in an event with a cap, and who waits for one.

use std::collections::HashMap;

use adjutant_domain::rulesets::Pack;

use super::event::Registration;
use super::player::{Details, Player, PlayerStatus};
use super::text;

pub struct Places<'a> {
    registration: &'a Registration,
    pack: &'a Pack,
    taken: u32,
    by_side: HashMap<String, u32>,
}

impl<'a> Places<'a> {
    pub fn new(registration: &'a Registration, pack: &'a Pack, players: &[Player]) -> Self {
        let mut places = Self { registration, pack, taken: 0, by_side: HashMap::new() };
        for player in players.iter().filter(|player| player.is_active() && !player.details.spare) {
            places.take(&player.details);
        }
        places
    }

    /// Takes a place if there is one for this player.
    pub fn try_take(&mut self, details: &Details) -> bool {
        let on_side = self.only_side(details).map(|side| self.by_side.get(&side).copied().unwrap_or(0));
        let is_side_full = on_side.zip(self.registration.side_cap).is_some_and(|(taken, cap)| taken >= cap);
        let fits = !is_side_full && self.registration.cap.is_none_or(|cap| self.taken < cap);
        if fits {
            self.take(details);
        }
        fits
    }

    /// Those of the waiting list who now fit, in the order in which they entered.
    pub fn move_up<'p>(mut self, players: impl Iterator<Item = &'p Player>) -> Vec<&'p Player> {
        let mut waiting: Vec<&Player> = players
            .filter(|player| player.details.status == PlayerStatus::Waiting && !player.details.spare)
            .collect();
        waiting.sort_by_key(|player| player.entry);
        waiting.retain(|player| self.try_take(&player.details));
        waiting
    }

    fn take(&mut self, details: &Details) {
        self.taken += 1;
        if let Some(side) = self.only_side(details) {
            *self.by_side.entry(side).or_default() += 1;
        }
    }

    /// A player who can play for either side counts against neither's cap.
    fn only_side(&self, details: &Details) -> Option<String> {
        let mut sides =
            details.armies.iter().map(|army| army.side(self.pack).map(|side| text::fold_case(&side)));
        let first = sides.next()??;
        sides.all(|side| side.as_ref() == Some(&first)).then_some(first)
    }
}
