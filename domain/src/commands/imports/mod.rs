//! Players and results in bulk, from the rows of a file. They go through the same rules as a form's.

mod match_rows;
mod matches;
mod results;
mod roster;
mod round;
mod ruling;
mod staging;
mod teams;

pub use results::{GameChange, Placement, ResultRow, Staging};
pub use roster::{PlayerChange, RosterRow};
pub use ruling::State;
use serde::Serialize;
pub use teams::{Captaincy, TeamCell};

use crate::history::{EventDeed, Imports, Record, Subject};
use crate::ids::EntryId;
use crate::refusal::Refusal;

/// What an import does, row by row.
pub struct Applied<T> {
    pub rows: Vec<(Effect, T)>,
    /// About the whole of it.
    pub warnings: Vec<String>,
    /// About one row each, with its number.
    pub remarks: Vec<(usize, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Added,
    Updated,
    Unchanged,
}

impl<T> Applied<T> {
    fn new() -> Self {
        Self { rows: Vec::new(), warnings: Vec::new(), remarks: Vec::new() }
    }

    pub fn count(&self, effect: Effect) -> usize {
        self.rows.iter().filter(|(other, _)| *other == effect).count()
    }

    /// `None` if every row leaves things as they are.
    fn record(&self, what: Imports, new_players: &[EntryId]) -> Option<Record> {
        let (added, updated) = (self.count(Effect::Added), self.count(Effect::Updated));
        if added + updated == 0 {
            return None;
        }
        let mut record: Record = Record::new(EventDeed::Imported { what, added, updated });
        record.note_players(Subject::NewPlayers, new_players);
        Some(record)
    }
}

fn placed_differently(round: u32, name: &str) -> Refusal {
    Refusal::invalid(format!(
        "Round {round} already has {name} placed differently. Correct the row, or repair or delete the round first."
    ))
}

fn table_taken(round: u32, table: u32) -> Refusal {
    Refusal::invalid(format!("Table {table} already has a game in round {round}. Change or clear it."))
}
