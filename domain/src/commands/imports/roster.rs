//! Importing a roster.

use std::collections::HashSet;

use super::teams::TeamCell;
use super::{Applied, Effect};
use crate::commands::Change;
use crate::history::{Difference, EventDeed, Imports, Record, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::rulesets::Pack;
use crate::text;
use crate::tournament::entry::{Details, Entry, EntryStatus};
use crate::tournament::questions;
use crate::tournament::roster::Uniques;

pub struct RosterRow {
    pub row: usize,
    /// Whom it updates, unless it is for a new player.
    pub player: Option<EntryId>,
    pub details: Details,
    pub team: Option<TeamCell>,
}

/// One player as the file leaves them.
#[derive(Debug)]
pub struct PlayerChange {
    pub row: usize,
    pub details: Details,
    pub team: Option<TeamCell>,
    /// Empty for a new player.
    pub differences: Vec<Difference>,
    before: Option<Entry>,
}

impl Change<'_> {
    pub fn import_players(&mut self, rows: Vec<RosterRow>) -> Result<Applied<PlayerChange>> {
        self.before.event.check_open()?;
        let placed = self
            .before
            .published()
            .iter()
            .flat_map(|round| round.placed().into_iter().chain(round.fielded()));
        let have_played: HashSet<EntryId> = placed.chain(self.before.lined_up()).collect();
        let mut imported: Applied<PlayerChange> = Applied::new();
        for RosterRow { row, player, details, team } in rows {
            let mut details: Details =
                details.checked(&self.before.pack).map_err(|fault| Refusal::in_row(row, fault))?;
            details.answers = questions::cleaned(&details.answers, self.questions())
                .map_err(|fault| Refusal::in_row(row, fault))?;
            let Some(id) = player else {
                imported.rows.push((
                    Effect::Added,
                    PlayerChange { row, details, team, differences: Vec::new(), before: None },
                ));
                continue;
            };
            let before: &Entry = self.before.roster.player(id)?;
            let remark: Option<String> = self.fit_status(
                before,
                &mut details,
                have_played.contains(&self.before.roster.seated_as(id)),
            );
            imported.remarks.extend(remark.map(|remark| (row, remark)));
            let effect: Effect = if details == before.details { Effect::Unchanged } else { Effect::Updated };
            let differences: Vec<Difference> = differences(&before.details, &details, &self.before.pack);
            imported.rows.push((
                effect,
                PlayerChange { row, details, team, differences, before: Some(before.clone()) },
            ));
        }

        let added: Vec<EntryId> = self.apply_rows(&imported.rows)?;
        if !self.before.event.settings.is_singles() {
            let mut new = added.iter().copied();
            let ids = imported
                .rows
                .iter()
                .filter_map(|(_, change)| change.before.as_ref().map(|own| own.id).or_else(|| new.next()));
            let ids: Vec<EntryId> = ids.collect();
            self.import_teams(&mut imported, &ids)?;
        }
        let Some(mut record) = imported.record(Imports::Players, &added) else { return Ok(imported) };
        for (_, change) in &imported.rows {
            change.note_in(&mut record);
        }
        if may_move_waiting_list(&imported.rows) {
            imported.warnings.extend(self.waiting_list_warning());
            self.move_up(&mut record);
        }
        self.record = Some(record);
        Ok(imported)
    }

    /// A file may have been written before the player's games were. Returns a remark on what becomes of them.
    fn fit_status(&self, before: &Entry, details: &mut Details, has_played: bool) -> Option<String> {
        let name: &str = &details.name;
        match details.status {
            EntryStatus::Withdrawn if has_played => {
                details.status = EntryStatus::Dropped;
                Some(format!("{name} has been in a round, and so is dropped, not withdrawn."))
            }
            EntryStatus::Waiting if has_played => {
                details.status = before.details.status;
                Some(format!("{name} has been in a round, and so cannot wait for a place."))
            }
            EntryStatus::Active if before.is_waiting() => {
                Some(format!("{name} moves off the waiting list, and has a place."))
            }
            EntryStatus::Active if self.status_granted(before, details) == EntryStatus::Waiting => {
                details.status = EntryStatus::Waiting;
                Some(format!("{name} had left the waiting list, and goes to the back of it."))
            }
            _ => None,
        }
    }

    /// Returns the new players.
    fn apply_rows(&mut self, rows: &[(Effect, PlayerChange)]) -> Result<Vec<EntryId>> {
        let changed =
            rows.iter().filter(|(effect, _)| *effect != Effect::Unchanged).map(|(_, change)| change);
        let updated: HashSet<EntryId> =
            changed.clone().filter_map(|change| Some(change.before.as_ref()?.id)).collect();
        let mut taken: Uniques = self.before.roster.taken_but_for(&updated);
        let mut added: Vec<EntryId> = Vec::new();
        for PlayerChange { row, details, before, .. } in changed {
            let applied: Result<()> = match before {
                Some(before) => self
                    .check_armies_kept(before, details, &[])
                    .and_then(|()| self.update(before, details.clone(), &mut taken)),
                None => self.enter(details.clone(), &mut taken).map(|player| added.push(player.id)),
            };
            applied.map_err(|fault| Refusal::in_row(*row, fault))?;
        }
        Ok(added)
    }

    fn waiting_list_warning(&self) -> Option<String> {
        let waiting: Vec<&Entry> = self.after.roster.waiting();
        let is_moving: bool =
            self.before.event.settings.registration.is_capped() && self.before.published().is_empty();
        if waiting.is_empty() || !is_moving {
            return None;
        }
        let names: String = text::list(waiting.into_iter().map(Entry::name));
        Some(format!("Any place that this import frees goes to the waiting list, which has {names}."))
    }
}

impl PlayerChange {
    /// A change of army can free a place on one side.
    fn may_free_a_place(&self) -> bool {
        let has_place = |details: &Details| details.status == EntryStatus::Active && !details.spare;
        let Some(Entry { details: before, .. }) = &self.before else { return false };
        has_place(before) && (!has_place(&self.details) || before.armies != self.details.armies)
    }

    fn joins_waiting_list(&self) -> bool {
        self.details.status == EntryStatus::Waiting && !self.before.as_ref().is_some_and(Entry::is_waiting)
    }

    /// One record covers many players, so it holds no personal details that might later need erasing.
    fn note_in(&self, record: &mut Record) {
        let Some(player) = self.before.as_ref().map(|before| before.id) else { return };
        for Difference { subject, from, to } in self.differences.iter().cloned() {
            match subject {
                Subject::Personal(personal) => {
                    let field: String = personal.field().to_owned();
                    record.note(Subject::FieldOf { player, field }, None, Some(Value::Changed));
                }
                Subject::Field(field) => record.note(Subject::FieldOf { player, field }, from, to),
                other => record.note(other, from, to),
            }
        }
    }
}

/// A file that puts anyone on the waiting list has had the last word on who is on it.
fn may_move_waiting_list(rows: &[(Effect, PlayerChange)]) -> bool {
    rows.iter().any(|(_, change)| change.may_free_a_place())
        && !rows.iter().any(|(_, change)| change.joins_waiting_list())
}

/// With the armies as the pages name them: from "German" to "British".
fn differences(before: &Details, after: &Details, pack: &Pack) -> Vec<Difference> {
    let mut record: Record =
        Record::new(EventDeed::Imported { what: Imports::Players, added: 0, updated: 1 });
    record.compare_details(before, &Details { armies: before.armies.clone(), ..after.clone() });
    let [from, to] =
        [before, after].map(|details| Some(details.army_names(pack)).filter(|names| !names.is_empty()));
    record.note(Subject::field("army"), from.map(Value::Text), to.map(Value::Text));
    record.differences
}
