//! The events that a season counts.

use std::collections::HashMap;

use adjutant_domain::Hundredths;
use adjutant_domain::ids::EventId;
use adjutant_domain::seasons::USUAL_WEIGHT;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::placings::Placings;
use chrono::NaiveDate;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use crate::error::Result;
use crate::ids::{CountedId, OrganiserId, SeasonId};
use crate::store::columns::{Json, Word};
use crate::store::schema::season_events;
use crate::store::{Conn, events};

pub struct CountedEvent {
    pub id: CountedId,
    pub added_by: OrganiserId,
    pub weight: Hundredths,
    pub held: Held,
    added_on: NaiveDate,
}

pub enum Held {
    /// With its final places, if they have been worked out since it last changed.
    Here(Box<Event>, Option<Placings>),
    Elsewhere(Elsewhere),
}

#[derive(Clone, PartialEq, Eq)]
pub struct Elsewhere {
    pub name: String,
    pub held_on: Option<NaiveDate>,
    pub field: u32,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = season_events)]
struct Row {
    id: CountedId,
    added_by: OrganiserId,
    added_on: NaiveDate,
    weight: Word<Hundredths>,
    event_id: Option<i64>,
    places: Option<Json<Placings>>,
    places_revision: Option<i64>,
    name: Option<String>,
    held_on: Option<NaiveDate>,
    field: Option<i32>,
}

impl CountedEvent {
    pub fn name(&self) -> &str {
        match &self.held {
            Held::Here(event, _) => &event.settings.name,
            Held::Elsewhere(elsewhere) => &elsewhere.name,
        }
    }

    pub fn event(&self) -> Option<&Event> {
        match &self.held {
            Held::Here(event, _) => Some(event),
            Held::Elsewhere(_) => None,
        }
    }

    pub fn is(&self, event: &Event) -> bool {
        self.event().is_some_and(|own| own.id == event.id)
    }

    /// An event that is unlisted keeps its address to itself.
    pub fn public_slug(&self) -> Option<&str> {
        self.event().filter(|event| !event.settings.unlisted).map(|event| event.slug.as_str())
    }

    pub fn day(&self) -> Option<NaiveDate> {
        match &self.held {
            Held::Here(event, _) => event.settings.starts_on,
            Held::Elsewhere(elsewhere) => elsewhere.held_on,
        }
    }

    /// How many took part. `None` until it is closed.
    pub fn field(&self) -> Option<u32> {
        match &self.held {
            Held::Here(_, placings) => placings.as_ref().map(|placings| placings.field),
            Held::Elsewhere(elsewhere) => Some(elsewhere.field),
        }
    }
}

/// In the order of their dates.
pub async fn all(conn: &mut Conn, season: SeasonId) -> Result<Vec<CountedEvent>> {
    let own = season_events::table.filter(season_events::season_id.eq(season));
    let rows: Vec<Row> = own.select(Row::as_select()).load(conn).await?;
    let ids: Vec<EventId> = rows.iter().filter_map(|row| row.event_id.map(EventId)).collect();
    let mut here: HashMap<i64, Event> =
        events::some(conn, &ids).await?.into_iter().map(|event| (event.id.0, event)).collect();
    let mut all: Vec<CountedEvent> = Vec::with_capacity(rows.len());
    for Row { id, added_by, added_on, weight, event_id, places, places_revision, name, held_on, field } in
        rows
    {
        let held: Held = match (event_id.and_then(|id| here.remove(&id)), name.zip(field)) {
            (Some(event), _) => {
                let current = places.filter(|_| places_revision == Some(event.revision));
                Held::Here(Box::new(event), current.map(|places| places.0))
            }
            (None, Some((name, field))) => {
                Held::Elsewhere(Elsewhere { name, held_on, field: field.cast_unsigned() })
            }
            // It was deleted between the two queries.
            (None, None) => continue,
        };
        all.push(CountedEvent { id, added_by, weight: weight.0, held, added_on });
    }
    all.sort_by_key(|counted| (counted.day().unwrap_or(counted.added_on), counted.id));
    Ok(all)
}

/// Either an `event` that is run here, or the `name` of one that is then [described](describe). Its weight is the usual one.
pub async fn add(
    conn: &mut Conn,
    season: SeasonId,
    by: OrganiserId,
    event: Option<EventId>,
    name: Option<&str>,
) -> Result<CountedId> {
    let values = (
        season_events::season_id.eq(season),
        season_events::added_by.eq(by),
        season_events::weight.eq(Word(USUAL_WEIGHT)),
        season_events::event_id.eq(event.map(|event| event.0)),
        season_events::name.eq(name),
    );
    Ok(diesel::insert_into(season_events::table)
        .values(values)
        .returning(season_events::id)
        .get_result(conn)
        .await?)
}

pub async fn describe(
    conn: &mut Conn,
    id: CountedId,
    Elsewhere { name, held_on, field }: &Elsewhere,
) -> Result<()> {
    let changes = (
        season_events::name.eq(name),
        season_events::held_on.eq(held_on),
        season_events::field.eq(field.cast_signed()),
    );
    diesel::update(season_events::table.find(id)).set(changes).execute(conn).await?;
    Ok(())
}

pub async fn set_weight(conn: &mut Conn, id: CountedId, weight: Hundredths) -> Result<()> {
    diesel::update(season_events::table.find(id))
        .set(season_events::weight.eq(Word(weight)))
        .execute(conn)
        .await?;
    Ok(())
}

/// Keeps a copy, so that a season's table need not load its events.
pub async fn keep_places(conn: &mut Conn, id: CountedId, revision: i64, placings: &Placings) -> Result<()> {
    let changes = (season_events::places.eq(Json(placings)), season_events::places_revision.eq(revision));
    diesel::update(season_events::table.find(id)).set(changes).execute(conn).await?;
    Ok(())
}

pub async fn remove(conn: &mut Conn, id: CountedId) -> Result<()> {
    diesel::delete(season_events::table.find(id)).execute(conn).await?;
    Ok(())
}
