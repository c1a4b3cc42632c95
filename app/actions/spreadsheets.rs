//! Reading uploaded spreadsheets one at a time, since a file of any size can unpack to over 100 MB.

use std::time::Duration;

use adjutant_domain::list_files::ReadList;
use tokio::sync::{Mutex, MutexGuard};

use super::off_thread;
use crate::error::{Error, Kind, Result};
use crate::files::list_file;
use crate::files::spreadsheet::{self, Spreadsheet};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

static TURN: Mutex<()> = Mutex::const_new(());

/// The next spreadsheet is read when this one is dropped.
pub struct Loaded {
    pub spreadsheet: Spreadsheet,
    _turn: MutexGuard<'static, ()>,
}

pub async fn read(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Loaded> {
    let turn = take_turn().await?;
    off_thread(move || Ok(Loaded { spreadsheet: spreadsheet::read(bytes.as_ref())?, _turn: turn })).await
}

/// A list builder's file takes its turn with the spreadsheets. `None` if it is some other kind of file.
pub async fn read_list_file(bytes: Vec<u8>) -> Result<Option<ReadList>> {
    let _turn = take_turn().await?;
    off_thread(move || list_file::read(&bytes).map_err(Error::invalid)).await
}

async fn take_turn() -> Result<MutexGuard<'static, ()>> {
    let busy = |_| Error::new(Kind::TooFast, "Many files are being read. Wait a moment and send it again.");
    tokio::time::timeout(LONGEST_WAIT, TURN.lock()).await.map_err(busy)
}
