//! A list builder's file, unpacked and read.

use std::io::{Cursor, Read};

use adjutant_domain::list_files::{self, LARGEST_FILE, ReadError, ReadList};
use zip::ZipArchive;

use super::{ZIP, decode};

#[derive(Debug, thiserror::Error)]
pub enum ListFileError {
    #[error("The zip file is damaged, or has a password. Export the list again, or paste it as text.")]
    Damaged,
    #[error("A roster’s zip holds one file, and this holds {0}. Export the list again, or paste it as text.")]
    NotOneFile(usize),
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// `None` if it is not from a list builder. Its kind is told from its bytes: not every `.rosz` is zipped.
pub fn read(bytes: &[u8]) -> Result<Option<ReadList>, ListFileError> {
    let unpacked: Option<Vec<u8>> = bytes.starts_with(ZIP).then(|| unzip(bytes)).transpose()?;
    Ok(list_files::read(&decode(unpacked.as_deref().unwrap_or(bytes)).0)?)
}

fn unzip(bytes: &[u8]) -> Result<Vec<u8>, ListFileError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ListFileError::Damaged)?;
    if zip.len() != 1 {
        return Err(ListFileError::NotOneFile(zip.len()));
    }
    let file = zip.by_index(0).map_err(|_| ListFileError::Damaged)?;
    // The size that a zip declares may be false, so count what comes out.
    let mut content: Vec<u8> = Vec::new();
    file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut content).map_err(|_| ListFileError::Damaged)?;
    if content.len() > LARGEST_FILE {
        return Err(ReadError::TooLarge.into());
    }
    Ok(content)
}
