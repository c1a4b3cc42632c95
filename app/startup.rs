//! What every command and the launcher do before they use the events.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::actions::{App, erasure, linking};
use crate::database::backup::ErasuresDue;
use crate::database::{Database, Location};

/// A database in which no work is left over from a migration or a restore.
pub struct Opened {
    pub database: Database,
    pub app: App,
}

impl Opened {
    pub async fn at(location: Location, data_dir: Option<PathBuf>) -> anyhow::Result<Self> {
        let due: Option<ErasuresDue> = data_dir.as_deref().map(|folder| ErasuresDue::of(&location, folder));
        let database: Database = Database::open(location).await?;
        match start(&database, data_dir, due).await {
            Ok(app) => Ok(Self { database, app }),
            Err(error) => {
                database.close().await;
                Err(error)
            }
        }
    }

    pub async fn built_in(data_dir: &Path) -> anyhow::Result<Self> {
        Self::at(Location::Private(data_dir.to_owned()), Some(data_dir.to_owned())).await
    }
}

async fn start(
    database: &Database,
    data_dir: Option<PathBuf>,
    due: Option<ErasuresDue>,
) -> anyhow::Result<App> {
    let app: App = App::new(database.pool()).await?.with_data_dir(data_dir);
    linking::catch_up(&app).await?;
    if let Some(due) = due.filter(ErasuresDue::exists) {
        erase_again(&app, &due).await.context(
            "the restored backup has players who have since been erased, and they could not be erased again. \
             Try again, or restore another backup",
        )?;
    }
    Ok(app)
}

async fn erase_again(app: &App, due: &ErasuresDue) -> anyhow::Result<()> {
    let marks: Vec<Vec<u8>> = due.read()?;
    erasure::repeat(app, &marks).await?;
    Ok(due.clear()?)
}
