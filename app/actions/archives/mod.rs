//! Taking an event away as an archive, and bringing one back.

pub mod archivist;
pub(super) mod links;
mod opening;
mod pictures;
mod restoring;
pub(super) mod upkeep;

use std::sync::Arc;

use adjutant_domain::history::{EventDeed, Record};
use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::whole_event::WholeEvent;
pub use restoring::{hold, needs_consent, replace, restore, take_held};
pub use upkeep::{DAYS_KEPT_AFTER_DELETING, erasures_noted_in};

use super::access::Staff;
use super::lock::Lock;
use super::{App, off_thread};
use crate::error::Result;
use crate::files::archive::{self, Piece, Spool};
use crate::store::{self, Conn, Transaction};

/// An archive shows the seed, every list and every sealed reinforcement, so the history says when someone
/// who is still playing takes one.
pub async fn download(staff: &Staff) -> Result<Spool> {
    if staff.plays_as().is_some() && !staff.event().closed {
        Lock::by_staff(staff).await?.commit_for(&[], Record::new(EventDeed::DownloadedWhilePlaying)).await?;
    }
    archive_of(&staff.app, staff.event().id).await
}

/// Only for the server's own command line, whose user can read the database anyway.
pub async fn export_unasked(app: &App, slug: &str) -> Result<Spool> {
    let visit = super::access::Caller::default().visit(app, slug).await?;
    archive_of(app, visit.event().id).await
}

/// Holds one attached file at a time.
async fn archive_of(app: &App, id: EventId) -> Result<Spool> {
    let _turn = app.archivist.whole_events.lock().await;
    let mut transaction = Transaction::snapshot(&app.pool).await?;
    let conn = transaction.conn();
    let event = store::events::get(conn, id).await?;
    let whole = load(app, conn, event).await?;
    let spool = app.spool();
    for piece in off_thread(move || archive::pieces(whole)).await? {
        match piece {
            Piece::Text(text) => spool.append(text.as_bytes())?,
            Piece::Attachment(sha256) => {
                let (content, spool) = (store::archives::attachment(conn, id, &sha256).await?, spool.clone());
                off_thread(move || spool.append(archive::attached(&content).as_bytes())).await?;
            }
        }
    }
    transaction.commit().await?;
    Ok(spool)
}

/// With all the links that an archive carries.
async fn load(app: &App, conn: &mut Conn, event: Event) -> Result<WholeEvent> {
    let carried = store::archives::links::all(conn, event.id).await?;
    let erasures = store::erasures::all(conn).await?;
    let tournament: Arc<Tournament> = app.open_events.get(event.id).tournament_at(conn, event).await?;
    let mut whole: WholeEvent = store::archives::load(conn, Arc::unwrap_or_clone(tournament)).await?;
    links::add_to(app, &mut whole, &carried, &erasures);
    Ok(whole)
}
