//! Removing a player, or their personal details.

use std::collections::{BTreeSet, HashSet};

use adjutant_domain::history::{Actor, Logged};
use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::text;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::scenario::SetUps;
use adjutant_domain::tournament::staff::Role;
use adjutant_domain::tournament::whole_event::Digest;

use super::access::{Organiser, Staff};
use super::archives::{archivist, links, upkeep};
use super::lock::Lock;
use super::secrets::link_digest;
use super::{App, people};
use crate::error::{Error, Result};
use crate::ids::{PersonId, PlacingId};
use crate::store::people::{Appearance, Person, Source};
use crate::store::{self, Conn, Transaction};

/// Deletes a player. It leaves no erasure on record, so that a download or a backup can undo the removal of the
/// wrong one.
pub async fn remove(staff: &Staff, id: EntryId) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let player: Entry = lock.tournament().await?.roster.find(id)?.clone();
    let links: HashSet<Digest> = every_link(&staff.app, &mut lock, &player).await?;
    let (conn, event) = lock.store();
    let history: Vec<Logged> = store::history::all(conn, event).await?;
    lock.run(|change| change.remove_player(id, &history)).await?;
    let forgotten = upkeep::forget_removed(&staff.app, staff.event(), links).await;
    forgotten.map_err(|error| still_in_archives(error, "Delete this event’s folder there to be rid of them."))
}

/// Takes a player's personal details and army lists out of the event and the automatic archives, and keeps any
/// restore from bringing them back. Their results stay, under their entry number, and their link stops working.
pub async fn erase(staff: &Staff, id: EntryId) -> Result<()> {
    erase_in(&staff.app, Lock::by_staff(staff).await?, id).await?;
    tidy_archives(&staff.app).await
}

/// The same in every event of one of the caller's people. Their placings from elsewhere are deleted.
pub async fn erase_person(app: &App, keeper: &Organiser, id: PersonId) -> Result<()> {
    let person: Person = people::find(&mut *app.pool.get().await?, keeper.id(), id).await?;
    let everyone: Vec<Person> = people::all(app, keeper).await?;
    if let Some((one, other)) =
        people::doubts(&everyone).into_iter().find(|(one, other)| one.id == id || other.id == id)
    {
        let other: &Person = if one.id == id { other } else { one };
        return Err(Error::conflict(format!(
            "They may also be {}, from {}. Say under People whether they are, so that nothing of theirs is left.",
            other.name(),
            other.last_event()
        )));
    }
    let events: String = text::list(person.appearances.iter().map(|appearance| &appearance.title));
    app.intent.confirm_loss(&format!(
        "This removes the name, club, email, answers and army lists of {} for good, from {events}, and takes them out \
         of every season.",
        person.name()
    ))?;
    for appearance in &person.appearances {
        if let Source::Entry { event, player } = appearance.source {
            let slug: String = store::events::get(&mut *app.pool.get().await?, event).await?.slug;
            let staff: Staff = keeper.staff_of(app, &slug).await?;
            erase_in(app, Lock::by_staff(&staff).await?, player).await?;
        }
    }
    erase_placings(app, person.appearances.iter().filter_map(Appearance::placing).collect()).await?;
    tidy_archives(app).await
}

/// Erases whoever a backup has brought back. It checks nobody's role, so no request may lead to it.
pub async fn repeat(app: &App, erasures: &[Vec<u8>]) -> Result<()> {
    let mut conn = app.pool.get().await?;
    let mut back: BTreeSet<(EventId, EntryId)> = store::erasures::carriers(&mut conn, erasures).await?;
    let erasures: HashSet<&[u8]> = erasures.iter().map(Vec::as_slice).collect();
    for (event, player, generation) in store::erasures::every_player(&mut conn).await? {
        if links::signed_so_far(app, player, generation).iter().any(|link| erasures.contains(&link[..])) {
            back.insert((event, player));
        }
    }
    for (event, player) in back {
        let owner: Staff = owner_of(app, &mut conn, event).await?;
        let mut lock: Lock = Lock::by_staff(&owner).await?;
        lock.actor = Actor::Backup;
        erase_in(app, lock, player).await?;
    }
    let mut placings: Vec<PlacingId> = store::seasons::placings::ids(&mut conn).await?;
    placings.retain(|id| erasures.contains(&placing_mark(*id)[..]));
    erase_placings(app, placings).await?;
    archivist::tidy_or_log(app).await;
    Ok(())
}

async fn owner_of(app: &App, conn: &mut Conn, event: EventId) -> Result<Staff> {
    let slug: String = store::events::get(conn, event).await?.slug;
    for (member, post) in store::staff::all(conn, event).await? {
        if post.role == Role::Owner {
            return Organiser::vouched_for(member).staff_of(app, &slug).await;
        }
    }
    Err(Error::internal(anyhow::anyhow!("{slug} has no owner")))
}

async fn erase_placings(app: &App, ids: Vec<PlacingId>) -> Result<()> {
    let mut transaction: Transaction = people::begin(app).await?;
    let conn: &mut Conn = transaction.conn();
    store::erasures::add(conn, &ids.iter().copied().map(placing_mark).collect()).await?;
    store::seasons::placings::remove(conn, &ids).await?;
    store::people::forget_unseen(conn).await?;
    app.commit(transaction).await
}

/// A placing has no link to be known by.
fn placing_mark(id: PlacingId) -> Digest {
    link_digest(&format!("placing {id}"))
}

async fn tidy_archives(app: &App) -> Result<()> {
    match upkeep::tidy(app).await {
        Err(error) if upkeep::has_archives(app) => {
            Err(still_in_archives(error, "Adjutant tries again every hour."))
        }
        _ => Ok(()),
    }
}

async fn erase_in(app: &App, mut lock: Lock, id: EntryId) -> Result<()> {
    let player: Entry = lock.tournament().await?.roster.player(id)?.clone();
    let links: HashSet<Digest> = every_link(app, &mut lock, &player).await?;
    let (conn, event) = lock.store();
    store::erasures::add(conn, &links).await?;
    store::erasures::delete_lists_and_mail(conn, event, &player).await?;

    // After a backup has been restored, the next link may be one that they have had before.
    let erasures: HashSet<Digest> = store::erasures::all(conn).await?;
    let mut generation: i32 = player.link_generation;
    while erasures.contains(&links::signed(app, id, generation)) {
        generation += 1;
    }
    let history: Vec<Logged> = store::history::all(conn, event).await?;
    let set_ups: SetUps = store::scenarios::set_ups(conn, event).await?;
    lock.run(|change| change.erase_player(id, generation, &history, &set_ups)).await
}

/// It includes the links that have been replaced, since older archives know the player by them.
async fn every_link(app: &App, lock: &mut Lock, player: &Entry) -> Result<HashSet<Digest>> {
    let (conn, event) = lock.store();
    let mut carried = store::archives::links::all(conn, event).await?;
    carried.retain(|link| link.player == player.id);
    let own = links::signed_so_far(app, player.id, player.link_generation);
    Ok(carried.iter().map(|link| link.digest).chain(own).collect())
}

fn still_in_archives(error: Error, remedy: &str) -> Error {
    tracing::error!("{}", archivist::cause(error));
    Error::conflict(format!(
        "Their details are gone from the event, but the automatic archives in the data folder could not be \
         rewritten. The server’s log has the cause. {remedy}"
    ))
}
