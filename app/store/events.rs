use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::rulesets::{self, Pack};
use adjutant_domain::tournament::event::{Event, Settings};
use adjutant_domain::tournament::hall::Hall;
use adjutant_domain::tournament::handouts::Handouts;
use adjutant_domain::tournament::staff::{Post, Role};
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{Bool, Integer};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::{Json, Word};
use super::prepared::Prepared;
use super::schema::{events, staff};
use crate::error::{Error, Result};
use crate::ids::OrganiserId;

/// Follows `Event::phase`, with a day to spare for time zones. A list must be ordered before it is cut into pages,
/// and that is all that this does: the phase that is shown is always the domain's.
const IS_PAST: &str = r#"closed OR (coalesce(settings->>'ends_on', CASE WHEN settings @> '{"stages": [{"format": "league"}]}'
           THEN NULL ELSE settings->>'starts_on' END)::date < current_date - 1) IS TRUE"#;

#[derive(Queryable, Selectable, AsChangeset)]
#[diesel(table_name = events)]
struct Row {
    id: i64,
    slug: String,
    settings: Json<Settings>,
    closed: bool,
    hall: Json<Hall>,
    handouts: Json<Handouts>,
    version: i64,
    revision: i64,
}

impl From<Row> for Event {
    fn from(Row { id, slug, settings, closed, hall, handouts, version, revision }: Row) -> Self {
        let (settings, hall, handouts) = (settings.0, hall.0, handouts.0);
        Self { id: EventId(id), slug, settings, closed, hall, handouts, version, revision }
    }
}

/// `None` if the slug is taken.
pub async fn insert(
    conn: &mut Conn,
    owner: OrganiserId,
    slug: &str,
    settings: &Settings,
    pack: &Pack,
) -> Result<Option<Event>> {
    let row: Option<Row> = diesel::insert_into(events::table)
        .values((
            events::slug.eq(slug),
            events::settings.eq(Json(settings)),
            events::pack.eq(pack.source()),
            events::keeper_id.eq(owner),
        ))
        .on_conflict_do_nothing()
        .returning(Row::as_returning())
        .get_result(conn)
        .await
        .optional()?;
    let Some(row) = row else { return Ok(None) };
    diesel::insert_into(staff::table)
        .values((
            staff::event_id.eq(row.id),
            staff::organiser_id.eq(owner),
            staff::role.eq(Word(Role::Owner)),
        ))
        .execute(conn)
        .await?;
    Ok(Some(row.into()))
}

pub async fn by_slug(conn: &mut Conn, slug: &str) -> Result<Option<Event>> {
    let named = events::table.filter(events::slug.eq(slug)).select(Row::as_select());
    Ok(named.first(conn).await.optional()?.map(Event::from))
}

/// `None` unless the organiser is on the event's staff.
pub async fn post(conn: &mut Conn, event: EventId, organiser: OrganiserId) -> Result<Option<Post>> {
    let own = staff::table.find((event.0, organiser)).select((staff::role, staff::player_id));
    let found: Option<(Word<Role>, Option<i64>)> = own.first(conn).await.optional()?;
    Ok(found.map(|(role, plays_as)| Post { role: role.0, plays_as: plays_as.map(EntryId) }))
}

pub async fn get(conn: &mut Conn, id: EventId) -> Result<Event> {
    present(events::table.find(id.0).select(Row::as_select()).first(conn).await.optional()?)
}

/// Makes every other writer of this event wait until the transaction ends, and raises its revision.
pub async fn lock(conn: &mut Conn, id: EventId) -> Result<Event> {
    let raise = diesel::update(events::table.find(id.0)).set(events::revision.eq(events::revision + 1));
    present(Prepared(raise.returning(Row::as_returning())).get_result(conn).await.optional()?)
}

fn present(row: Option<Row>) -> Result<Event> {
    row.map(Event::from).ok_or_else(|| Error::not_found("This event has been deleted."))
}

pub(super) async fn save(conn: &mut Conn, event: &Event) -> Result<()> {
    let Event { id, slug, settings, closed, hall, handouts, version, revision } = event.clone();
    let row: Row = Row {
        id: id.0,
        slug,
        settings: Json(settings),
        closed,
        hall: Json(hall),
        handouts: Json(handouts),
        version,
        revision,
    };
    diesel::update(events::table.find(id.0)).set(row).execute(conn).await?;
    Ok(())
}

pub async fn pack(conn: &mut Conn, id: EventId) -> Result<Pack> {
    let source: String = events::table.find(id.0).select(events::pack).first(conn).await?;
    match rulesets::built_in().iter().find(|pack| pack.source() == source) {
        Some(already_parsed) => Ok(already_parsed.clone()),
        None => Pack::parse(&source).map_err(Error::internal),
    }
}

pub(super) async fn set_pack(conn: &mut Conn, id: EventId, pack: &Pack) -> Result<()> {
    diesel::update(events::table.find(id.0)).set(events::pack.eq(pack.source())).execute(conn).await?;
    Ok(())
}

pub async fn delete(conn: &mut Conn, id: EventId) -> Result<()> {
    diesel::delete(events::table.find(id.0)).execute(conn).await?;
    Ok(())
}

/// Newest first.
pub async fn run_by(conn: &mut Conn, organiser: OrganiserId) -> Result<Vec<Event>> {
    let own = events::table.inner_join(staff::table).filter(staff::organiser_id.eq(organiser));
    let rows: Vec<Row> = own.order(events::id.desc()).select(Row::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(Event::from).collect())
}

/// Whose events a list is of.
#[derive(Clone, Copy)]
pub enum Listing {
    RunBy(OrganiserId),
    /// Those that are not unlisted, without any that this organiser runs.
    Public(Option<OrganiserId>),
}

/// Those that are not past first, and then those whose date is nearest to today. One with no date has the day when it was made.
/// Each comes with whether it has a published round.
pub async fn nearest(
    conn: &mut Conn,
    listing: Listing,
    skipped: i64,
    most: i64,
) -> Result<Vec<(Event, bool)>> {
    let run_by = |organiser: Option<OrganiserId>| {
        staff::table.filter(staff::organiser_id.nullable().eq(organiser)).select(staff::event_id)
    };
    let listed = match listing {
        Listing::RunBy(organiser) => {
            events::table.filter(events::id.eq_any(run_by(Some(organiser)))).into_boxed()
        }
        Listing::Public(organiser) => events::table
            .filter(events::id.ne_all(run_by(organiser)))
            .filter(sql::<Bool>("settings->>'unlisted' IS DISTINCT FROM 'true'"))
            .into_boxed(),
    };
    let days_away =
        sql::<Integer>("abs(coalesce((settings->>'starts_on')::date, created_at::date) - current_date)");
    let has_begun = sql::<Bool>("EXISTS (SELECT FROM rounds WHERE event_id = events.id AND published)");
    let is_past = sql::<Bool>(IS_PAST);
    let page = listed.order((is_past, days_away, events::id.desc())).offset(skipped).limit(most);
    let rows: Vec<(Row, bool)> = page.select((Row::as_select(), has_begun)).load(conn).await?;
    Ok(rows.into_iter().map(|(row, has_begun)| (row.into(), has_begun)).collect())
}

pub async fn some(conn: &mut Conn, ids: &[EventId]) -> Result<Vec<Event>> {
    let wanted = events::table.filter(events::id.eq_any(ids.iter().map(|id| id.0)));
    let rows: Vec<Row> = wanted.select(Row::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(Event::from).collect())
}

/// The owner among whose people its players are.
pub async fn keeper(conn: &mut Conn, id: EventId) -> Result<OrganiserId> {
    Ok(events::table.find(id.0).select(events::keeper_id).first(conn).await?)
}

pub async fn set_keeper(conn: &mut Conn, id: EventId, keeper: OrganiserId) -> Result<()> {
    diesel::update(events::table.find(id.0)).set(events::keeper_id.eq(keeper)).execute(conn).await?;
    Ok(())
}
