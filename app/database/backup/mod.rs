//! Backups of the whole database, and restoring one. Neither needs any of PostgreSQL's client programs.

mod catalogue;
mod erasures_due;
mod file;
mod load;
mod scripts;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chrono::Utc;
pub use erasures_due::ErasuresDue;
pub use file::Backup;
use load::Legacy;
use tokio_postgres::Client;

use super::address::Address;
use super::advice::advise;
use super::private::{self, Replacement};
use super::{Location, Reached, sharing};

const NOT_RESTORED: &str = "nothing was restored";

/// What has become of the data that was there.
pub enum Replaced {
    Nothing,
    BackedUp(PathBuf),
    /// The built-in database could not be read, so its folder was moved here.
    SetAside {
        folder: PathBuf,
        cause: anyhow::Error,
    },
}

/// What Adjutant was about to do when it made a backup unasked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Restore,
    Upgrade,
}

impl Occasion {
    /// How the file's name begins.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Restore => "before-restore-",
            Self::Upgrade => "before-upgrade-",
        }
    }
}

/// Changes nothing in the database, and so works whichever version of Adjutant is serving from it.
pub async fn back_up(location: Location, path: &Path) -> anyhow::Result<()> {
    if let Location::Private(data_dir) = &location {
        let folder = data_dir.display();
        ensure!(
            private::exists(data_dir),
            advise(format!("there is no database in {folder}"), ". Check --data-dir")
        );
    }
    let reached = Reached::at(location).await?;
    let client = reached.address.connect_plainly().await?;
    sharing::join_plainly(&client).await?;
    file::write(&client, path).await
}

/// Restores all of it or nothing. `erasures` are any that are known from outside the database. Those that the
/// backup does not know are left as [`ErasuresDue`].
pub async fn restore(
    location: Location,
    data_dir: &Path,
    mut backup: Backup,
    erasures: Vec<Vec<u8>>,
) -> anyhow::Result<Replaced> {
    let mut legacy = Legacy { erasures, ..Legacy::default() };
    let due: ErasuresDue = ErasuresDue::of(&location, data_dir);
    if let Location::Private(_) = location {
        return restore_built_in(data_dir, backup, legacy, &due).await;
    }
    let client = Reached::at(location).await?.address.connect_plainly().await?;
    sharing::shut_others_out(&client).await?;
    let replaced = keep(&client, data_dir, &mut legacy).await.context(NOT_RESTORED)?;
    load::load(&client, &mut backup, legacy, &due).await.context(NOT_RESTORED)?;
    Ok(replaced)
}

/// Loads a new cluster, so it does not matter if the old one is damaged or its PostgreSQL has gone.
async fn restore_built_in(
    data_dir: &Path,
    mut backup: Backup,
    mut legacy: Legacy,
    due: &ErasuresDue,
) -> anyhow::Result<Replaced> {
    let replacement = Replacement::begin(data_dir)?.context(sharing::STILL_IN_USE)?;
    let replaced = match keep_built_in(&replacement, data_dir, &mut legacy).await {
        Ok(replaced) => replaced,
        Err(cause) => Replaced::SetAside { folder: replacement.unused_name(&moment()), cause },
    };
    let new = replacement.start_new().context(NOT_RESTORED)?;
    let client = Address::parse(&new.url())?.connect_plainly().await?;
    load::load(&client, &mut backup, legacy, due).await.context(NOT_RESTORED)?;
    drop(client);
    let keep_as =
        if let Replaced::SetAside { folder, .. } = &replaced { Some(folder.as_path()) } else { None };
    replacement.finish(new, keep_as)?;
    Ok(replaced)
}

async fn keep_built_in(
    replacement: &Replacement,
    data_dir: &Path,
    legacy: &mut Legacy,
) -> anyhow::Result<Replaced> {
    if !private::exists(data_dir) {
        return Ok(Replaced::Nothing);
    }
    let old = replacement.start_old()?;
    keep(&Address::parse(&old.url())?.connect_plainly().await?, data_dir, legacy).await
}

/// Backs up what is about to be replaced, and adds to `legacy`.
async fn keep(client: &Client, data_dir: &Path, legacy: &mut Legacy) -> anyhow::Result<Replaced> {
    legacy.erasures.extend(catalogue::erasures(client).await?);
    let applied = catalogue::applied(client).await?;
    if applied.is_empty() {
        return Ok(Replaced::Nothing);
    }
    legacy.sequences = catalogue::sequences(client, &applied).await?;
    let path: PathBuf = safety_copy(data_dir, Occasion::Restore)?;
    file::write(client, &path).await?;
    Ok(Replaced::BackedUp(path))
}

/// Where the backups are that Adjutant makes unasked.
pub fn safety_copies(data_dir: &Path) -> PathBuf {
    data_dir.join("backups")
}

/// A place for the next of those.
pub(super) fn safety_copy(data_dir: &Path, occasion: Occasion) -> anyhow::Result<PathBuf> {
    let folder: PathBuf = safety_copies(data_dir);
    fs::create_dir_all(&folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    Ok(folder.join(format!("{}{}.zip", occasion.prefix(), moment())))
}

pub(super) fn latest_migration() -> anyhow::Result<String> {
    Ok(scripts::all()?.pop().map(|script| script.version).unwrap_or_default())
}

/// Exact enough for two restores never to share it.
fn moment() -> String {
    Utc::now().format("%Y-%m-%d-%H%M%S%.3fZ").to_string()
}
