//! Opening the database, after an upgrade or a restore if one is due.

use std::path::Path;

use anyhow::Context;

use crate::actions::{archives, random_token};
use crate::computer::Computer;
use crate::database::backup::{self, Backup, Replaced};
use crate::database::{self, Location, upgrade};
use crate::startup::Opened;

/// If a restore fails, what was there is opened again.
pub async fn open(computer: &Computer, to_restore: Option<Backup>) -> anyhow::Result<Opened> {
    let (data_dir, opening): (&Path, String) = (computer.data_dir(), random_token()?);
    computer.update(|state| state.opening = opening);
    if let Some(backup) = to_restore {
        let restored: anyhow::Result<Replaced> = restore(data_dir, backup).await;
        let news: Result<String, String> =
            restored.as_ref().map(describe).map_err(database::without_commands);
        computer.update(|state| state.restored = Some(news));
        if let Err(error) = computer.leave_earlier_backups() {
            tracing::warn!("{error}");
        }
    }
    upgrade::prepare(data_dir).await?;
    Opened::built_in(data_dir).await
}

async fn restore(data_dir: &Path, backup: Backup) -> anyhow::Result<Replaced> {
    let erasures: Vec<Vec<u8>> =
        archives::erasures_noted_in(data_dir).context("cannot read the data folder")?;
    let replaced: Replaced =
        backup::restore(Location::Private(data_dir.to_owned()), data_dir, backup, erasures).await?;
    upgrade::mark_as_current(data_dir)?;
    Ok(replaced)
}

fn describe(replaced: &Replaced) -> String {
    match replaced {
        Replaced::Nothing => "The backup is restored.".to_owned(),
        Replaced::BackedUp(_) => {
            "The backup is restored. To undo this, restore the one that was made just before.".to_owned()
        }
        Replaced::SetAside { folder, .. } => {
            format!(
                "The backup is restored. What was here could not be read, and has been moved to {}.",
                folder.display()
            )
        }
    }
}
