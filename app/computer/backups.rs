//! Making a backup to download, and finding and opening one to restore.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use adjutant_domain::text;
use chrono::{DateTime, Local};

use super::{Computer, daily};
use crate::actions::off_thread;
use crate::database::backup;
pub use crate::database::backup::{Backup, Occasion};
use crate::database::{self, Location};
use crate::error::{Error, Result};
use crate::files::archive::Spool;

/// A backup that Adjutant has made by itself.
pub struct Known {
    pub path: PathBuf,
    pub made_at: DateTime<Local>,
    /// `None` for a daily one.
    pub before: Option<Occasion>,
}

/// Somewhere that the daily backup could go.
pub struct Place {
    pub path: PathBuf,
    pub is_drive: bool,
}

impl Computer {
    pub async fn back_up(&self) -> Result<Spool> {
        let cannot = |cause: anyhow::Error| {
            Error::conflict(format!("No backup was made: {}.", database::without_commands(&cause)))
        };
        let file = tempfile::NamedTempFile::new_in(self.data_dir())
            .map_err(|cause| cannot(cause.into()))?
            .into_temp_path();
        backup::back_up(Location::Private(self.data_dir().to_owned()), &file).await.map_err(cannot)?;
        let spool: Spool = self.spool();
        off_thread(move || spool.copy_of(&file).map_err(|cause| cannot(cause.into()))).await
    }

    pub fn spool(&self) -> Spool {
        Spool::new(Some(self.data_dir().to_owned()))
    }

    /// Newest first.
    pub fn known_backups(&self) -> Vec<Known> {
        let folders = [
            Some(backup::safety_copies(self.data_dir())),
            self.state().preferences.daily.map(|daily| daily.folder),
        ];
        let files = folders.iter().flatten().flat_map(|folder| files_in(folder));
        let mut known: Vec<Known> = files.filter_map(Known::at).collect();
        known.sort_by_key(|backup| Reverse(backup.made_at));
        known
    }

    pub async fn open_known(&self, path: &Path) -> Result<Backup> {
        let gone = || Error::conflict("That backup is no longer there. Choose another.");
        let known: Known =
            self.known_backups().into_iter().find(|known| known.path == path).ok_or_else(gone)?;
        off_thread(move || open(File::open(known.path).map_err(|_| gone())?)).await
    }

    pub async fn open_uploaded(&self, mut upload: Spool) -> Result<Backup> {
        let mut copy: File = tempfile::tempfile_in(self.data_dir()).map_err(Error::internal)?;
        off_thread(move || {
            upload.start_reading()?;
            io::copy(&mut upload, &mut copy).map_err(Error::internal)?;
            open(copy)
        })
        .await
    }
}

impl Known {
    fn at(path: PathBuf) -> Option<Self> {
        let name: &str = path.file_name()?.to_str()?.strip_suffix(".zip")?;
        let before: Option<Occasion> = [Occasion::Restore, Occasion::Upgrade]
            .into_iter()
            .find(|occasion| name.starts_with(occasion.prefix()));
        let made_at: DateTime<Local> = fs::metadata(&path).ok()?.modified().ok()?.into();
        (before.is_some() || daily::is_daily(&path)).then_some(Self { path, made_at, before })
    }
}

fn open(file: File) -> Result<Backup> {
    Backup::open(file).map_err(|cause| {
        Error::invalid(format!("{}.", text::capitalised(&database::without_commands(&cause))))
    })
}

/// The sticks and other drives that are plugged in, and then the user's documents.
pub fn places() -> Vec<Place> {
    let drives = drives().into_iter().filter(|path| path.is_dir()).map(|path| Place { path, is_drive: true });
    let documents: Option<PathBuf> =
        dirs::document_dir().or_else(dirs::home_dir).filter(|path| path.is_dir());
    drives.chain(documents.map(|path| Place { path, is_drive: false })).collect()
}

fn drives() -> Vec<PathBuf> {
    if cfg!(windows) {
        return ('D'..='Z').map(|letter| PathBuf::from(format!(r"{letter}:\"))).collect();
    }
    let user: String = std::env::var("USER").unwrap_or_default();
    let mounts: [PathBuf; 3] =
        [Path::new("/media").join(&user), Path::new("/run/media").join(&user), "/Volumes".into()];
    // On macOS the system's own disk is there too, as a link.
    mounts.iter().flat_map(|folder| files_in(folder)).filter(|path| !path.is_symlink()).collect()
}

pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}
