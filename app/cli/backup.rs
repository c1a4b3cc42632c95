//! `adjutant backup` and `adjutant restore`.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, bail};

use super::Storage;
use crate::actions::archives;
use crate::database::backup::{self, Backup, ErasuresDue, Replaced};
use crate::server;
use crate::startup::Opened;

pub(super) async fn back_up(storage: &Storage, path: &Path) -> anyhow::Result<()> {
    settle_erasures(storage).await?;
    unless_stopped(backup::back_up(storage.location()?, path)).await?;
    eprintln!(
        "The backup is in {}. It holds every account and private link, so keep it safe.",
        path.display()
    );
    Ok(())
}

pub(super) async fn restore(storage: &Storage, path: &Path) -> anyhow::Result<()> {
    let data_dir = storage.data_dir()?;
    let file = open(path, &data_dir).with_context(|| format!("cannot read {}", path.display()))?;
    let file = Backup::open(file)?;
    let erasures = archives::erasures_noted_in(&data_dir).context("cannot read the data folder")?;
    let replaced: Replaced =
        unless_stopped(backup::restore(storage.location()?, &data_dir, file, erasures)).await?;
    match replaced {
        Replaced::Nothing => {}
        Replaced::BackedUp(path) => eprintln!("What was there before is backed up in {}", path.display()),
        Replaced::SetAside { folder, cause } => {
            eprintln!("What was there before could not be backed up: {cause:#}");
            eprintln!("Its files have been moved to {}", folder.display());
        }
    }
    settle_erasures(storage).await?;
    eprintln!("The backup is restored. You can start Adjutant now.");
    Ok(())
}

/// Opening the database erases whoever a restore has brought back.
async fn settle_erasures(storage: &Storage) -> anyhow::Result<()> {
    // With a database server, a backup needs no data folder.
    let Ok(data_dir) = storage.data_dir() else { return Ok(()) };
    if ErasuresDue::of(&storage.location()?, &data_dir).exists() {
        Opened::at(storage.location()?, Some(data_dir)).await?.database.close().await;
    }
    Ok(())
}

/// A zip is read from its end, so one that comes on standard input is copied first.
fn open(path: &Path, data_dir: &Path) -> io::Result<File> {
    if path != "-" {
        return File::open(path);
    }
    std::fs::create_dir_all(data_dir)?;
    let mut copy = tempfile::tempfile_in(data_dir)?;
    io::copy(&mut io::stdin().lock(), &mut copy)?;
    Ok(copy)
}

/// On Ctrl-C the work is dropped, which deletes its unfinished files and stops its PostgreSQL.
async fn unless_stopped<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let stop = server::stop_signal()?;
    tokio::select! {
        done = work => done,
        () = stop => bail!("stopped before it had finished. Run the command again"),
    }
}
