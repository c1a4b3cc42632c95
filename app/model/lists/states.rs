//! How far each army's list has got. Nothing here tells what is in one.

use std::collections::HashMap;

use adjutant_domain::lists::Status;

use super::Settings;
use crate::model::event::Event;
use crate::model::ids::ArmyId;
use crate::model::player::Player;
use crate::model::roster::Roster;
use crate::model::snapshot::Snapshot;
use crate::model::text;

#[derive(Clone, Debug)]
pub struct States {
    /// Lists are required, or have a deadline, or someone has submitted one.
    pub in_use: bool,
    pub revealed: bool,
    /// By the organiser, and not just begun by a player.
    is_asked_for: bool,
    by_army: HashMap<ArmyId, Status>,
}

impl States {
    pub fn new(event: &Event, settings: &Settings, by_army: HashMap<ArmyId, Status>) -> Self {
        let any_submitted = by_army.values().any(|status| !matches!(status, Status::Missing | Status::Draft));
        let is_asked_for = settings.required || event.settings.lists_due_at.is_some();
        Self { in_use: is_asked_for || any_submitted, revealed: settings.revealed, is_asked_for, by_army }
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

    /// For the desk. Lists that the organiser never asked for are not chased once play has begun.
    pub fn reminders(&self, snapshot: &Snapshot) -> impl Iterator<Item = String> + use<> {
        let armies =
            snapshot.roster.all().iter().filter(|player| player.is_active()).flat_map(Player::armies);
        let waiting = armies.filter(|(army, _)| self.of(*army) == Status::Submitted).count();
        let to_check = (waiting > 0).then(|| {
            format!(
                "There {} {} to check.",
                if waiting == 1 { "is" } else { "are" },
                text::count(waiting, "list")
            )
        });
        let lacking =
            self.warning(&snapshot.roster).filter(|_| self.is_asked_for || snapshot.published().is_empty());
        to_check.into_iter().chain(lacking)
    }

    /// Names [those players](Self::unapproved), if there are any.
    pub fn warning(&self, roster: &Roster) -> Option<String> {
        let players = self.unapproved(roster);
        let verb = if players.len() == 1 { "has" } else { "have" };
        let names = text::list(players.iter().map(|player| player.name()));
        (!players.is_empty()).then(|| format!("{names} {verb} an army with no approved list."))
    }
}
