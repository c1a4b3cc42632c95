//! Reading uploaded tables one at a time, since a file of any size can unpack to over 100 MB.

use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};

use super::off_thread;
use crate::error::{Error, Kind, Result};
use crate::files::table::{self, Table};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

static TURN: Mutex<()> = Mutex::const_new(());

/// The next table is read when this one is dropped.
pub struct Spreadsheet {
    pub table: Table,
    _turn: MutexGuard<'static, ()>,
}

pub async fn read(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Spreadsheet> {
    let busy = |_| Error::new(Kind::TooFast, "Many files are being read. Wait a moment and send it again.");
    let turn = tokio::time::timeout(LONGEST_WAIT, TURN.lock()).await.map_err(busy)?;
    off_thread(move || Ok(Spreadsheet { table: table::read(bytes.as_ref())?, _turn: turn })).await
}
