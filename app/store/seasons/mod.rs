//! Seasons, and whom they are shared with.

pub mod counted;
pub mod placings;

use adjutant_domain::ids::EventId;
use adjutant_domain::seasons::Settings;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::Json;
use super::schema::{organisers, season_events, season_organisers, seasons};
use crate::error::Result;
use crate::ids::{OrganiserId, SeasonId};

#[derive(Clone)]
pub struct Season {
    pub id: SeasonId,
    pub slug: String,
    pub owner: OrganiserId,
    pub settings: Settings,
    /// Of its settings.
    pub version: i64,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = seasons)]
struct Row {
    id: SeasonId,
    slug: String,
    owner_id: OrganiserId,
    settings: Json<Settings>,
    version: i64,
}

impl From<Row> for Season {
    fn from(Row { id, slug, owner_id, settings, version }: Row) -> Self {
        Self { id, slug, owner: owner_id, settings: settings.0, version }
    }
}

/// `None` if the slug is taken.
pub async fn insert(
    conn: &mut Conn,
    owner: OrganiserId,
    slug: &str,
    settings: &Settings,
) -> Result<Option<Season>> {
    let values = (seasons::slug.eq(slug), seasons::owner_id.eq(owner), seasons::settings.eq(Json(settings)));
    let insert = diesel::insert_into(seasons::table).values(values).on_conflict_do_nothing();
    Ok(insert.returning(Row::as_returning()).get_result::<Row>(conn).await.optional()?.map(Season::from))
}

pub async fn by_slug(conn: &mut Conn, slug: &str) -> Result<Option<Season>> {
    let named = seasons::table.filter(seasons::slug.eq(slug)).select(Row::as_select());
    Ok(named.first(conn).await.optional()?.map(Season::from))
}

/// Newest first.
pub async fn newest(conn: &mut Conn, skipped: i64, most: i64) -> Result<Vec<Season>> {
    let page = seasons::table.order(seasons::id.desc()).offset(skipped).limit(most);
    Ok(page.select(Row::as_select()).load(conn).await?.into_iter().map(Season::from).collect())
}

/// Those that they own or have been shared, newest first.
pub async fn run_by(conn: &mut Conn, organiser: OrganiserId) -> Result<Vec<Season>> {
    let shared = season_organisers::table.filter(season_organisers::organiser_id.eq(organiser));
    let is_theirs =
        seasons::owner_id.eq(organiser).or(seasons::id.eq_any(shared.select(season_organisers::season_id)));
    let own = seasons::table.filter(is_theirs).order(seasons::id.desc());
    Ok(own.select(Row::as_select()).load(conn).await?.into_iter().map(Season::from).collect())
}

pub async fn counting(conn: &mut Conn, event: EventId) -> Result<Vec<Season>> {
    let own = season_events::table.filter(season_events::event_id.eq(event.0)).inner_join(seasons::table);
    Ok(own
        .order(seasons::id)
        .select(Row::as_select())
        .load(conn)
        .await?
        .into_iter()
        .map(Season::from)
        .collect())
}

pub async fn save_settings(conn: &mut Conn, id: SeasonId, settings: &Settings) -> Result<()> {
    let changes = (seasons::settings.eq(Json(settings)), seasons::version.eq(seasons::version + 1));
    diesel::update(seasons::table.find(id)).set(changes).execute(conn).await?;
    Ok(())
}

pub async fn delete(conn: &mut Conn, id: SeasonId) -> Result<()> {
    diesel::delete(seasons::table.find(id)).execute(conn).await?;
    Ok(())
}

/// With their email addresses. The owner is not among them.
pub async fn shared_with(conn: &mut Conn, id: SeasonId) -> Result<Vec<(OrganiserId, String)>> {
    let own =
        season_organisers::table.filter(season_organisers::season_id.eq(id)).inner_join(organisers::table);
    Ok(own.order(organisers::email_key).select((organisers::id, organisers::email)).load(conn).await?)
}

pub async fn share(conn: &mut Conn, id: SeasonId, with: OrganiserId) -> Result<()> {
    let values = (season_organisers::season_id.eq(id), season_organisers::organiser_id.eq(with));
    diesel::insert_into(season_organisers::table)
        .values(values)
        .on_conflict_do_nothing()
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn stop_sharing(conn: &mut Conn, id: SeasonId, with: OrganiserId) -> Result<()> {
    diesel::delete(season_organisers::table.find((id, with))).execute(conn).await?;
    Ok(())
}
