//! Writing files that outlast a power cut, and keeping logs short.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The extension of a file that is not yet whole. A crash can leave one behind.
pub const UNFINISHED: &str = "part";
const LONGEST_LOG: u64 = 10_000_000;

/// A file that only this user can read. It takes its name once it is whole, and is deleted if it is dropped first.
pub struct Unfinished {
    pub file: NamedTempFile,
    path: PathBuf,
    folder: PathBuf,
}

impl Unfinished {
    pub fn begin(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("something that is not a file has that name"));
        }
        let path: PathBuf = std::path::absolute(path)?;
        let folder: PathBuf = path.parent().ok_or(io::ErrorKind::InvalidInput)?.to_owned();
        let file: NamedTempFile =
            tempfile::Builder::new().suffix(&format!(".{UNFINISHED}")).tempfile_in(&folder)?;
        Ok(Self { file, path, folder })
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.path)?;
        // This makes the new name last too. Some systems cannot do it, and the file is whole all the same.
        File::open(&self.folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

/// Makes a file that only this user can read. Even after a power cut, it is there whole or not at all.
pub fn create_private(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut unfinished: Unfinished = Unfinished::begin(path)?;
    write(&mut unfinished.file)?;
    unfinished.finish()
}

pub fn write_private(path: &Path, mut content: impl Read) -> io::Result<()> {
    create_private(path, |file| io::copy(&mut content, file).map(drop))
}

/// Moves a long log aside, in the place of the one before it.
pub fn rotate_log(path: &Path) {
    if fs::metadata(path).is_ok_and(|log| log.len() > LONGEST_LOG) {
        // A long log is no reason not to start.
        fs::rename(path, path.with_extension("log.old")).ok();
    }
}
