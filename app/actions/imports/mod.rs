//! Players and results, in from a table.
//!
//! A preview does all that an import does except commit, so the two cannot disagree.

mod choices;
mod games;
mod matching;
mod merging;
mod people;
mod players;
mod roster_plan;
mod round;
mod ruling;

use std::fmt::{Debug, Display};
use std::sync::Arc;

pub use choices::{ArmyPart, Choices, Meanings};
pub use games::import_games;
pub use players::{RosterQuestions, import_players, roster_questions};
pub use roster_plan::PlayerChange;
pub use round::GameChange;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::access::Staff;
use super::off_thread;
use super::spreadsheets::{self, Loaded};
use crate::error::{Error, Result};
use crate::files::spreadsheet::{Outline, Spreadsheet, abridged};
use crate::model::history::Record;
use crate::model::player::Player;
use crate::model::text;

/// A file that holds a table.
#[derive(Clone)]
pub struct File {
    pub bytes: Arc<[u8]>,
    pub loaded: Arc<Loaded>,
}

pub enum Saving {
    Never,
    /// If it raises no warning, and changes nothing that is already there.
    IfItOnlyAdds,
    /// If it still does what the preview with this fingerprint showed.
    IfAsPreviewed(String),
    Always,
}

/// What an import did, or would do.
pub struct Imported<T> {
    pub rows: Vec<(Effect, T)>,
    pub warnings: Vec<String>,
    /// Stands for what it does to the event.
    pub fingerprint: String,
    /// False for a preview.
    pub is_done: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Added,
    Updated,
    Unchanged,
}

pub async fn open(_: &Staff, bytes: Vec<u8>) -> Result<File> {
    let bytes: Arc<[u8]> = bytes.into();
    Ok(File { loaded: Arc::new(spreadsheets::read(Arc::clone(&bytes)).await?), bytes })
}

impl File {
    /// Its layout, as one of the readers sees it.
    pub async fn outline(
        &self,
        reader: fn(&Spreadsheet, Option<usize>) -> Outline,
        heading_row: Option<usize>,
    ) -> Result<Outline> {
        let loaded = Arc::clone(&self.loaded);
        off_thread(move || Ok(reader(&loaded.spreadsheet, heading_row))).await
    }
}

impl<T: Debug> Imported<T> {
    /// `consequences` are the warnings about the event, and `notes` those about how the file was read.
    fn new(rows: Vec<(Effect, T)>, consequences: Vec<String>, notes: Vec<String>, saving: &Saving) -> Self {
        let changed: Vec<&(Effect, T)> =
            rows.iter().filter(|(effect, _)| *effect != Effect::Unchanged).collect();
        let fingerprint = text::hex(&Sha256::digest(format!("{changed:?}{consequences:?}")));
        let warnings = [abridged(consequences), notes].concat();
        let is_done = match saving {
            Saving::Never => false,
            Saving::IfItOnlyAdds => {
                warnings.is_empty() && changed.iter().all(|(effect, _)| *effect == Effect::Added)
            }
            Saving::IfAsPreviewed(seen) => *seen == fingerprint,
            Saving::Always => true,
        };
        Self { rows, warnings, fingerprint, is_done }
    }
}

impl<T> Imported<T> {
    pub fn count(&self, effect: Effect) -> usize {
        self.rows.iter().filter(|(other, _)| *other == effect).count()
    }

    fn is_to_be_saved(&self) -> bool {
        self.is_done && self.count(Effect::Unchanged) < self.rows.len()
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
