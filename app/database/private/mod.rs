//! The built-in database: a PostgreSQL server that the program's processes start, share and stop.
//!
//! Two file locks keep them in step, and the system releases both when a process dies. The *turn* is
//! exclusive, and held only while starting or stopping the server. The *users* lock is shared, and held
//! by every process that needs the server: whoever can take it exclusively is the last one out.

pub(super) mod bundled;
mod cluster;
mod layout;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod programs;
mod replacement;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Context;
pub(super) use cluster::Cluster;
pub(super) use layout::Layout;
pub(super) use replacement::Replacement;

use super::advice::{Advice, advise};

const CHECK_INTERVAL: Duration = Duration::from_millis(500);
const LONGEST_RETRY_INTERVAL: Duration = Duration::from_secs(8);

/// The data folder to use when none is given.
pub fn default_data_dir() -> anyhow::Result<PathBuf> {
    platform::system_data_dir()
        .or_else(|| Some(dirs::data_local_dir()?.join("adjutant")))
        .context(advise("this user has no home folder", ". Choose a data folder with --data-dir"))
}

pub(super) fn exists(data_dir: &Path) -> bool {
    let home: PathBuf = data_dir.join(layout::HOME);
    home.join(layout::CLUSTER).exists() || home.join(replacement::INCOMING).exists()
}

/// Stops a server that a killed Adjutant has left running.
pub fn stop_if_unused(data_dir: &Path) -> anyhow::Result<()> {
    if !exists(data_dir) {
        return Ok(());
    }
    match Replacement::begin(data_dir)? {
        Some(_sole_use) => Cluster::open(Layout::create(data_dir)?)?.stop(),
        None => Ok(()),
    }
}

/// This process's share in the server, which is kept running until the last share is dropped.
pub(super) struct PrivateServer {
    cluster: Arc<Cluster>,
    users: File,
    supervisor: Option<(Sender<()>, JoinHandle<()>)>,
}

impl PrivateServer {
    /// Creates the cluster if there is none, and starts its server unless it is running. Blocks.
    pub(super) fn join(data_dir: &Path) -> anyhow::Result<Self> {
        let layout = Layout::create(data_dir)?;
        // Declared before the turn so that on an error it is dropped after it: dropping takes a turn too.
        let mut server;
        let _turn = Turn::take(&layout)?;
        let users = layout::open(&layout.users_lock())?;
        users.lock_shared().with_context(no_locks)?;
        replacement::complete_swap(layout.home())?;
        server = Self { cluster: Arc::new(Cluster::open(layout)?), users, supervisor: None };
        server.cluster.ensure_running()?;

        let (stop, stopped) = mpsc::channel();
        let cluster = Arc::clone(&server.cluster);
        let supervisor = thread::Builder::new().name("supervisor".into());
        server.supervisor = Some((stop, supervisor.spawn(move || supervise(&cluster, &stopped))?));
        Ok(server)
    }

    pub(super) fn url(&self) -> String {
        self.cluster.url()
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.cluster.layout().home().to_owned()
    }

    fn leave(&self) -> anyhow::Result<()> {
        let _turn = Turn::take(self.cluster.layout())?;
        self.users.unlock()?;
        match self.users.try_lock() {
            Ok(()) => {
                self.users.unlock()?;
                self.cluster.stop()
            }
            Err(TryLockError::WouldBlock) => Ok(()),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

impl Drop for PrivateServer {
    fn drop(&mut self) {
        if let Some((stop, supervisor)) = self.supervisor.take() {
            drop(stop);
            // Had it panicked, that would have been reported already.
            let _ = supervisor.join();
        }
        if let Err(error) = self.leave() {
            tracing::error!("could not stop PostgreSQL: {error:#}");
        }
    }
}

/// Restarts the server whenever it has died, until the other end of `stopped` is dropped.
fn supervise(cluster: &Cluster, stopped: &Receiver<()>) {
    let mut pause = CHECK_INTERVAL;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        if cluster.is_alive() {
            pause = CHECK_INTERVAL;
            continue;
        }
        tracing::warn!("PostgreSQL has stopped; starting it again");
        if let Err(error) = Turn::take(cluster.layout()).and_then(|_turn| cluster.ensure_running()) {
            tracing::error!("{error:#}");
            pause = (pause * 2).min(LONGEST_RETRY_INTERVAL);
        }
    }
}

fn no_locks() -> Advice {
    advise(
        "cannot lock a file in the data folder, which must be on a local disk",
        ". Choose one with --data-dir",
    )
}

/// The sole right to start or stop the server.
struct Turn(File);

impl Turn {
    fn take(layout: &Layout) -> anyhow::Result<Self> {
        let file = layout::open(&layout.turn_lock())?;
        file.lock().with_context(no_locks)?;
        Ok(Self(file))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        // Closing the file releases it too, but on Windows not always at once.
        let _ = self.0.unlock();
    }
}
