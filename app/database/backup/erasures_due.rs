//! The erasures that a restored backup did not know. They are on record again, but their players are back.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::database::Location;
use crate::disk::write_private;

/// A note in the data folder. It is written before the restore takes effect, and stays until the players are
/// erased, so that no crash can bring them back.
pub struct ErasuresDue(PathBuf);

impl ErasuresDue {
    /// One data folder can be used with the built-in database and with a server, so each has its own note.
    pub fn of(location: &Location, data_dir: &Path) -> Self {
        Self(data_dir.join(match location {
            Location::Private(_) => "erasures-due.json",
            Location::Server { .. } => "erasures-due-on-server.json",
        }))
    }

    pub fn exists(&self) -> bool {
        self.0.exists()
    }

    pub fn read(&self) -> io::Result<Vec<Vec<u8>>> {
        Ok(serde_json::from_slice(&fs::read(&self.0)?)?)
    }

    pub fn clear(&self) -> io::Result<()> {
        match fs::remove_file(&self.0) {
            // Another process has started at the same time, and has cleared it.
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    /// Those of an earlier restore are still due if this one fails.
    pub(super) fn add(&self, mut marks: Vec<Vec<u8>>) -> io::Result<()> {
        if self.exists() {
            marks.extend(self.read()?);
        }
        let json: Vec<u8> = serde_json::to_vec(&marks)?;
        write_private(&self.0, json.as_slice())
    }
}
