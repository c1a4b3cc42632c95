//! How far each army's list has got. Nothing here tells what is in one.

use std::collections::HashMap;

use super::Settings;
use crate::ids::ArmyId;
use crate::lists::Status;
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::entry::Entry;
use crate::tournament::event::Event;
use crate::tournament::roster::{Roster, by_name};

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

    /// Whether the player has yet to submit a list for some army, or has had one sent back.
    pub fn lacks_one(&self, player: &Entry) -> bool {
        !self.least_of(player).is_handed_in()
    }

    /// The status of whichever of a player's lists is furthest from being approved.
    pub fn least_of(&self, player: &Entry) -> Status {
        let statuses = player.armies().map(|(army, _)| self.of(army));
        statuses.min_by_key(|status| Self::progress(*status)).unwrap_or(Status::Missing)
    }

    pub fn progress(status: Status) -> u8 {
        match status {
            Status::Missing => 0,
            Status::Draft => 1,
            Status::ChangesRequested => 2,
            Status::Submitted => 3,
            Status::Approved => 4,
        }
    }

    /// The players, other than dropped ones, with an army that lacks an approved list.
    /// There are none in an event that uses no lists.
    pub fn unapproved<'a>(&self, roster: &'a Roster) -> Vec<&'a Entry> {
        let lacks_one = |player: &Entry| player.armies().any(|(army, _)| self.of(army) != Status::Approved);
        by_name(roster.active_players().filter(|player| self.in_use && lacks_one(player)).collect())
    }

    /// For the desk. Lists that the organiser never asked for are not chased once play has begun.
    pub fn reminders(&self, tournament: &Tournament) -> Vec<String> {
        let armies = tournament.roster.active_players().flat_map(Entry::armies);
        let mut reminders: Vec<String> = Vec::new();
        match armies.filter(|(army, _)| self.of(*army) == Status::Submitted).count() {
            0 => {}
            1 => reminders.push("There is 1 list to check.".to_owned()),
            waiting => reminders.push(format!("There are {waiting} lists to check.")),
        }
        if self.is_asked_for || tournament.published().is_empty() {
            reminders.extend(self.warning(&tournament.roster));
        }
        reminders
    }

    /// Names [those players](Self::unapproved), if there are any.
    pub fn warning(&self, roster: &Roster) -> Option<String> {
        let players: Vec<&Entry> = self.unapproved(roster);
        let names: String = text::list(players.iter().map(|player| player.name()));
        match players.len() {
            0 => None,
            1 => Some(format!("{names} has an army with no approved list.")),
            _ => Some(format!("{names} have an army with no approved list.")),
        }
    }
}
