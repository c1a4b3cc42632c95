//! Doing one thing to many players.

use std::collections::HashSet;

use serde::Deserialize;

use super::Change;
use crate::history::{EventDeed, Record, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::{Result, require};
use crate::text;
use crate::tournament::entry::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Treatment {
    MarkPaid,
    MarkUnpaid,
    CheckIn,
    UndoCheckIn,
    /// Anyone who has not played is withdrawn.
    Drop,
}

impl Change<'_> {
    /// A tick goes to a player's team where it is the team that pays or checks in. Returns how many entries changed.
    pub fn treat_players(&mut self, players: &[EntryId], treatment: Treatment) -> Result<usize> {
        // Money can come late, and changes no result.
        if !matches!(treatment, Treatment::MarkPaid | Treatment::MarkUnpaid) {
            self.before.event.check_open()?;
        }
        require(!players.is_empty(), "players", "Nobody is ticked. Tick some players first.")?;
        let mut record: Record = Record::new(EventDeed::EditedPlayers);
        let (mut seen, mut changed): (HashSet<EntryId>, Vec<&str>) = Default::default();
        for id in players {
            let player: &Entry = self.before.roster.named_player(*id)?;
            let entry: &Entry = match treatment {
                Treatment::MarkPaid | Treatment::MarkUnpaid => self.before.payer_for(player),
                Treatment::CheckIn | Treatment::UndoCheckIn => self.before.roster.entrant_of(player),
                Treatment::Drop => player,
            };
            if seen.insert(entry.id) && self.treat(entry, treatment, &mut record) {
                changed.push(entry.name());
            }
        }
        if changed.is_empty() {
            return Ok(0);
        }
        if treatment == Treatment::Drop {
            self.effects.losses.push(format!("This takes {} out of the event.", text::list(&changed)));
            self.move_up(&mut record);
        }
        self.record = Some(record);
        Ok(changed.len())
    }

    /// Whether that was a change.
    fn treat(&mut self, before: &Entry, treatment: Treatment, record: &mut Record) -> bool {
        let mut entry: Entry = before.clone();
        let (field, tick): (&str, &mut bool) = match treatment {
            Treatment::MarkPaid | Treatment::MarkUnpaid => ("paid", &mut entry.details.paid),
            Treatment::CheckIn | Treatment::UndoCheckIn => ("checked_in", &mut entry.details.checked_in),
            Treatment::Drop => return self.take_out(before, record),
        };
        let is_on: bool = matches!(treatment, Treatment::MarkPaid | Treatment::CheckIn);
        if std::mem::replace(tick, is_on) == is_on {
            return false;
        }
        let subject: Subject = Subject::FieldOf { player: entry.id, field: field.to_owned() };
        record.note(subject, Some(Value::Switch(!is_on)), Some(Value::Switch(is_on)));
        self.after.roster.put(entry);
        true
    }

    fn take_out(&mut self, player: &Entry, record: &mut Record) -> bool {
        if !player.is_active() && !player.is_waiting() {
            return false;
        }
        self.drop_or_withdraw(player, record);
        self.withdraw_deserted_team_of(player.id, record);
        true
    }
}
