//! Taking an event away as an archive, and bringing one back.

pub mod keeper;
pub(super) mod links;
mod unpack;

use chrono::Utc;

use super::access::{Organiser, Staff};
use super::change::Change;
use super::duties::Own;
use super::{App, off_thread};
use crate::error::{Error, Result};
use crate::files::archive;
use crate::model::event::{self, Event};
use crate::model::history::{Entry, Record};
use crate::model::ids::{EventId, PlayerId};
use crate::model::whole_event::WholeEvent;
use crate::store::{self, Transaction};

/// An archive shows the seed, every list and every sealed choice, so the history says when someone
/// who is still playing takes one.
pub async fn export(staff: &Staff) -> Result<Vec<u8>> {
    if staff.plays_as().is_some() && !staff.event().closed {
        let mut change = Change::even_if_closed(staff).await?;
        change.tell_only([]);
        let summary = "Downloaded the archive, with its seed, lists and sealed choices, while playing";
        change.commit(Record::new(summary)).await?;
    }
    archive_of(&staff.app, staff.event().id).await
}

/// Only for the server's own command line, whose user can read the database anyway.
pub async fn export_unasked(app: &App, slug: &str) -> Result<Vec<u8>> {
    let visit = super::access::Caller::default().visit(app, slug).await?;
    archive_of(app, visit.event().id).await
}

/// Makes a new event, which `owner` owns. With no `slug`, it takes the one that it had.
pub async fn restore(
    app: &App,
    owner: &Organiser,
    slug: Option<&str>,
    file: impl AsRef<[u8]> + Send + 'static,
) -> Result<Event> {
    slug.map(event::check_slug).transpose()?;
    let whole = open(file).await?;
    let (archived, pack) = (&whole.snapshot.event, &whole.snapshot.pack);
    let slug = slug.unwrap_or(&archived.slug);

    let mut transaction = Transaction::begin(&app.pool).await?;
    let conn = transaction.conn();
    let empty = store::events::insert(conn, owner.id(), slug, &archived.settings, pack).await?;
    let empty = empty.ok_or_else(|| {
        Error::conflict(format!(
            "Another event already has the address {slug}. Give this one another, or bring the archive back \
             over that event from its own Archive page."
        ))
        .at("slug")
    })?;
    let event = succeeding(empty, &whole);
    store::archives::fill(conn, &event, whole).await?;
    let (actor, record) = (owner.email().to_owned(), Record::new("Restored the event from an archive"));
    let entry = Entry { revision: event.revision, made_at: Utc::now(), actor, record };
    store::history::insert(conn, event.id, entry).await?;
    transaction.commit().await?;
    app.keeper.note_change(event.id);
    Ok(event)
}

/// Puts an archive in the place of an event, which is first archived to the data folder. The event
/// keeps its address and its staff, and its players their links.
pub async fn replace(staff: &Staff<Own>, file: impl AsRef<[u8]> + Send + 'static) -> Result<Event> {
    let mut whole = open(file).await?;
    let mut change = Change::even_if_closed(staff).await?;
    let current = change.event.clone();
    let (conn, id) = change.store();
    let original = store::archives::load(conn, current.clone()).await?;
    let carried = store::archives::links::all(conn, id).await?;

    let app = staff.app.clone();
    let (whole, kept): (WholeEvent, Vec<PlayerId>) = off_thread(move || {
        let kept = links::recognise(&app, &original.snapshot.roster, &carried, &mut whole);
        keeper::keep(&app, original, "before-replacing").map_err(|cause| {
            tracing::error!("{cause:#}");
            Error::conflict(
                "Nothing was replaced, since the event could not be archived to the data folder first. The \
                 server’s log has the cause. You can restore the archive as a new event instead.",
            )
        })?;
        Ok((whole, kept))
    })
    .await?;

    let event = succeeding(current, &whole);
    store::archives::empty(conn, id, &kept).await?;
    store::archives::fill(conn, &event, whole).await?;
    store::archives::marks::set(conn, id, &[]).await?;
    change.event = event.clone();
    change.commit(Record::new("Replaced the event with an archive")).await?;
    Ok(event)
}

async fn open(file: impl AsRef<[u8]> + Send + 'static) -> Result<WholeEvent> {
    off_thread(move || unpack::unpack(archive::read(file.as_ref())?)).await
}

async fn archive_of(app: &App, id: EventId) -> Result<Vec<u8>> {
    let mut transaction = Transaction::snapshot(&app.pool).await?;
    let event = store::events::get(transaction.conn(), id).await?;
    let whole = store::archives::load(transaction.conn(), event).await?;
    transaction.commit().await?;
    let app = app.clone();
    off_thread(move || written(&app, whole)).await
}

fn written(app: &App, mut whole: WholeEvent) -> Result<Vec<u8>> {
    links::add_own(app, &mut whole);
    archive::write(whole)
}

/// The archived event, in the place of `current`. Its revision passes those of both, since whatever
/// is kept in memory or shown on a page goes by that.
fn succeeding(current: Event, whole: &WholeEvent) -> Event {
    let mut event = whole.snapshot.event.clone();
    event.revision = current.revision.max(event.revision + 1);
    // An announcement is known by a revision of its own.
    for announcement in event.hall.announcements.iter_mut().rev() {
        announcement.id = event.revision;
        event.revision += 1;
    }
    Event { id: current.id, slug: current.slug, version: current.version + 1, ..event }
}
