//! Reading uploaded spreadsheets one at a time, since a file of any size can unpack to over 100 MB.

use adjutant_domain::list_files::ReadList;

use super::off_thread;
use super::turns::{Turn, Turns};
use crate::error::{Error, Result};
use crate::files::list_file;
use crate::files::spreadsheet::{self, Spreadsheet};

static READING: Turns = Turns::new("Many files are being read. Wait a moment and send it again.");

/// The next spreadsheet is read when this one is dropped.
pub struct Loaded {
    pub spreadsheet: Spreadsheet,
    _turn: Turn,
}

pub async fn read(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Loaded> {
    let turn: Turn = READING.take().await?;
    off_thread(move || Ok(Loaded { spreadsheet: spreadsheet::read(bytes.as_ref())?, _turn: turn })).await
}

/// A list builder's file takes its turn with the spreadsheets. `None` if it is some other kind of file.
pub async fn read_list_file(bytes: Vec<u8>) -> Result<Option<ReadList>> {
    READING.run(move || list_file::read(&bytes).map_err(Error::invalid)).await
}
