//! An archive on its way in or out. A large one waits in a nameless file, since it may not fit in memory.

use std::fs;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::{Stream, StreamExt};
use tempfile::SpooledTempFile;

use super::folder::Folder;
use super::format::{Archive, Attachment};
use crate::error::{Error, Kind, Result};
use crate::files::archive::{self, Sender};

/// A usual event needs no disk, and so can still be downloaded when that is full.
const MOST_IN_MEMORY: usize = 4 << 20;
/// An upload goes to the disk, so this only keeps a mistake from filling that.
const MOST_GIGABYTES: u64 = 8;
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
const CHUNK: u64 = 256 << 10;

#[derive(Clone)]
pub struct Spool {
    file: Arc<Mutex<SpooledTempFile>>,
    sender: Sender,
    data_dir: Option<PathBuf>,
    /// The folder that it was read from, where an automatic archive has its attached files.
    origin: Option<Folder>,
}

impl Spool {
    pub const LARGEST: u64 = MOST_GIGABYTES << 30;

    pub fn new(data_dir: Option<PathBuf>) -> Self {
        let data_dir = data_dir.filter(|folder| fs::create_dir_all(folder).is_ok());
        let folder = data_dir.clone().unwrap_or_else(std::env::temp_dir);
        let file = Arc::new(Mutex::new(tempfile::spooled_tempfile_in(MOST_IN_MEMORY, folder)));
        Self { file, sender: Sender::Organiser, data_dir, origin: None }
    }

    pub async fn receive<E>(
        self,
        mut body: impl Stream<Item = Result<impl AsRef<[u8]>, E>> + Unpin,
    ) -> Result<Self> {
        let mut length: u64 = 0;
        let stalled = |_| Error::new(Kind::TooSlow, "The archive stopped arriving. Send it again.");
        while let Some(chunk) = tokio::time::timeout(LONGEST_SILENCE, body.next()).await.map_err(stalled)? {
            let chunk = chunk.map_err(|_| Error::invalid("The request was cut short. Send it again."))?;
            length += chunk.as_ref().len() as u64;
            if length > Self::LARGEST {
                let detail = format!(
                    "That is more than {MOST_GIGABYTES} GB. Restore it with `adjutant archive restore`."
                );
                return Err(Error::new(Kind::TooLarge, detail));
            }
            self.append(chunk.as_ref())?;
        }
        Ok(self)
    }

    /// Only for whoever is at the computer, as it is under no limit.
    pub fn copy_of(self, path: &Path) -> io::Result<Self> {
        let origin = std::path::absolute(path)?.parent().map(|folder| Folder(folder.to_owned()));
        let spool = Self { sender: Sender::Operator, origin, ..self };
        io::copy(&mut fs::File::open(path)?, &mut *spool.file())?;
        Ok(spool)
    }

    pub fn append(&self, bytes: &[u8]) -> Result<()> {
        self.file().write_all(bytes).map_err(|cause| match cause.kind() {
            ErrorKind::StorageFull => Error::disk_full(cause),
            _ => Error::internal(anyhow::Error::new(cause).context("cannot write to the data folder")),
        })
    }

    /// Goes back to the start, to be [read](Read). Returns the length.
    pub fn start_reading(&self) -> Result<u64> {
        let mut file = self.file();
        let length = file.stream_position().map_err(Error::internal)?;
        file.rewind().map_err(Error::internal)?;
        Ok(length)
    }

    /// Its length, and its content a part at a time.
    pub fn into_chunks(mut self) -> Result<(u64, impl Iterator<Item = io::Result<Vec<u8>>>)> {
        let length = self.start_reading()?;
        let chunks = (0..length.div_ceil(CHUNK)).map(move |_| {
            let mut chunk: Vec<u8> = Vec::new();
            self.by_ref().take(CHUNK).read_to_end(&mut chunk).map(|_| chunk)
        });
        Ok((length, chunks))
    }

    pub fn parse(&self) -> Result<Archive> {
        archive::read(&mut *self.file(), self.sender)
    }

    /// An automatic archive only names its attached files, so those are looked for on this computer.
    pub fn attachment(&self, attachment: &Attachment) -> Result<Vec<u8>> {
        if let Some(place) = &attachment.base64 {
            return archive::read_attachment(&mut *self.file(), place);
        }
        let own = self.data_dir.as_deref().map(Folder::all_in).transpose().map_err(Error::internal)?;
        for folder in self.origin.iter().chain(own.iter().flatten()) {
            if let Some(path) = folder.attachment(&attachment.sha256).filter(|path| path.is_file()) {
                return fs::read(path).map_err(Error::internal);
            }
        }
        Err(Error::invalid(
            "This automatic archive keeps its attached files beside it, and this one is not here. Copy the \
             archive’s whole folder into `archives` in this Adjutant’s data folder, and restore it again.",
        ))
    }

    fn file(&self) -> MutexGuard<'_, SpooledTempFile> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file().read(buffer)
    }
}
