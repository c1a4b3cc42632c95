//! Players and results, in from a table.
//!
//! A preview does all that an import does except commit, so the two cannot disagree.

mod games;
mod merging;
mod people;
mod players;
mod round;

use std::fmt::Display;
use std::sync::Arc;

pub use games::{Strangers, import_games};
pub use players::{PlayerChange, import_players};
pub use round::GameChange;
use serde::Serialize;

use super::access::Staff;
use super::off_thread;
use crate::error::{Error, Result};
use crate::files::table::{self, Column, Table};
use crate::model::history::Record;
use crate::model::player::Player;

/// A file that holds a table.
#[derive(Clone)]
pub struct File {
    pub bytes: Arc<[u8]>,
    table: Arc<Table>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Saving {
    Never,
    UnlessWarned,
    Always,
}

/// What an import did, or would do.
pub struct Imported<T> {
    pub rows: Vec<(Effect, T)>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Added,
    Updated,
    Unchanged,
}

pub async fn open(_: &Staff, bytes: Vec<u8>) -> Result<File> {
    off_thread(move || Ok(File { table: Arc::new(table::read(&bytes)?), bytes: bytes.into() })).await
}

impl File {
    /// Its columns, as one of the readers sees them.
    pub async fn columns(&self, reader: fn(&Table) -> Vec<Column>) -> Result<Vec<Column>> {
        let table = Arc::clone(&self.table);
        off_thread(move || Ok(reader(&table))).await
    }
}

impl Saving {
    /// Whether an import with these warnings is saved.
    pub fn allows(self, warnings: &[String]) -> bool {
        self == Self::Always || (self == Self::UnlessWarned && warnings.is_empty())
    }
}

impl<T> Imported<T> {
    pub fn count(&self, effect: Effect) -> usize {
        self.rows.iter().filter(|(other, _)| *other == effect).count()
    }

    fn is_to_be_saved(&self, saving: Saving) -> bool {
        saving.allows(&self.warnings) && self.count(Effect::Unchanged) < self.rows.len()
    }

    fn record(&self, subject: &str, new_players: &[Player]) -> Record {
        let (added, updated) = (self.count(Effect::Added), self.count(Effect::Updated));
        Record::new(format!("Imported {subject}: {added} added, {updated} updated"))
            .listing("new players", new_players)
    }
}

fn in_row(row: usize, fault: impl Display) -> Error {
    Error::invalid(format!("Row {row}: {fault}"))
}
