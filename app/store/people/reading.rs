//! Finding people.

use std::collections::HashMap;

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::people::Identity;
use chrono::NaiveDate;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Date, Integer, Nullable, Text};
use diesel_async::RunQueryDsl;

use super::{Appearance, Person, Source};
use crate::error::Result;
use crate::ids::{CountedId, OrganiserId, PersonId, PlacingId};
use crate::store::Conn;
use crate::store::schema::{people, person_entries, placings, players};

/// Of one keeper's people: all of them, or those with the ids `$2`.
const APPEARANCES: &str = "\
    WITH wanted AS (SELECT id, likely_id FROM people WHERE keeper_id = $1 AND ($2 IS NULL OR id = ANY($2))) \
    SELECT wanted.id AS person, likely_id AS likely, link.event_id AS occasion, player_id AS id, NULL::integer AS place, \
           settings->>'name' AS title, coalesce((settings->>'starts_on')::date, created_at::date) AS day, name, club, email \
    FROM wanted JOIN person_entries AS link ON person_id = wanted.id \
                JOIN players ON players.id = player_id JOIN events ON events.id = link.event_id \
    UNION ALL \
    SELECT wanted.id, likely_id, season_event_id, placings.id, place, \
           counted.name, coalesce(held_on, added_on), placings.name, NULL, email \
    FROM wanted JOIN placings ON person_id = wanted.id JOIN season_events AS counted ON counted.id = season_event_id \
    ORDER BY person, day DESC, id DESC";

#[derive(QueryableByName)]
struct Row {
    #[diesel(sql_type = BigInt)]
    person: PersonId,
    #[diesel(sql_type = Nullable<BigInt>)]
    likely: Option<PersonId>,
    #[diesel(sql_type = BigInt)]
    occasion: i64,
    #[diesel(sql_type = BigInt)]
    id: i64,
    /// Only a placing has one.
    #[diesel(sql_type = Nullable<Integer>)]
    place: Option<i32>,
    #[diesel(sql_type = Text)]
    title: String,
    #[diesel(sql_type = Date)]
    day: NaiveDate,
    #[diesel(sql_type = Text)]
    name: String,
    #[diesel(sql_type = Nullable<Text>)]
    club: Option<String>,
    #[diesel(sql_type = Nullable<Text>)]
    email: Option<String>,
}

/// The person whose entry one is.
#[derive(Clone, Copy)]
pub struct Linked {
    pub person: PersonId,
    /// Someone else whom they may be.
    pub likely: Option<PersonId>,
}

/// In the order in which they became known.
pub async fn all(conn: &mut Conn, keeper: OrganiserId) -> Result<Vec<Person>> {
    load(conn, keeper, None).await
}

/// Anyone else's are left out.
pub async fn some(conn: &mut Conn, keeper: OrganiserId, ids: &[PersonId]) -> Result<Vec<Person>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    load(conn, keeper, Some(ids)).await
}

/// Those who have had any of these names or emails.
pub async fn resembling(
    conn: &mut Conn,
    keeper: OrganiserId,
    identities: &[Identity],
) -> Result<Vec<Person>> {
    let names: Vec<&String> = identities.iter().flat_map(|identity| &identity.names).collect();
    let emails: Vec<&String> = identities.iter().flat_map(|identity| &identity.emails).collect();
    let by_name = person_entries::table.filter(person_entries::name_key.eq_any(&names));
    let by_email =
        person_entries::table.inner_join(players::table).filter(players::email_key.eq_any(&emails));
    let placed =
        placings::table.filter(placings::name_key.eq_any(&names).or(placings::email_key.eq_any(&emails)));
    let either = (by_name.select(person_entries::person_id))
        .union(by_email.select(person_entries::person_id))
        .union(placed.select(placings::person_id));
    let ids: Vec<PersonId> = either.load(conn).await?;
    some(conn, keeper, &ids).await
}

/// Whose each entry of these events is.
pub async fn in_events(conn: &mut Conn, events: &[EventId]) -> Result<HashMap<EntryId, Linked>> {
    let own = person_entries::table.filter(person_entries::event_id.eq_any(events.iter().map(|id| id.0)));
    let columns = (person_entries::player_id, people::id, people::likely_id);
    let rows: Vec<(i64, PersonId, Option<PersonId>)> =
        own.inner_join(people::table).select(columns).load(conn).await?;
    Ok(rows
        .into_iter()
        .map(|(player, person, likely)| (EntryId(player), Linked { person, likely }))
        .collect())
}

/// Whether the keeper has anyone who is not in the event.
pub async fn any_outside(conn: &mut Conn, keeper: OrganiserId, event: EventId) -> Result<bool> {
    let inside =
        person_entries::table.filter(person_entries::event_id.eq(event.0)).select(person_entries::person_id);
    let outside = people::table.filter(people::keeper_id.eq(keeper)).filter(people::id.ne_all(inside));
    Ok(diesel::select(exists(outside)).get_result(conn).await?)
}

async fn load(conn: &mut Conn, keeper: OrganiserId, only: Option<&[PersonId]>) -> Result<Vec<Person>> {
    let query =
        diesel::sql_query(APPEARANCES).bind::<BigInt, _>(keeper).bind::<Nullable<Array<BigInt>>, _>(only);
    let mut people: Vec<Person> = Vec::new();
    for Row { person, likely, occasion, id, place, title, day, name, club, email } in query.load(conn).await?
    {
        let source: Source = match place {
            Some(place) => Source::Placing {
                counted: CountedId(occasion),
                id: PlacingId(id),
                place: place.cast_unsigned(),
            },
            None => Source::Entry { event: EventId(occasion), player: EntryId(id) },
        };
        let appearance: Appearance = Appearance { source, title, day, name, club, email };
        match people.last_mut().filter(|last| last.id == person) {
            Some(last) => last.appearances.push(appearance),
            None => people.push(Person { id: person, likely, appearances: vec![appearance] }),
        }
    }
    Ok(people)
}
