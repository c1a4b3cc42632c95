//! What an event's organisers do with its keeper's people.

use std::collections::{HashMap, HashSet};

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::text;
use adjutant_domain::tournament::entry::{Details, Entry};
use serde::Serialize;

use super::{begin, by_name, doubts, merge_in};
use crate::actions::access::Staff;
use crate::actions::duties::{Duty, Organise};
use crate::actions::lock::Lock;
use crate::error::{Error, Result};
use crate::ids::{OrganiserId, PersonId};
use crate::store::people::{Linked, Occasion, Person};
use crate::store::{self, Conn, Transaction};

#[derive(Serialize, schemars::JsonSchema)]
#[schemars(rename = "ReturningPerson")]
pub struct Returning {
    pub id: PersonId,
    pub name: String,
    pub club: Option<String>,
    pub last_event: String,
}

/// A player who may have played before.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Doubt {
    pub player: EntryId,
    pub may_be: Returning,
    pub has_same_email: bool,
    #[serde(skip)]
    person: PersonId,
}

impl From<&Person> for Returning {
    fn from(person: &Person) -> Self {
        let (name, club) = (person.name().to_owned(), person.club().map(str::to_owned));
        Self { id: person.id, name, club, last_event: person.last_event().to_owned() }
    }
}

/// Those who are not in the event, and whom nobody in it may be. In the order of their names.
/// They must have what was `typed` in their name or club.
pub async fn absent(staff: &Staff, typed: &str) -> Result<Vec<Returning>> {
    let (conn, event) = (&mut *staff.app.pool.get().await?, staff.event().id);
    let keeper: OrganiserId = store::events::keeper(conn, event).await?;
    let people: Vec<Person> = store::people::all(conn, keeper).await?;
    let people: Vec<Person> = as_known_to(staff, conn, keeper, people).await?;
    let is_in = |person: &Person| person.at(Occasion::Here(event)).is_some();
    let mut hidden: HashSet<PersonId> = HashSet::new();
    for (person, other) in doubts(&people) {
        // Until staff have said, the two are offered as one, or not at all.
        hidden.insert(if is_in(person) { other.id } else { person.id });
    }
    let is_found =
        |person: &&Person| text::has_words(&[person.name(), person.club().unwrap_or_default()], typed);
    let offered = people.iter().filter(|person| !is_in(person) && !hidden.contains(&person.id));
    Ok(offered.filter(is_found).map(Returning::from).collect())
}

pub async fn are_any_absent(staff: &Staff) -> Result<bool> {
    let (conn, event) = (&mut *staff.app.pool.get().await?, staff.event().id);
    let keeper: OrganiserId = store::events::keeper(conn, event).await?;
    store::people::any_outside(conn, keeper, event).await
}

/// Enters each with their name, club and email, and nothing else. Anyone who is in the event already is passed over.
pub async fn add(staff: &Staff, ids: &[PersonId]) -> Result<Vec<Entry>> {
    if ids.is_empty() {
        return Err(Error::invalid("Nobody is ticked. Tick those who are coming.").at("people"));
    }
    let mut lock: Lock = Lock::by_staff(staff).await?;
    lock.event.check_open()?;
    let (conn, event) = lock.store();
    store::people::lock(conn).await?;
    let keeper: OrganiserId = store::events::keeper(conn, event).await?;
    let people: Vec<Person> = store::people::some(conn, keeper, ids).await?;
    let mut people: Vec<Person> = as_known_to(staff, conn, keeper, people).await?;
    if people.len() < ids.iter().collect::<HashSet<&PersonId>>().len() {
        return Err(
            Error::invalid("Someone you chose has been merged or erased since. Choose again.").at("people")
        );
    }
    people.retain(|person| person.at(Occasion::Here(event)).is_none());
    if people.is_empty() {
        return Ok(Vec::new());
    }
    let details = people.iter().map(|person| Details {
        name: person.name().to_owned(),
        club: person.club().map(str::to_owned),
        email: person.email().map(str::to_owned),
        ..Details::default()
    });
    let players: Vec<Entry> = lock.create(|change| change.add_players(details.collect())).await?;
    // The organiser's word comes before the rule's, which cannot tell namesakes apart.
    let (conn, event) = lock.store();
    store::people::unlink(conn, &players.iter().map(|player| player.id).collect::<Vec<EntryId>>()).await?;
    let links: Vec<(&Entry, PersonId)> = players.iter().zip(people.iter().map(|person| person.id)).collect();
    store::people::link(conn, event, &links).await?;
    lock.commit().await?;
    Ok(players)
}

pub async fn in_doubt(staff: &Staff) -> Result<Vec<Doubt>> {
    doubts_in(staff, &mut *staff.app.pool.get().await?).await
}

/// Says whether a player is the person whom they `may_be`.
pub async fn settle(staff: &Staff, player: EntryId, may_be: PersonId, is_same: bool) -> Result<()> {
    staff.tournament().await?.roster.player(player)?;
    let mut transaction: Transaction = begin(&staff.app).await?;
    let (conn, event) = (transaction.conn(), staff.event().id);
    let keeper: OrganiserId = store::events::keeper(conn, event).await?;
    let all: Vec<Doubt> = doubts_in(staff, conn).await?;
    let Some(doubt) = all.into_iter().find(|doubt| (doubt.player, doubt.may_be.id) == (player, may_be))
    else {
        return Err(Error::conflict("That question has been answered already."));
    };
    if is_same {
        merge_in(conn, keeper, doubt.person, may_be).await?;
    } else {
        store::people::end_doubt(conn, doubt.person).await?;
    }
    staff.app.commit(transaction).await
}

/// For the keeper alone: whose entry this is.
pub async fn person_of(staff: &Staff, player: EntryId) -> Result<Option<Person>> {
    let conn: &mut Conn = &mut *staff.app.pool.get().await?;
    let linked: HashMap<EntryId, Linked> = store::people::in_events(conn, &[staff.event().id]).await?;
    let Some(own) = linked.get(&player) else { return Ok(None) };
    Ok(store::people::some(conn, staff.organiser().id(), &[own.person]).await?.pop())
}

/// In the order of their names. Anyone but the keeper knows people only by the events that they organise too.
async fn as_known_to(
    staff: &Staff,
    conn: &mut Conn,
    keeper: OrganiserId,
    mut people: Vec<Person>,
) -> Result<Vec<Person>> {
    if staff.organiser().id() != keeper {
        let own: Vec<EventId> =
            store::staff::events_of(conn, staff.organiser().id(), Organise::ROLES).await?;
        for person in &mut people {
            person
                .appearances
                .retain(|one| matches!(one.occasion(), Occasion::Here(event) if own.contains(&event)));
        }
        people.retain(|person| !person.appearances.is_empty());
    }
    Ok(by_name(people))
}

async fn doubts_in(staff: &Staff, conn: &mut Conn) -> Result<Vec<Doubt>> {
    let event: EventId = staff.event().id;
    let mut ids: Vec<PersonId> = Vec::new();
    for Linked { person, likely } in store::people::in_events(conn, &[event]).await?.into_values() {
        if let Some(other) = likely {
            ids.extend([person, other]);
        }
    }
    let keeper: OrganiserId = store::events::keeper(conn, event).await?;
    let people: Vec<Person> = store::people::some(conn, keeper, &ids).await?;
    let people: Vec<Person> = as_known_to(staff, conn, keeper, people).await?;
    let doubt = |(person, other): (&Person, &Person)| {
        Some(Doubt {
            player: person.at(Occasion::Here(event))?.player()?,
            may_be: other.into(),
            has_same_email: !person.known().identity.emails.is_disjoint(&other.known().identity.emails),
            person: person.id,
        })
    };
    Ok(doubts(&people).into_iter().filter_map(doubt).collect())
}
