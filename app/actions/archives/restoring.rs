//! Bringing an archive back, as a new event or over one.

use std::collections::HashSet;

use chrono::Utc;

use super::forget::{self, Leavers};
use super::spool::Spool;
use super::unpack::{self, Unpacked};
use super::{keeper, links, losses};
use crate::actions::access::{Organiser, Staff};
use crate::actions::change::Change;
use crate::actions::duties::Own;
use crate::actions::{App, off_thread};
use crate::error::{Error, Kind, Result};
use crate::files::archive;
use crate::model::event::{self, Event};
use crate::model::history::{Entry, Record};
use crate::model::whole_event::{Digest, WholeEvent};
use crate::store::{self, Conn};

/// Makes a new event, which `owner` owns. With no `slug`, it takes the one that it had.
pub async fn restore(app: &App, owner: &Organiser, slug: Option<&str>, file: Spool) -> Result<Event> {
    slug.map(event::check_slug).transpose()?;
    let _turn = app.keeper.whole_events.lock().await;
    let erasures = store::erasures::all(&mut *app.pool.get().await?).await?;
    let unpacked = open(&file, erasures).await?;
    let (archived, pack) = (&unpacked.whole.snapshot.event, &unpacked.whole.snapshot.pack);
    let slug = slug.unwrap_or(&archived.slug);

    let mut transaction = app.transaction().await?;
    let conn = transaction.conn();
    let empty = store::events::insert(conn, owner.id(), slug, &archived.settings, pack).await?;
    let empty = empty.ok_or_else(|| {
        Error::conflict(format!(
            "Another event already has the address {slug}. Give this one another, or bring the archive back \
             over that event from its own Archive page."
        ))
        .at("slug")
    })?;
    let event = succeeding(empty, &unpacked.whole);
    let has_news = save(conn, &event, unpacked, &file).await?;
    let (actor, record) = (owner.email().to_owned(), Record::new("Restored the event from an archive"));
    let entry = Entry { revision: event.revision, made_at: Utc::now(), actor, record };
    store::history::insert(conn, event.id, entry).await?;
    app.commit(transaction).await?;
    app.keeper.note_change(event.id);
    if has_news {
        keeper::tidy_or_log(app).await;
    }
    Ok(event)
}

/// Puts an archive in the place of an event, once the caller has agreed to any loss. The event is first
/// archived to the data folder. It keeps its address and its staff, and its players their links.
pub async fn replace(staff: &Staff<Own>, file: Spool) -> Result<Event> {
    let app = &staff.app;
    let _turn = app.keeper.whole_events.lock().await;
    let erasures = store::erasures::all(&mut *app.pool.get().await?).await?;
    let mut unpacked = open(&file, erasures.clone()).await?;
    let mut change = Change::even_if_closed(staff).await?;
    let current = change.event.clone();
    let (conn, id) = change.store();
    // Someone may have been erased while the file was being read.
    let latest = store::erasures::all(conn).await?;
    if latest != erasures {
        unpacked = open(&file, latest).await?;
    }
    let original = super::load(app, conn, current.clone()).await?;
    let carried = store::archives::links::all(conn, id).await?;
    let kept = links::recognise(app, &original.snapshot.roster, &carried, &mut unpacked.whole);
    if let Some(loss) = losses::describe(&original, &unpacked.whole, &kept) {
        staff.confirm_loss(&loss)?;
    }
    let archived =
        async { keeper::keep(app, keeper::shelf(app).await?, conn, original, "before-replacing").await };
    archived.await.map_err(|error| {
        tracing::error!("{}", keeper::cause(error));
        Error::conflict(
            "Nothing was replaced, since the event could not be archived to the data folder first. The \
             server’s log has the cause. You can restore the archive as a new event instead.",
        )
    })?;

    let event = succeeding(current, &unpacked.whole);
    store::archives::empty(conn, id, &kept).await?;
    let has_news = save(conn, &event, unpacked, &file).await?;
    store::archives::marks::set(conn, id, &[]).await?;
    change.event = event.clone();
    change.commit(Record::new("Replaced the event with an archive")).await?;
    if has_news {
        keeper::tidy_or_log(app).await;
    }
    Ok(event)
}

/// Whether [`replace`] only stopped to say what would be lost.
pub fn needs_consent(error: &Error) -> bool {
    error.kind == Kind::Unconfirmed
}

/// Reads and checks an archive, less whoever has been erased here or where it comes from.
async fn open(file: &Spool, mut erasures: HashSet<Digest>) -> Result<Unpacked> {
    let file = file.clone();
    off_thread(move || {
        let mut archive = file.parse()?;
        let erased = archive.players.iter().flat_map(|player| &player.erased_links);
        erasures.extend(erased.filter_map(|link| archive::digest_from_hex(link)));
        forget::in_archive(&mut archive, &Leavers::Erased(erasures));
        unpack::unpack(archive, &file)
    })
    .await
}

/// Returns whether the archive told of erasures that this installation did not know.
async fn save(conn: &mut Conn, event: &Event, unpacked: Unpacked, file: &Spool) -> Result<bool> {
    let erasures: HashSet<Digest> = unpacked.whole.erased_links.values().flatten().copied().collect();
    let armies = store::archives::fill(conn, event, unpacked.whole).await?;
    for (army, attachment) in unpacked.attachments {
        let (file, sha256) = (file.clone(), attachment.sha256.clone());
        let content = off_thread(move || file.attachment(&attachment)).await?;
        store::archives::add_attachment(conn, event.id, armies.id(army)?, &sha256, &content).await?;
    }
    Ok(store::erasures::add(conn, &erasures).await? > 0)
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
