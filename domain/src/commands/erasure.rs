//! Removing a player, or their personal details.

use super::Change;
use crate::history::{Deed, EventDeed, Logged, PlayerDeed, Record, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::entry::{Entry, EntryStatus};
use crate::tournament::forget::Forgetting;
use crate::tournament::lineup::Lineup;
use crate::tournament::membership::EntryKind;
use crate::tournament::round::{Place, Round};
use crate::tournament::scenario::SetUps;

impl Tournament {
    pub fn check_can_remove(&self, id: EntryId) -> Result<()> {
        let entry: &Entry = self.roster.find(id)?;
        let name: &str = entry.name();
        if !entry.is_entrant() && self.has_played(id) {
            return Err(Refusal::conflict(format!(
                "{name} has been in a round, so cannot be removed. Drop them instead."
            )));
        }
        if !entry.is_entrant() {
            return Ok(());
        }
        // Entering a round robin that has begun gives games at once, and that may have been the mistake.
        let is_unplayed = |round: &Round| match round.place_of(id) {
            _ if round.stage != self.latest_stage() || !self.has_fixtures() => false,
            Place::Table(game, _) => game.at_table().is_none() && !game.has_reports(),
            Place::Match(teams, _) => !teams.state.details.kind.has_table() && !teams.has_reports(),
            Place::Bench(_) => self.format_of(round).is_league(),
            Place::Unpaired => self.format_of(round).round_robin().is_some(),
        };
        let is_in = |round: &Round| {
            let is_listed = |lineup: &Lineup| lineup.has(id) || lineup.gone.contains(&id);
            round.placed().contains(&id) || round.lineup.as_ref().is_some_and(is_listed)
        };
        match self.rounds.iter().find(|round| is_in(round) && !(round.stage == 1 && is_unplayed(round))) {
            Some(round) => Err(Refusal::conflict(format!(
                "{name} is in round {}, so cannot be removed. Drop them instead.",
                round.number
            ))),
            None => Ok(()),
        }
    }
}

impl Change<'_> {
    /// For an entry made by mistake. Anyone who has been in a round is dropped instead.
    pub fn remove_player(&mut self, id: EntryId, history: &[Logged]) -> Result<()> {
        self.before.event.check_open()?;
        self.before.check_can_remove(id)?;
        if self.before.roster.team(id).is_ok() {
            self.disband(id);
        } else {
            self.forget(id, Forgetting::Removed, history, &SetUps::new());
        }
        self.after.roster.remove(id);
        self.after.arrangements.retain(|(_, arrangement)| !arrangement.players().contains(&id));
        self.after.adjustments.retain(|(_, adjustment)| adjustment.player != id);
        self.after.own_awards.retain(|(_, award)| award.player != id);

        let mut record: Record = Record::new(if self.before.roster.team(id).is_ok() {
            EventDeed::RemovedTeam
        } else {
            EventDeed::RemovedPlayer
        });
        self.move_up(&mut record);
        self.record = Some(record);
        Ok(())
    }

    /// Takes a player's personal details out of the event, even a closed one. Their results stay, under their entry
    /// number. The caller must delete their lists, and choose a `link_generation` that they have never had.
    pub fn erase_player(
        &mut self,
        id: EntryId,
        link_generation: i32,
        history: &[Logged],
        set_ups: &SetUps,
    ) -> Result<()> {
        let before: &Entry = self.before.roster.player(id)?;
        self.after.roster.put(Entry { link_generation, ..before.clone() });
        self.forget(id, Forgetting::Erased, history, set_ups);

        let mut record: Record = Record::new(Deed::Player { player: id, did: PlayerDeed::Erased });
        let (from, to): (EntryStatus, EntryStatus) =
            (before.details.status, self.after.roster.find(id)?.details.status);
        if from != to {
            self.tell(format!(
                "They had not played in {}, so they are withdrawn.",
                self.before.event.settings.name
            ));
            record.note(Subject::field("status"), Some(Value::Status(from)), Some(Value::Status(to)));
            self.withdraw_deserted_team_of(id, &mut record);
            self.move_up(&mut record);
        }
        self.record = Some(record);
        Ok(())
    }

    fn disband(&mut self, team: EntryId) {
        let members: Vec<&Entry> = self.before.roster.members(team).collect();
        for member in &members {
            self.after.roster.put(Entry { kind: EntryKind::Lone, ..(*member).clone() });
        }
        if !members.is_empty() {
            self.tell(format!(
                "Its players stay in the event: {}.",
                text::list(members.into_iter().map(Entry::name))
            ));
        }
    }

    fn forget(&mut self, id: EntryId, how: Forgetting, history: &[Logged], set_ups: &SetUps) {
        let (mut new_history, mut new_set_ups) = (history.to_vec(), set_ups.clone());
        self.after.forget(&[id], how, &mut new_set_ups, &mut new_history);
        new_set_ups.retain(|game, set_up| set_ups.get(game) != Some(set_up));
        self.effects.set_ups = new_set_ups;
        for (new, old) in new_history.into_iter().zip(history) {
            if new != *old {
                self.effects.history.push(new);
            }
        }
    }
}
