//! Bringing an archive back, as a new event or over one.

use std::collections::{HashMap, HashSet};

use adjutant_domain::history::{EventDeed, Record};
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::roster::Roster;
use adjutant_domain::tournament::whole_event::Digest;
use adjutant_domain::tournament::{Tournament, slug};

use super::opening::{Opened, open};
use super::{archivist, links};
use crate::actions::access::{Organiser, Staff};
use crate::actions::duties::Own;
use crate::actions::linking::{Relinking, Trust};
use crate::actions::lock::Lock;
use crate::actions::{App, off_thread, random_token};
use crate::error::{Error, Kind, Result};
use crate::files::archive::Spool;
use crate::store::new_ids::Numbering;
use crate::store::{self, Conn};

/// Makes a new event, which `owner` owns. With no `slug`, it takes the one that it had.
pub async fn restore(app: &App, owner: &Organiser, slug: Option<&str>, file: Spool) -> Result<Event> {
    slug.map(slug::check_slug).transpose()?;
    let _turn = app.archivist.whole_events.lock().await;
    let erasures = store::erasures::all(&mut *app.pool.get().await?).await?;
    let mut opened: Opened = open(&file, erasures).await?;
    opened.adopt(&HashMap::new());
    let (archived, pack) = (&opened.whole.tournament.event, &opened.whole.tournament.pack);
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
    let (event, has_news) = save(conn, &Tournament::new(empty, pack.clone()), opened, &file).await?;
    store::history::log_arrival(conn, &event, owner.as_actor(), EventDeed::Restored).await?;
    app.commit(transaction).await?;
    app.archivist.note_change(event.id);
    if has_news {
        archivist::tidy_or_log(app).await;
    }
    Ok(event)
}

/// Puts an archive in the place of an event, once the caller has agreed to any loss. The event is first
/// archived to the data folder. It keeps its address and its staff, and its players their links.
pub async fn replace(staff: &Staff<Own>, file: Spool) -> Result<Event> {
    let app = &staff.app;
    let _turn = app.archivist.whole_events.lock().await;
    let erasures = store::erasures::all(&mut *app.pool.get().await?).await?;
    let mut opened = open(&file, erasures.clone()).await?;
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let locked: Event = lock.event.clone();
    let (conn, id) = lock.store();
    // Someone may have been erased while the file was being read.
    let latest = store::erasures::all(conn).await?;
    if latest != erasures {
        opened = open(&file, latest).await?;
    }
    let original = super::load(app, conn, locked).await?;
    let current: Tournament = original.tournament.clone();
    let carried = store::archives::links::all(conn, id).await?;
    let kept = links::recognise(app, &original.tournament.roster, &carried, &mut opened.whole);
    opened.adopt(&kept);
    if let Some(loss) = original.loss_if_replaced_by(&opened.whole) {
        staff.confirm_loss(&loss)?;
    }
    let archived = async {
        archivist::keep(app, archivist::shelf(app).await?, conn, original, "before-replacing").await
    };
    archived.await.map_err(|error| {
        tracing::error!("{}", archivist::cause(error));
        Error::conflict(
            "Nothing was replaced, since the event could not be archived to the data folder first. The \
             server’s log has the cause. You can restore the archive as a new event instead.",
        )
    })?;

    let (event, has_news) = save(conn, &current, opened, &file).await?;
    store::archives::marks::set(conn, id, &[]).await?;
    lock.event = event.clone();
    lock.log(Record::new(EventDeed::Replaced));
    lock.commit().await?;
    if has_news {
        archivist::tidy_or_log(app).await;
    }
    Ok(event)
}

/// Whether [`replace`] only stopped to say what would be lost.
pub fn needs_consent(error: &Error) -> bool {
    error.kind == Kind::Unconfirmed
}

/// Keeps an upload while a page asks about it, since the page cannot. Returns the ticket that brings it back.
pub fn hold(owner: &Staff<Own>, upload: Spool) -> Result<String> {
    let ticket: String = random_token()?;
    owner.app.archivist.hold(owner.event().id, ticket.clone(), upload);
    Ok(ticket)
}

pub fn take_held(owner: &Staff<Own>, ticket: &str) -> Result<Spool> {
    let gone = || {
        Error::conflict("Nothing was replaced, since the file is no longer here. Choose it again.")
            .at("archive")
    };
    owner.app.archivist.take_held(owner.event().id, ticket).ok_or_else(gone)
}

/// Puts the archive in the place of `current`. Returns the event as it then is, and whether the archive told of
/// erasures that this installation did not know.
async fn save(
    conn: &mut Conn,
    current: &Tournament,
    mut opened: Opened,
    file: &Spool,
) -> Result<(Event, bool)> {
    opened.whole.succeed(&current.event);
    Numbering::settle(conn, &mut opened).await?;
    let Opened { whole, attachments, pictures } = opened;
    let event: Event = whole.tournament.event.clone();
    let erasures: HashSet<Digest> = whole.erased_links.values().flatten().copied().collect();
    let roster: Roster = whole.tournament.roster.clone();
    let erased: HashSet<EntryId> = whole.erased_players();
    let is_erased = |player: &Entry| player.is_still_erased(&erased);
    let relinking: Relinking<'_> = Relinking::begin(conn, &current.roster, &roster, is_erased).await?;
    store::archives::save(conn, current, whole).await?;
    relinking.finish(conn, event.id, Trust::Accept).await?;
    super::pictures::save(conn, event.id, pictures, file).await?;
    for (army, own) in attachments {
        for attachment in own {
            let (file, sha256) = (file.clone(), attachment.sha256.clone());
            let content: Vec<u8> = off_thread(move || file.attachment(&attachment)).await?;
            store::lists::add_file(conn, event.id, army, &sha256, &content).await?;
        }
    }
    Ok((event, store::erasures::add(conn, &erasures).await? > 0))
}
