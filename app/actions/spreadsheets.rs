//! Reading uploaded spreadsheets one at a time, since a file of any size can unpack to over 100 MB.

use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};

use super::off_thread;
use crate::error::{Error, Kind, Result};
use crate::files::spreadsheet::{self, Spreadsheet};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

static TURN: Mutex<()> = Mutex::const_new(());

/// The next spreadsheet is read when this one is dropped.
pub struct Loaded {
    pub spreadsheet: Spreadsheet,
    _turn: MutexGuard<'static, ()>,
}

pub async fn read(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Loaded> {
    let busy = |_| Error::new(Kind::TooFast, "Many files are being read. Wait a moment and send it again.");
    let turn = tokio::time::timeout(LONGEST_WAIT, TURN.lock()).await.map_err(busy)?;
    off_thread(move || Ok(Loaded { spreadsheet: spreadsheet::read(bytes.as_ref())?, _turn: turn })).await
}
