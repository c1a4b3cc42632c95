//! What a download does before it opens the data of an earlier one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::Location;
use super::backup::{self, Backup, Occasion, Replaced};
use super::private::{self, Replacement, bundled};

/// Holds the [`release`] that last opened the database.
const MARK: &str = "opened-by";

/// Backs up data that another release has left, and moves it to the download's PostgreSQL if that is newer.
/// Each step is whole or not done, so after a crash it begins again.
pub async fn prepare(data_dir: &Path) -> anyhow::Result<()> {
    // Beginning one completes any that a crash has cut short.
    drop(Replacement::begin(data_dir)?);
    bundled::keep(data_dir)?;
    if private::exists(data_dir) {
        let must_move: bool = bundled::is_newer_than_cluster(data_dir)?;
        if must_move || fs::read_to_string(data_dir.join(MARK)).ok() != Some(release()?) {
            let path: PathBuf = backup::safety_copy(data_dir, Occasion::Upgrade)?;
            let made = backup::back_up(Location::Private(data_dir.to_owned()), &path).await;
            made.context("nothing was changed, since your events could not be backed up first")?;
            if must_move {
                move_to_new_postgresql(data_dir, &path).await?;
            }
        }
    }
    mark_as_current(data_dir)
}

/// Says that the data needs no backup before this release opens it.
pub fn mark_as_current(data_dir: &Path) -> anyhow::Result<()> {
    let mark: PathBuf = data_dir.join(MARK);
    fs::write(&mark, release()?).with_context(|| format!("cannot write {}", mark.display()))
}

/// Whether a database that is not worth moving, such as the demo's, should be made again.
pub fn has_older_postgresql(data_dir: &Path) -> bool {
    private::exists(data_dir) && bundled::is_newer_than_cluster(data_dir).unwrap_or(false)
}

async fn move_to_new_postgresql(data_dir: &Path, backup: &Path) -> anyhow::Result<()> {
    let (location, backup) = (Location::Private(data_dir.to_owned()), Backup::open(File::open(backup)?)?);
    if let Replaced::BackedUp(second_copy) = backup::restore(location, data_dir, backup, Vec::new()).await? {
        fs::remove_file(second_copy)?;
    }
    bundled::forget_older(data_dir)
}

/// Builds between two releases share a version, so the tables' version is part of it.
fn release() -> anyhow::Result<String> {
    Ok(format!("{} {}", env!("CARGO_PKG_VERSION"), backup::latest_migration()?))
}
