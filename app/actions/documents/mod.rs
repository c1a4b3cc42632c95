//! An event's printed documents.

mod hall;
mod results;
mod rounds;
mod rules;

use chrono::Utc;
pub use hall::{check_in_sheet, link_slips, table_signs, wall};
pub use results::{crosstable, standings};
pub use rounds::{CardsFor, cards, pairings, round_pack, slips};
pub use rules::{reference, ruleset_reference};

use super::access::Visit;
use super::{App, off_thread};
use crate::error::{Error, Result};
use crate::model::snapshot::Snapshot;
use crate::print::{self, Letterhead, PrintError};
use crate::site::Origin;

/// The names in an event that would not print as they are spelt.
pub fn unprintable_names(snapshot: &Snapshot) -> Vec<&str> {
    let players = snapshot.roster.all().iter().flat_map(|player| [player.name(), player.club()]);
    let mut names: Vec<&str> = players
        .chain([snapshot.event.settings.name.as_str()])
        .filter(|name| print::unprintable(name))
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

pub(super) async fn render(
    visit: &Visit,
    work: impl FnOnce() -> Result<Vec<u8>> + Send + 'static,
) -> Result<Vec<u8>> {
    render_on(&visit.app, work).await
}

/// Anyone can ask for a document, so only a few are made at a time.
async fn render_on(app: &App, work: impl FnOnce() -> Result<Vec<u8>> + Send + 'static) -> Result<Vec<u8>> {
    let turn = app.limits.printers.clone().acquire_owned().await.map_err(Error::internal)?;
    off_thread(move || work().inspect(|_| drop(turn))).await
}

/// What to print beside a link that no phone can open.
fn link_warning(origin: &Origin) -> String {
    let warning =
        "This link works only on the organiser’s computer: start Adjutant with --lan and print again.";
    if origin.is_reachable { "" } else { warning }.to_owned()
}

impl From<PrintError> for Error {
    fn from(cause: PrintError) -> Self {
        Self::internal(cause)
    }
}

pub(super) fn letterhead(snapshot: &Snapshot) -> Letterhead {
    let settings = &snapshot.event.settings;
    Letterhead {
        event: settings.name.clone(),
        details: snapshot.description(),
        printed: Utc::now().with_timezone(&settings.time_zone),
        paper: settings.paper,
    }
}
