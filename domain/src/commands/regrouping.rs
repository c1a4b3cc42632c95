//! Changing an event between singles, doubles and teams, before it begins.

use super::Change;
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::entry::{Entry, EntryStatus};
use crate::tournament::event::Settings;
use crate::tournament::membership::EntryKind;
use crate::tournament::roster::Roster;

impl Change<'_> {
    /// The players stay. Their teams go, and so does whatever was for those who are no longer drawn.
    pub(super) fn regroup(&mut self, settings: &Settings) -> Result<()> {
        let before: &Settings = &self.before.event.settings;
        if (settings.entrants(), settings.players_a_side()) == (before.entrants(), before.players_a_side()) {
            return Ok(());
        }
        self.check_not_drawn(settings)?;
        if settings.entrants() == before.entrants() {
            return Ok(());
        }
        let teams: usize = self.before.roster.all().iter().filter(|entry| entry.is_team()).count();
        if teams > 0 {
            let teams: String = text::count(teams, before.entrants().one());
            self.effects.losses.push(format!("This breaks up {teams}. The players stay in the event."));
        }
        if !self.after.arrangements.is_empty()
            || !self.after.adjustments.is_empty()
            || !self.after.own_awards.is_empty()
        {
            self.effects
                .losses
                .push("All arrangements, bonuses, penalties and awards will be removed.".to_owned());
            (self.after.arrangements, self.after.adjustments, self.after.own_awards) = Default::default();
        }
        let kind: EntryKind = settings.entrants().newcomer();
        if kind == EntryKind::Lone && self.before.roster.players().any(Entry::is_waiting) {
            let many: &str = settings.entrants().many();
            self.effects
                .losses
                .push(format!("The waiting list will be emptied, since only {many} can be on it."));
        }
        self.after.roster =
            Roster::new(self.before.roster.players().map(|player| self.regrouped(player, &kind)).collect());
        Ok(())
    }

    fn regrouped(&self, player: &Entry, kind: &EntryKind) -> Entry {
        let mut after: Entry = Entry { kind: kind.clone(), ..player.clone() };
        if *kind == EntryKind::Lone {
            (after.details.spare, after.queue_number) = (false, None);
            if player.is_waiting() {
                after.details.status = EntryStatus::Active;
            }
        } else if player.is_active() {
            after.details.status = self.before.roster.entrant_of(player).details.status;
        }
        after
    }

    fn check_not_drawn(&self, settings: &Settings) -> Result<()> {
        let Some(first) = self.before.rounds.first() else { return Ok(()) };
        let (cause, field): (&str, &str) = if settings.entrants() == self.before.entrants() {
            ("Round 1 has been drawn, so the size of the teams can no longer change.", "teams.size")
        } else {
            (
                "Round 1 has been drawn, so the event can no longer change between singles, doubles and teams.",
                "teams",
            )
        };
        let fix: &str = if first.published {
            "Delete its rounds first, or create a new event."
        } else {
            "Delete its draft first."
        };
        Err(Refusal::conflict(format!("{cause} {fix}")).at(field))
    }
}
