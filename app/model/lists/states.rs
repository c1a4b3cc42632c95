//! How far each army's list has got. Nothing here tells what is in one.

use std::collections::HashMap;

use adjutant_domain::lists::Status;

use super::Settings;
use crate::model::event::Event;
use crate::model::ids::ArmyId;
use crate::model::player::Player;
use crate::model::roster::Roster;
use crate::model::text;

#[derive(Clone, Debug)]
pub struct States {
    /// Lists are required, or have a deadline, or someone has submitted one.
    pub in_use: bool,
    pub revealed: bool,
    by_army: HashMap<ArmyId, Status>,
}

impl States {
    pub fn new(event: &Event, settings: &Settings, by_army: HashMap<ArmyId, Status>) -> Self {
        let any_submitted = by_army.values().any(|status| !matches!(status, Status::Missing | Status::Draft));
        let in_use = settings.required || event.settings.lists_due_at.is_some() || any_submitted;
        Self { in_use, revealed: settings.revealed, by_army }
    }

    pub fn of(&self, army: ArmyId) -> Status {
        self.by_army.get(&army).copied().unwrap_or(Status::Missing)
    }

    /// The players, other than dropped ones, with an army that lacks an approved list.
    /// There are none in an event that uses no lists.
    pub fn unapproved<'a>(&self, roster: &'a Roster) -> Vec<&'a Player> {
        let lacks_one = |player: &Player| player.armies().any(|(army, _)| self.of(army) != Status::Approved);
        roster
            .by_name()
            .into_iter()
            .filter(|player| self.in_use && player.is_active() && lacks_one(player))
            .collect()
    }

    /// Names [those players](Self::unapproved), if there are any.
    pub fn warning(&self, roster: &Roster) -> Option<String> {
        let players = self.unapproved(roster);
        let verb = if players.len() == 1 { "has" } else { "have" };
        let names = text::list(players.iter().map(|player| player.name()));
        (!players.is_empty()).then(|| format!("{names} {verb} an army with no approved list."))
    }
}
