use adjutant_domain::text;
use adjutant_domain::tournament::event::{Event, Settings};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Value, json};

use super::answer::{Created, Json, NoContent};
use super::body::{Changes, Nothing, Partial, Versioned};
use super::openapi::schemas;
use crate::actions::access::{Organiser, Staff, Visit};
use crate::actions::duties::Own;
use crate::actions::events::{self, Slug};
use crate::actions::history::HistoryPage;
use crate::actions::{App, history};
use crate::error::Result;
use crate::http::Query;

#[derive(Serialize, JsonSchema)]
pub struct Events {
    events: Vec<EventView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Event", description = "An event and its settings.", transform = allow_gaps)]
pub struct EventView {
    slug: String,
    status: EventStatus,
    /// Of its settings.
    version: i64,
    /// Goes up with every change to anything in the event.
    revision: i64,
    #[serde(flatten)]
    #[schemars(with = "Settings")]
    settings: Value,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum EventStatus {
    Open,
    Closed,
}

pub async fn list(app: App, organiser: Organiser) -> Result<Json<Events>> {
    let own = events::run_by(&app, &organiser).await?;
    Ok(Json(Events { events: own.iter().map(|event| view(event, false)).collect() }))
}

pub async fn create(app: App, organiser: Organiser, body: Partial<Settings>) -> Result<Created<EventView>> {
    let mut patch = body.patch()?;
    let slug = patch.take("slug")?.ok_or_else(|| text::missing("slug"))?;
    let event = events::create(&app, &organiser, Slug::Exactly(slug), patch).await?;
    Ok(Created(view(&event, true)))
}

pub async fn show(visit: Visit) -> Json<EventView> {
    Json(view(visit.event(), visit.sees_seed()))
}

pub async fn update(staff: Staff, body: Changes<Settings>) -> Result<Json<EventView>> {
    events::update(&staff, body.patch()?).await?;
    current(&staff).await
}

pub async fn close(staff: Staff, body: Versioned<Nothing>) -> Result<Json<EventView>> {
    events::close(&staff, body.version()?).await?;
    current(&staff).await
}

pub async fn reopen(staff: Staff, body: Versioned<Nothing>) -> Result<Json<EventView>> {
    events::reopen(&staff, body.version()?).await?;
    current(&staff).await
}

pub async fn delete(staff: Staff<Own>) -> Result<NoContent> {
    events::delete(&staff).await?;
    Ok(NoContent)
}

pub async fn history(staff: Staff, Query(query): Query) -> Result<Json<HistoryPage>> {
    Ok(Json(history::page(&staff, query.number("before")?).await?))
}

async fn current(staff: &Staff) -> Result<Json<EventView>> {
    Ok(Json(view(&staff.tournament().await?.event, staff.sees_seed())))
}

fn view(event: &Event, with_seed: bool) -> EventView {
    let mut settings = json!(event.settings);
    settings["stages"] = json!(event.settings.formats());
    if let Some(fields) = settings.as_object_mut().filter(|_| !event.settings.has_swiss()) {
        fields.remove("rounds");
    }
    if !with_seed && let Some(pairing) = settings["pairing"].as_object_mut() {
        pairing.remove("seed");
    }
    EventView {
        slug: event.slug.clone(),
        status: if event.closed { EventStatus::Closed } else { EventStatus::Open },
        version: event.version,
        revision: event.revision,
        settings,
    }
}

/// For what [`view`] leaves out.
fn allow_gaps(event: &mut Schema) {
    if let Some(Value::Array(required)) = event.pointer_mut("/required") {
        required.retain(|field| field != "rounds");
    }
    if let Some(Value::Array(required)) = event.pointer_mut("/properties/pairing/required") {
        required.retain(|field| field != "seed");
    }
    if let Some(seed) = event.pointer_mut("/properties/pairing/properties/seed") {
        seed["description"] = json!("Until the event closes, only for organisers who do not play.");
    }
}

/// What [`create`] reads: the settings, and two fields that are no part of them.
pub fn new_event(generator: &mut SchemaGenerator) -> Schema {
    let mut schema = schemas::partial::<Settings>(generator);
    for (name, about) in [
        ("slug", "The event’s address, such as `spring-offensive`. It cannot change."),
        ("ruleset", "Such as `spearhead` or `generic`. Required unless it is a copy."),
        ("copy_of", "The slug of an event of yours, whose settings, scenarios and tables it starts from."),
    ] {
        schemas::add_field(schema.ensure_object(), name, &json!({"type": "string", "description": about}));
    }
    schema.insert("required".to_owned(), json!(["slug", "name"]));
    schema
}
