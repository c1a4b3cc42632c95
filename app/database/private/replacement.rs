//! Making a new cluster beside the present one, and putting it in that one's place.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::cluster::STAGING_PREFIX;
use super::{Cluster, Layout, Turn, layout, no_locks};
use crate::disk::write_private;

/// What makes up a database in its home. Only Windows has a password.
const PARTS: [&str; 3] = [layout::CLUSTER, "password", "server.log"];

/// A new cluster's home gets this name once it is whole. From then on it is the database.
pub const INCOMING: &str = "incoming";
/// A file in there, which names the folder for the old cluster if that is to be kept.
const KEEP_IN: &str = "keep-in";

/// The sole use of a data folder's database. Any Adjutant that starts meanwhile waits.
pub struct Replacement {
    data_dir: PathBuf,
    home: PathBuf,
    _users: File,
    _turn: Turn,
}

/// A server that stops when this is dropped.
pub struct Running(Cluster);

impl Replacement {
    /// `None` while another process is using the database.
    pub fn begin(data_dir: &Path) -> anyhow::Result<Option<Self>> {
        let layout = Layout::create(data_dir)?;
        let turn = Turn::take(&layout)?;
        let users = layout::open(&layout.users_lock())?;
        match users.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error).with_context(no_locks),
        }
        let home = layout.home().to_owned();
        complete_swap(&home)?;
        Ok(Some(Self { data_dir: data_dir.to_owned(), home, _users: users, _turn: turn }))
    }

    pub fn start_old(&self) -> anyhow::Result<Running> {
        Running::start(&self.data_dir)
    }

    pub fn start_new(&self) -> anyhow::Result<Running> {
        self.clear_workshop()?;
        Running::start(&self.workshop())
    }

    /// A place for the old cluster.
    pub fn unused_name(&self, moment: &str) -> PathBuf {
        self.home.join(format!("replaced-{moment}"))
    }

    /// The old cluster is deleted, unless it has a folder to be kept in.
    pub fn finish(self, new: Running, keep_in: Option<&Path>) -> anyhow::Result<()> {
        new.0.stop()?;
        let ready: &Path = new.0.layout().home();
        let name_of_keep: &OsStr = keep_in.and_then(Path::file_name).unwrap_or_default();
        let committed = write_private(&ready.join(KEEP_IN), name_of_keep.as_encoded_bytes())
            .and_then(|()| fs::rename(ready, self.home.join(INCOMING)));
        committed.with_context(|| layout::cannot_write(&self.home))?;
        complete_swap(&self.home)
    }

    /// The new cluster's own data folder.
    fn workshop(&self) -> PathBuf {
        self.home.join("restoring")
    }

    /// A restore that was killed leaves its server running there.
    fn clear_workshop(&self) -> anyhow::Result<()> {
        let workshop = self.workshop();
        if super::exists(&workshop) {
            Cluster::open(Layout::create(&workshop)?)?.stop()?;
        }
        if workshop.exists() {
            fs::remove_dir_all(&workshop).with_context(|| layout::cannot_write(&workshop))?;
        }
        Ok(())
    }
}

/// Puts a cluster that is waiting in the place of the old one. The caller holds the turn. If this is cut short
/// at any point, the next call goes on from there.
pub fn complete_swap(home: &Path) -> anyhow::Result<()> {
    let incoming: PathBuf = home.join(INCOMING);
    if !incoming.exists() {
        return Ok(());
    }
    let swap = || -> io::Result<()> {
        let keep_in: String = fs::read_to_string(incoming.join(KEEP_IN))?;
        let aside: PathBuf = if keep_in.is_empty() { incoming.join("old") } else { home.join(keep_in) };
        fs::create_dir_all(&aside)?;
        for part in PARTS.iter().filter(|part| incoming.join(part).exists()) {
            if home.join(part).exists() {
                fs::rename(home.join(part), aside.join(part))?;
            }
            fs::rename(incoming.join(part), home.join(part))?;
        }
        #[cfg(unix)]
        File::open(home)?.sync_all()?;
        // Under this name, whatever cannot be deleted now is swept away at a later start.
        let rubbish: PathBuf =
            home.join(format!("{STAGING_PREFIX}{:x}", getrandom::u64().unwrap_or_default()));
        fs::rename(&incoming, &rubbish)?;
        fs::remove_dir_all(rubbish).ok();
        Ok(())
    };
    swap().with_context(|| layout::cannot_write(home))
}

impl Drop for Replacement {
    fn drop(&mut self) {
        if let Err(error) = self.clear_workshop() {
            tracing::warn!("{error:#}");
        }
    }
}

impl Running {
    fn start(data_dir: &Path) -> anyhow::Result<Self> {
        let running = Self(Cluster::open(Layout::create(data_dir)?)?);
        running.0.ensure_running()?;
        Ok(running)
    }

    pub fn url(&self) -> String {
        self.0.url()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Err(error) = self.0.stop() {
            tracing::error!("could not stop PostgreSQL: {error:#}");
        }
    }
}
