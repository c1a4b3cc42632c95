//! What shapes later draws: the hall's tables, and arrangements for particular players.

use super::Change;
use crate::history::{Deed, EventDeed, Record};
use crate::ids::ArrangementId;
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::arrangement::{Arrangement, MOST_ARRANGEMENTS};
use crate::tournament::stages::Stage;
use crate::tournament::table::{self, Table};
use crate::words::with_commas;

impl Change<'_> {
    pub fn arrange(&mut self, arrangement: Arrangement) -> Result<ArrangementId> {
        self.before.event.check_open()?;
        self.before.check_can_arrange(&arrangement)?;
        let id: ArrangementId = ArrangementId(self.ids.take());
        self.after.arrangements.push((id, arrangement));
        self.after.arrangements.sort_by_key(|(_, one)| one.round().unwrap_or(u32::MAX));
        self.record = Some(Record::new(Deed::Arranged(arrangement)));
        Ok(id)
    }

    pub fn cancel_arrangement(&mut self, id: ArrangementId) -> Result<()> {
        self.before.event.check_open()?;
        let Some(index) = self.after.arrangements.iter().position(|(own, _)| *own == id) else {
            return Err(Refusal::not_found("That arrangement has already been cancelled."));
        };
        let (_, cancelled) = self.after.arrangements.remove(index);
        if let Some(round) = self.before.rounds.last().and_then(|latest| cancelled.taken_out_of(latest)) {
            if !round.published {
                self.tell(format!(
                    "The draft of round {} no longer holds to it. Draw it again.",
                    round.number
                ));
            }
            self.put_round(round);
        }
        self.record = Some(Record::new(Deed::Cancelled(cancelled)));
        Ok(())
    }

    /// Returns the table as it is saved.
    pub fn set_table(&mut self, number: u32, table: Table) -> Result<Table> {
        table::check_number(number)?;
        self.before.event.check_open()?;
        let (before, table): (Table, Table) = (self.before.table(number), table.checked()?);
        if table == before {
            return Ok(table);
        }
        if table.closed
            && !before.closed
            && let Some(arranged) = self.before.game_arranged_at(|table| table == number)
        {
            return Err(Refusal::conflict(format!(
                "It is arranged that {arranged}. Cancel that to close the table."
            )));
        }
        self.after.put_table(number, table.clone());
        let mut record: Record = Record::new(EventDeed::ChangedTable(number));
        record.compare(&before, &table);
        self.record = Some(record);
        Ok(table)
    }
}

impl Tournament {
    /// A table is kept only if there is something to say about it.
    pub fn put_table(&mut self, number: u32, table: Table) {
        if table == Table::default() {
            self.tables.remove(&number);
        } else {
            self.tables.insert(number, table);
        }
    }

    /// In words, a coming game that is arranged for a table which `is_going`.
    pub(super) fn game_arranged_at(&self, is_going: impl Fn(u32) -> bool) -> Option<String> {
        for (_, arrangement) in self.pending_arrangements() {
            if let Arrangement::Game { table: Some(table), .. } = *arrangement
                && is_going(table)
            {
                return Some(arrangement.in_words(&self.roster));
            }
        }
        None
    }

    fn check_can_arrange(&self, arrangement: &Arrangement) -> Result<()> {
        for player in arrangement.players() {
            match arrangement {
                Arrangement::Apart { .. } => self.roster.named(player)?,
                _ => self.roster.with_place(player)?,
            };
        }
        if let Some(round) = arrangement.round() {
            text::check_range("round", round, 1..=self.planned_rounds())?;
            let stage: Stage = self.stage_of(round);
            if !stage.format.is_swiss() {
                return Err(Refusal::invalid(format!(
                    "Round {round} is in {}, whose games follow from its seeds. Edit its draft instead.",
                    self.event.settings.stage_phrase(stage.number)
                )));
            }
            if round < self.coming_round() {
                return Err(Refusal::conflict(format!(
                    "Round {round} is already published. Repair it from its own page."
                )));
            }
        }
        arrangement.check(&self.roster, self.arrangements.iter().map(|(_, earlier)| earlier))?;
        if let Arrangement::Game { table: Some(table), .. } = *arrangement {
            if self.table(table).closed {
                return Err(Refusal::invalid(format!(
                    "Table {table} is closed. Choose another, or open it first."
                )));
            }
            if let Some(count) = self.event.settings.pairing.tables.filter(|count| *count < table) {
                return Err(Refusal::invalid(format!(
                    "There is no table {table}: the hall has {count}. Choose one of them."
                )));
            }
        }
        if self.arrangements.len() >= MOST_ARRANGEMENTS {
            return Err(Refusal::invalid(format!(
                "An event takes {} arrangements at most. Cancel some first.",
                with_commas(MOST_ARRANGEMENTS)
            )));
        }
        Ok(())
    }
}
