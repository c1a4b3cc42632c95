//! Opening the database, after an upgrade or a restore if one is due.

use std::path::Path;

use anyhow::Context;

use crate::actions::{App, archives, erasure, linking, random_token};
use crate::computer::Computer;
use crate::database::backup::{self, Backup, Replaced, Restored};
use crate::database::{self, Database, Location, upgrade};

pub struct Opened {
    pub database: Database,
    pub app: App,
}

impl Opened {
    pub async fn at(data_dir: &Path) -> anyhow::Result<Self> {
        let database: Database = Database::open(Location::Private(data_dir.to_owned())).await?;
        let app: App = App::new(database.pool()).await?.with_data_dir(Some(data_dir.to_owned()));
        linking::catch_up(&app).await?;
        Ok(Self { database, app })
    }
}

/// If a restore fails, what was there is opened again.
pub async fn open(computer: &Computer, to_restore: Option<Backup>) -> anyhow::Result<Opened> {
    let (data_dir, opening): (&Path, String) = (computer.data_dir(), random_token()?);
    computer.update(|state| state.opening = opening);
    if let Some(backup) = to_restore {
        let restored: anyhow::Result<Restored> = restore(data_dir, backup).await;
        let news: Result<String, String> =
            restored.as_ref().map(describe).map_err(database::without_commands);
        computer.update(|state| state.restored = Some(news));
        if let Err(error) = computer.leave_earlier_backups() {
            tracing::warn!("{error}");
        }
    }
    upgrade::prepare(data_dir).await?;
    let opened: Opened = Opened::at(data_dir).await?;
    let erase = async |marks: &[Vec<u8>]| Ok(erasure::repeat(&opened.app, marks).await?);
    backup::settle_erasures(data_dir, erase)
        .await
        .context("the backup has players who have since been erased")?;
    Ok(opened)
}

async fn restore(data_dir: &Path, backup: Backup) -> anyhow::Result<Restored> {
    let erasures: Vec<Vec<u8>> =
        archives::erasures_noted_in(data_dir).context("cannot read the data folder")?;
    let restored: Restored =
        backup::restore(Location::Private(data_dir.to_owned()), data_dir, backup, erasures).await?;
    upgrade::mark_as_current(data_dir)?;
    Ok(restored)
}

fn describe(restored: &Restored) -> String {
    match &restored.replaced {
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
