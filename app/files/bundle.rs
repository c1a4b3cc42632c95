//! A folder of files, as a zip.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::{Error, Result};

/// Each file has a path, and all of them unpack into one `folder`.
pub fn zip(folder: &str, files: Vec<(String, Vec<u8>)>) -> Result<Vec<u8>> {
    let mut writer: ZipWriter<Cursor<Vec<u8>>> = ZipWriter::new(Cursor::default());
    for (path, content) in files {
        writer
            .start_file(format!("{folder}/{path}"), SimpleFileOptions::default())
            .map_err(Error::internal)?;
        writer.write_all(&content).map_err(Error::internal)?;
    }
    Ok(writer.finish().map_err(Error::internal)?.into_inner())
}
