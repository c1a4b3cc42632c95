//! A file's journey from a preview to the form that saves it. It travels in the page, so the server keeps
//! nothing, and is zipped because as text it would grow past the limit on a request.

use std::io::{Cursor, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::error::{Error, Result};
use crate::files::spreadsheet::MOST_BYTES;

/// Enough for a choice for each column of the widest spreadsheet.
const REST_OF_FORM: usize = 200_000;

/// `None` if it is too large even so, and must be chosen again.
pub fn pack(bytes: &[u8]) -> Result<Option<String>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("file", SimpleFileOptions::default()).map_err(Error::internal)?;
    zip.write_all(bytes).map_err(Error::internal)?;
    let text = URL_SAFE_NO_PAD.encode(zip.finish().map_err(Error::internal)?.into_inner());
    Ok(Some(text).filter(|text| text.len() <= MOST_BYTES - REST_OF_FORM))
}

/// Stops one byte past the limit, which is enough for the reader to refuse it.
pub fn unpack(text: &str) -> Result<Vec<u8>> {
    let read = || {
        let mut zip = ZipArchive::new(Cursor::new(URL_SAFE_NO_PAD.decode(text).ok()?)).ok()?;
        let mut bytes = Vec::new();
        zip.by_index(0).ok()?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    };
    read().ok_or_else(|| Error::invalid("The file arrived damaged. Choose it again."))
}
