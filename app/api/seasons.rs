use adjutant_domain::seasons::{Row, Score, Settings, Tenths};
use adjutant_domain::{Hundredths, text};
use chrono::NaiveDate;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::answer::{Created, Json, NoContent};
use super::body::{Body, Changes, Partial, Whole};
use super::openapi::schemas;
use crate::actions::App;
use crate::actions::access::Organiser;
use crate::actions::events::Slug;
use crate::actions::seasons::{
    self, CountedEvent, Import, Imported, Season, SeasonOwner, SeasonTable, Steward,
};
use crate::error::Result;
use crate::http::{EventSlug, Id, Query, SeasonSlug};
use crate::ids::{CountedId, OrganiserId};
use crate::patch::Patch;

#[derive(Serialize, JsonSchema)]
pub struct Seasons {
    seasons: Vec<SeasonView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Season")]
pub struct SeasonView {
    slug: String,
    /// Of its settings.
    version: i64,
    #[serde(flatten)]
    settings: Settings,
    /// In the order of their dates.
    events: Vec<CountedView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "CountedEvent")]
struct CountedView {
    id: CountedId,
    name: String,
    /// Unless it was run elsewhere, or is unlisted.
    slug: Option<String>,
    date: Option<NaiveDate>,
    weight: Hundredths,
    /// How many players or teams had a place. It is null until the event is closed.
    players: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Counting {
    /// The usual one is 1.
    weight: Option<Hundredths>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weight {
    weight: Hundredths,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sharing {
    email: String,
}

#[derive(Serialize, JsonSchema)]
pub struct SeasonOrganisers {
    organisers: Vec<SeasonOrganiser>,
}

#[derive(Serialize, JsonSchema)]
struct SeasonOrganiser {
    id: OrganiserId,
    email: String,
}

/// The figures are rounded to one decimal place, and the ranking is exact.
#[derive(Serialize, JsonSchema)]
pub struct SeasonStandings {
    rows: Vec<SeasonRow>,
}

#[derive(Serialize, JsonSchema)]
struct SeasonRow {
    place: u32,
    name: String,
    /// Of the results that count.
    points: Tenths,
    /// Of all their results.
    total: Tenths,
    results: Vec<SeasonResult>,
}

#[derive(Serialize, JsonSchema)]
struct SeasonResult {
    /// The `id` of one of the season’s `events`.
    event: CountedId,
    place: u32,
    points: Tenths,
    counts: bool,
}

pub async fn list(app: App, organiser: Organiser) -> Result<Json<Seasons>> {
    let mut all: Vec<SeasonView> = Vec::new();
    for season in seasons::run_by(&app, &organiser).await? {
        all.push(view(&app, season).await?);
    }
    Ok(Json(Seasons { seasons: all }))
}

pub async fn create(app: App, organiser: Organiser, body: Partial<Settings>) -> Result<Created<SeasonView>> {
    let mut patch: Patch = body.patch()?;
    let slug: String = patch.take("slug")?.ok_or_else(|| text::missing("slug"))?;
    Ok(Created(view(&app, seasons::create(&app, &organiser, Slug::Exactly(slug), patch).await?).await?))
}

pub async fn show(app: App, SeasonSlug(slug): SeasonSlug) -> Result<Json<SeasonView>> {
    Ok(Json(view(&app, seasons::find(&app, &slug).await?).await?))
}

pub async fn update(
    owner: SeasonOwner,
    app: App,
    slug: SeasonSlug,
    body: Changes<Settings>,
) -> Result<Json<SeasonView>> {
    seasons::update(&owner, body.patch()?).await?;
    show(app, slug).await
}

pub async fn delete(owner: SeasonOwner) -> Result<NoContent> {
    seasons::delete(&owner).await.map(|()| NoContent)
}

pub async fn count_event(
    steward: Steward,
    app: App,
    slug: SeasonSlug,
    EventSlug(event): EventSlug,
    body: Whole<Counting>,
) -> Result<Json<SeasonView>> {
    seasons::count_event(&steward, &event, body.read()?.weight).await?;
    show(app, slug).await
}

pub async fn import(steward: Steward, Query(query): Query, body: Body) -> Result<Created<Imported>> {
    let import: Import = Import {
        event: query.text("event").to_owned(),
        date: query.date("date")?,
        weight: query.hundredths("weight")?,
        players: query.number("players")?,
        file: body.bytes(),
    };
    Ok(Created(seasons::import(&steward, import).await?))
}

pub async fn set_weight(
    steward: Steward,
    app: App,
    slug: SeasonSlug,
    Id(id): Id,
    body: Whole<Weight>,
) -> Result<Json<SeasonView>> {
    seasons::set_weight(&steward, CountedId(id), body.read()?.weight).await?;
    show(app, slug).await
}

pub async fn stop_counting(steward: Steward, Id(id): Id) -> Result<NoContent> {
    seasons::stop_counting(&steward, CountedId(id)).await.map(|()| NoContent)
}

pub async fn organisers(owner: SeasonOwner) -> Result<Json<SeasonOrganisers>> {
    let all = seasons::shared_with(&owner).await?.into_iter();
    Ok(Json(SeasonOrganisers { organisers: all.map(|(id, email)| SeasonOrganiser { id, email }).collect() }))
}

pub async fn share(owner: SeasonOwner, body: Whole<Sharing>) -> Result<Json<SeasonOrganisers>> {
    seasons::share(&owner, &body.read()?.email).await?;
    organisers(owner).await
}

pub async fn stop_sharing(owner: SeasonOwner, Id(id): Id) -> Result<NoContent> {
    seasons::stop_sharing(&owner, OrganiserId(id)).await.map(|()| NoContent)
}

pub async fn standings(app: App, SeasonSlug(slug): SeasonSlug) -> Result<Json<SeasonStandings>> {
    let table: SeasonTable = seasons::table(&app, &slug).await?;
    let result = |&Score { event, place, points, counts }: &Score| SeasonResult {
        event: table.events[event].id,
        place,
        points,
        counts,
    };
    let row = |row: &Row| SeasonRow {
        place: row.place,
        name: table.name(row).to_owned(),
        points: row.points,
        total: row.total,
        results: row.scores.iter().map(result).collect(),
    };
    Ok(Json(SeasonStandings { rows: table.rows.iter().map(row).collect() }))
}

/// What [`create`] reads: the settings, and the slug.
pub fn new_season(generator: &mut SchemaGenerator) -> Schema {
    let mut schema: Schema = schemas::partial::<Settings>(generator);
    let about: &str = "The season’s address, such as `season-2027`. It cannot change.";
    schemas::add_field(schema.ensure_object(), "slug", &json!({"type": "string", "description": about}));
    schema.insert("required".to_owned(), json!(["slug", "name"]));
    schema
}

async fn view(app: &App, season: Season) -> Result<SeasonView> {
    let describe = |counted: &CountedEvent| CountedView {
        id: counted.id,
        name: counted.name().to_owned(),
        slug: counted.public_slug().map(str::to_owned),
        date: counted.day(),
        weight: counted.weight,
        players: counted.field(),
    };
    let events: Vec<CountedView> = seasons::counted(app, &season).await?.iter().map(describe).collect();
    Ok(SeasonView { slug: season.slug, version: season.version, settings: season.settings, events })
}
