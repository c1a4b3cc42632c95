//! What every printed document needs.

use adjutant_domain::tournament::Tournament;
use chrono::Utc;

use super::access::Visit;
use super::{App, off_thread};
use crate::error::{Error, Result};
use crate::print::{Letterhead, PrintError};

pub(super) async fn render(
    visit: &Visit,
    work: impl FnOnce() -> Result<Vec<u8>> + Send + 'static,
) -> Result<Vec<u8>> {
    render_on(&visit.app, work).await
}

/// Anyone can ask for a document, so only a few are made at a time.
pub(super) async fn render_on<T: Send + 'static>(
    app: &App,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let turn = app.limits.printers.clone().acquire_owned().await.map_err(Error::internal)?;
    off_thread(move || {
        let document: Result<T> = work();
        drop(turn);
        document
    })
    .await
}

pub(super) fn letterhead(tournament: &Tournament) -> Letterhead {
    let settings = &tournament.event.settings;
    Letterhead {
        event: settings.name.clone(),
        details: tournament.description(),
        printed: Utc::now().with_timezone(&settings.time_zone),
        paper: settings.paper,
    }
}

impl From<PrintError> for Error {
    fn from(cause: PrintError) -> Self {
        Self::internal(cause)
    }
}
