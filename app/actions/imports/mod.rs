//! Players and results, in from a file.
//!
//! A preview is the same command as the import, with its changes dropped, so the two cannot disagree.

mod choices;
mod games;
mod matching;
mod merging;
mod people;
mod players;
mod roster_rows;

use std::fmt::Debug;
use std::sync::Arc;

use adjutant_domain::commands::imports::{Applied, Effect};
use adjutant_domain::text;
pub use choices::{ArmyPart, Choices, Meanings};
pub use games::import_games;
pub use players::{RosterQuestions, import_players, roster_questions};
use sha2::{Digest, Sha256};

use super::access::Staff;
use super::lock::{Command, Lock};
use super::off_thread;
use super::spreadsheets::{self, Loaded};
use crate::error::Result;
use crate::files::spreadsheet::{Outline, Spreadsheet, abridged};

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
pub struct Import<T> {
    pub rows: Vec<(Effect, T)>,
    pub warnings: Vec<String>,
    /// Stands for what it does to the event.
    pub fingerprint: String,
    /// False for a preview.
    pub is_done: bool,
}

pub async fn open(_: &Staff, bytes: Vec<u8>) -> Result<File> {
    let bytes: Arc<[u8]> = bytes.into();
    Ok(File { loaded: Arc::new(spreadsheets::read(Arc::clone(&bytes)).await?), bytes })
}

impl File {
    /// Its layout, as one of the readers sees it.
    pub async fn outline(
        &self,
        reader: impl FnOnce(&Spreadsheet, Option<usize>) -> Outline + Send + 'static,
        heading_row: Option<usize>,
    ) -> Result<Outline> {
        let loaded = Arc::clone(&self.loaded);
        off_thread(move || Ok(reader(&loaded.spreadsheet, heading_row))).await
    }
}

impl<T> Import<T> {
    pub fn count(&self, effect: Effect) -> usize {
        self.rows.iter().filter(|(other, _)| *other == effect).count()
    }
}

/// Carries out an import's command, and saves it if `saving` allows. `notes` are about how the file was read.
async fn carry_out<T: Debug + Send + 'static>(
    mut lock: Lock,
    notes: Vec<String>,
    saving: Saving,
    command: impl Command<Applied<T>> + Send + 'static,
) -> Result<Import<T>> {
    let (Applied { rows, mut warnings, mut remarks }, changes) = lock.decide_off_thread(command).await?;
    remarks.sort_by_key(|(row, _)| *row);
    warnings.extend(remarks.iter().map(|(row, remark)| format!("Row {row}: {remark}")));

    let changed: Vec<&(Effect, T)> = rows.iter().filter(|(effect, _)| *effect != Effect::Unchanged).collect();
    let fingerprint: String = text::hex(&Sha256::digest(format!("{changed:?}{warnings:?}")));
    let warnings: Vec<String> = [abridged(warnings), notes].concat();
    let is_done: bool = match saving {
        Saving::Never => false,
        Saving::IfItOnlyAdds => {
            warnings.is_empty() && changed.iter().all(|(effect, _)| *effect == Effect::Added)
        }
        Saving::IfAsPreviewed(seen) => seen == fingerprint,
        Saving::Always => true,
    };
    if is_done {
        lock.save(changes).await?;
        lock.commit().await?;
    }
    Ok(Import { rows, warnings, fingerprint, is_done })
}
