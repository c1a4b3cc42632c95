//! The people of each account. Whoever changes any must hold their [`lock`].

mod person;
mod reading;

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::people::name_key;
use adjutant_domain::tournament::entry::Entry;
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Nullable, Text};
use diesel_async::RunQueryDsl;
pub use person::{Appearance, Occasion, Person, Source};
pub use reading::{Linked, all, any_outside, in_events, resembling, some};

use super::Conn;
use super::schema::{events_to_link, people, person_entries, placings};
use crate::error::Result;
use crate::ids::{OrganiserId, PersonId};

const LOCK: i64 = i64::from_be_bytes(*b"adpeople");

#[derive(QueryableByName)]
struct New {
    #[diesel(sql_type = BigInt)]
    id: PersonId,
}

/// Held until the transaction ends. It comes after an event's lock, and before any of that event's players is saved.
pub async fn lock(conn: &mut Conn) -> Result<()> {
    diesel::sql_query(format!("SELECT pg_advisory_xact_lock({LOCK})")).execute(conn).await?;
    Ok(())
}

/// Makes a person for each of `likely`, which says who else they may be. They must be given an appearance.
pub async fn add(conn: &mut Conn, keeper: OrganiserId, likely: &[Option<PersonId>]) -> Result<Vec<PersonId>> {
    let insert = diesel::sql_query(
        "WITH new AS (INSERT INTO people (keeper_id, likely_id) \
                      SELECT $1, likely FROM unnest($2) WITH ORDINALITY AS wanted (likely, position) ORDER BY position \
                      RETURNING id) \
         SELECT id FROM new ORDER BY id",
    );
    let new: Vec<New> =
        insert.bind::<BigInt, _>(keeper).bind::<Array<Nullable<BigInt>>, _>(likely).load(conn).await?;
    Ok(new.into_iter().map(|new| new.id).collect())
}

/// Says whose each entry is, or renews the name that it is looked up by.
pub async fn link(conn: &mut Conn, event: EventId, entries: &[(&Entry, PersonId)]) -> Result<()> {
    diesel::sql_query(
        "INSERT INTO person_entries (event_id, player_id, person_id, name_key) SELECT $1, * FROM unnest($2, $3, $4) \
         ON CONFLICT (player_id) DO UPDATE SET person_id = excluded.person_id, name_key = excluded.name_key",
    )
    .bind::<BigInt, _>(event.0)
    .bind::<Array<BigInt>, _>(entries.iter().map(|(entry, _)| entry.id.0).collect::<Vec<i64>>())
    .bind::<Array<BigInt>, _>(entries.iter().map(|(_, person)| *person).collect::<Vec<PersonId>>())
    .bind::<Array<Text>, _>(entries.iter().map(|(entry, _)| name_key(entry.name())).collect::<Vec<String>>())
    .execute(conn)
    .await?;
    Ok(())
}

/// Also [forgets](forget_unseen) whoever is then left with nothing.
pub async fn unlink(conn: &mut Conn, players: &[EntryId]) -> Result<()> {
    let own = person_entries::table.filter(person_entries::player_id.eq_any(players.iter().map(|id| id.0)));
    diesel::delete(own).execute(conn).await?;
    forget_unseen(conn).await
}

/// Deletes everyone who has no entry or placing left. Those who may have been one of them may still be one another.
pub async fn forget_unseen(conn: &mut Conn) -> Result<()> {
    let delete = diesel::sql_query(
        "WITH gone AS (SELECT id FROM people WHERE NOT EXISTS (SELECT FROM person_entries WHERE person_id = people.id) \
                                               AND NOT EXISTS (SELECT FROM placings WHERE person_id = people.id)), \
              heirs AS (SELECT id, min(id) OVER (PARTITION BY likely_id) AS first FROM people \
                        WHERE likely_id IN (TABLE gone) AND id NOT IN (TABLE gone)), \
              moved AS (UPDATE people SET likely_id = nullif(first, people.id) FROM heirs WHERE heirs.id = people.id) \
         DELETE FROM people WHERE id IN (TABLE gone)",
    );
    delete.execute(conn).await?;
    Ok(())
}

pub async fn give(conn: &mut Conn, source: Source, to: PersonId) -> Result<()> {
    match source {
        Source::Entry { player, .. } => {
            let own = person_entries::table.find(player.0);
            diesel::update(own).set(person_entries::person_id.eq(to)).execute(conn).await?
        }
        Source::Placing { id, .. } => {
            diesel::update(placings::table.find(id)).set(placings::person_id.eq(to)).execute(conn).await?
        }
    };
    Ok(())
}

/// Gives `into` all that `from` has, and deletes `from`.
pub async fn merge(conn: &mut Conn, from: &Person, into: &Person) -> Result<()> {
    for appearance in &from.appearances {
        give(conn, appearance.source, into.id).await?;
    }
    let doubters = people::table.filter(people::likely_id.eq(from.id)).filter(people::id.ne(into.id));
    diesel::update(doubters).set(people::likely_id.eq(into.id)).execute(conn).await?;
    diesel::delete(people::table.find(from.id)).execute(conn).await?;
    Ok(())
}

/// Says whom a player's person may be, unless they are in some other event or doubt, or that other has gone.
pub async fn doubt(conn: &mut Conn, player: EntryId, may_be: PersonId) -> Result<()> {
    let update = diesel::sql_query(
        "UPDATE people SET likely_id = $2 \
         WHERE id = (SELECT person_id FROM person_entries WHERE player_id = $1) AND id <> $2 AND likely_id IS NULL \
           AND NOT EXISTS (SELECT FROM person_entries WHERE person_id = people.id AND player_id <> $1) \
           AND EXISTS (SELECT FROM people WHERE id = $2)",
    );
    update.bind::<BigInt, _>(player.0).bind::<BigInt, _>(may_be).execute(conn).await?;
    Ok(())
}

pub async fn end_doubt(conn: &mut Conn, id: PersonId) -> Result<()> {
    diesel::update(people::table.find(id)).set(people::likely_id.eq(None::<PersonId>)).execute(conn).await?;
    Ok(())
}

/// The events that were stored before there were people, oldest first.
pub async fn events_to_link(conn: &mut Conn) -> Result<Vec<EventId>> {
    let all = events_to_link::table.select(events_to_link::event_id).order(events_to_link::event_id);
    Ok(all.load::<i64>(conn).await?.into_iter().map(EventId).collect())
}

/// False if another process has taken it.
pub async fn take_event_to_link(conn: &mut Conn, event: EventId) -> Result<bool> {
    Ok(diesel::delete(events_to_link::table.find(event.0)).execute(conn).await? > 0)
}
