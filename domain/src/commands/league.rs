//! A league's dates, and how its players reach each other.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::Change;
use crate::history::{Deed, EventDeed, PlayerDeed, Record, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::time;
use crate::tournament::entry::{Details, Entry};
use crate::tournament::scenario::Plan;
use crate::tournament::stages::Stage;

impl Change<'_> {
    /// `dates` are by round. `None` takes a round's date away.
    pub fn set_play_by(&mut self, dates: &BTreeMap<u32, Option<NaiveDate>>) -> Result<()> {
        self.before.event.check_open()?;
        let stages: Vec<Stage> = self.before.stages();
        let mut record: Record = Record::new(EventDeed::SetPlayByDates);
        for (&round, &play_by) in dates {
            let before: Plan = self.before.plan(round);
            if play_by == before.play_by {
                continue;
            }
            let is_of_league = |stage: &Stage| stage.format.is_league() && stage.has(round);
            if play_by.is_some() && !stages.iter().any(is_of_league) {
                let refusal: String =
                    format!("Round {round} is not one of a league’s, so it takes no date to play by.");
                return Err(Refusal::invalid(refusal).at("play_by"));
            }
            play_by.map(|date| time::check_date("play_by", date)).transpose()?;
            record.note(Subject::PlayBy(round), before.play_by.map(Value::Date), play_by.map(Value::Date));
            self.after.plans.insert(round, Plan { play_by, ..before }.checked(round, &self.before.pack)?);
        }
        self.record = (!record.differences.is_empty()).then_some(record);
        Ok(())
    }

    /// A player chooses what their opponents see. They can take it back in a closed event too.
    pub fn set_contact(&mut self, id: EntryId, contact: Option<String>) -> Result<()> {
        let before: &Entry = self.before.roster.player(id)?;
        let details: Details = Details { contact, ..before.details.clone() }.checked(&self.before.pack)?;
        details.check_visible(&before.details)?;
        if details == before.details {
            return Ok(());
        }
        if details.contact.is_some() {
            self.before.event.check_open()?;
        }
        self.after.roster.put(Entry { details, ..before.clone() });
        self.record = Some(Record::new(Deed::Player { player: id, did: PlayerDeed::ChangedContact }));
        Ok(())
    }
}
