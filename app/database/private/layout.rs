//! What the built-in database keeps in the data folder, and where.

use std::fs::{File, OpenOptions};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::platform;
use crate::database::advice::{Advice, advise};

pub const HOME: &str = "postgres";
pub const CLUSTER: &str = "cluster";

/// The folder [`HOME`] in a data folder.
pub struct Layout {
    home: PathBuf,
}

impl Layout {
    /// Makes the folder, and those above it, if they are missing.
    pub fn create(data_dir: &Path) -> anyhow::Result<Self> {
        let home = std::path::absolute(data_dir.join(HOME))
            .and_then(|home| platform::create_home(&home))
            .with_context(|| cannot_write(data_dir))?;
        Ok(Self { home })
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// PostgreSQL's own data directory. It exists only once it is complete.
    pub fn cluster(&self) -> PathBuf {
        self.home.join(CLUSTER)
    }

    /// Where copies of the PostgreSQL that came with a download are kept, with a folder for each major version.
    pub fn kept_programs(&self) -> PathBuf {
        self.home.join("programs")
    }

    pub fn pid_file(&self) -> PathBuf {
        self.cluster().join("postmaster.pid")
    }

    pub fn log(&self) -> PathBuf {
        self.home.join("server.log")
    }

    pub fn turn_lock(&self) -> PathBuf {
        self.home.join("turn.lock")
    }

    pub fn users_lock(&self) -> PathBuf {
        self.home.join("users.lock")
    }
}

/// Opens a file for locking or appending to, making it, for this user alone, if it is missing.
pub fn open(path: &Path) -> anyhow::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true).create(true).open(path).with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> Advice {
    let cause: String =
        format!("cannot write to {}. Run Adjutant as the user who owns the data folder", path.display());
    advise(cause, ", or choose another folder with --data-dir")
}
