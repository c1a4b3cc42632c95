//! Who was placed in a season's events.

use adjutant_domain::ids::EventId;
use adjutant_domain::people::name_key;
use adjutant_domain::text;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use crate::error::Result;
use crate::ids::{CountedId, OrganiserId, PersonId, PlacingId};
use crate::store::Conn;
use crate::store::schema::{people, person_entries, placings, players};

/// PostgreSQL takes 65,535 values in one statement.
const ROWS_AT_ONCE: usize = 4096;

/// A row of a table from an event that was run elsewhere.
#[derive(Clone, PartialEq, Eq)]
pub struct Placing {
    pub place: u32,
    pub name: String,
    pub email: Option<String>,
}

/// A person, as one event knew them.
#[derive(Queryable)]
pub struct Seen {
    pub person: PersonId,
    pub keeper: OrganiserId,
    pub name: String,
    pub email: Option<String>,
}

pub struct Imported {
    pub id: PlacingId,
    pub counted: CountedId,
    pub place: u32,
    pub seen: Seen,
}

/// With the id of each entry.
pub async fn entered_in(conn: &mut Conn, events: &[EventId]) -> Result<Vec<(i64, Seen)>> {
    let own = person_entries::table.filter(person_entries::event_id.eq_any(events.iter().map(|id| id.0)));
    let columns = (players::id, (people::id, people::keeper_id, players::name, players::email));
    Ok(own.inner_join(people::table).inner_join(players::table).select(columns).load(conn).await?)
}

pub async fn imported_into(conn: &mut Conn, counted: &[CountedId]) -> Result<Vec<Imported>> {
    let own = placings::table.filter(placings::season_event_id.eq_any(counted)).inner_join(people::table);
    let seen = (people::id, people::keeper_id, placings::name, placings::email);
    let rows: Vec<(PlacingId, CountedId, i32, Seen)> =
        own.select((placings::id, placings::season_event_id, placings::place, seen)).load(conn).await?;
    Ok(rows
        .into_iter()
        .map(|(id, counted, place, seen)| Imported { id, counted, place: place.cast_unsigned(), seen })
        .collect())
}

pub async fn add(conn: &mut Conn, counted: CountedId, new: &[(Placing, PersonId)]) -> Result<()> {
    for some in new.chunks(ROWS_AT_ONCE) {
        let rows = some.iter().map(|(Placing { place, name, email }, person)| {
            (
                placings::season_event_id.eq(counted),
                placings::person_id.eq(*person),
                placings::place.eq(place.cast_signed()),
                placings::name.eq(name.clone()),
                placings::name_key.eq(name_key(name)),
                placings::email.eq(email.clone()),
                placings::email_key.eq(email.as_deref().map(text::fold_case)),
            )
        });
        diesel::insert_into(placings::table).values(Vec::from_iter(rows)).execute(conn).await?;
    }
    Ok(())
}

pub async fn set_place(conn: &mut Conn, id: PlacingId, place: u32) -> Result<()> {
    diesel::update(placings::table.find(id))
        .set(placings::place.eq(place.cast_signed()))
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn remove(conn: &mut Conn, ids: &[PlacingId]) -> Result<()> {
    diesel::delete(placings::table.filter(placings::id.eq_any(ids))).execute(conn).await?;
    Ok(())
}

/// In every season.
pub async fn ids(conn: &mut Conn) -> Result<Vec<PlacingId>> {
    Ok(placings::table.select(placings::id).load(conn).await?)
}
