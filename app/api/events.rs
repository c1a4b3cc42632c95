use actix_web::HttpResponse;
use serde_json::{Value, json};

use super::body::Body;
use crate::actions::access::{Organiser, Staff, Visit};
use crate::actions::duties::Own;
use crate::actions::events::{self, Slug};
use crate::actions::{App, history};
use crate::error::Result;
use crate::http::Query;
use crate::model::event::Event;
use crate::model::text;

pub async fn list(app: App, organiser: Organiser) -> Result<HttpResponse> {
    let own: Vec<Value> =
        events::run_by(&app, &organiser).await?.iter().map(|event| view(event, false)).collect();
    Ok(HttpResponse::Ok().json(json!({"events": own})))
}

pub async fn create(app: App, organiser: Organiser, body: Body) -> Result<HttpResponse> {
    let mut patch = body.patch()?;
    let slug = patch.take("slug")?.ok_or_else(|| text::missing("slug"))?;
    let event = events::create(&app, &organiser, Slug::Exactly(slug), patch).await?;
    Ok(HttpResponse::Created().json(view(&event, true)))
}

pub async fn show(visit: Visit) -> HttpResponse {
    HttpResponse::Ok().json(view(visit.event(), visit.sees_seed()))
}

pub async fn update(staff: Staff, body: Body) -> Result<HttpResponse> {
    events::update(&staff, body.patch()?).await?;
    current(&staff).await
}

pub async fn close(staff: Staff, body: Body) -> Result<HttpResponse> {
    events::close(&staff, body.version()?).await?;
    current(&staff).await
}

pub async fn reopen(staff: Staff, body: Body) -> Result<HttpResponse> {
    events::reopen(&staff, body.version()?).await?;
    current(&staff).await
}

pub async fn delete(staff: Staff<Own>) -> Result<HttpResponse> {
    events::delete(&staff).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub async fn history(staff: Staff, Query(query): Query) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(history::page(&staff, query.number("before")?).await?))
}

async fn current(staff: &Staff) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(view(&staff.snapshot().await?.event, staff.sees_seed())))
}

fn view(event: &Event, with_seed: bool) -> Value {
    let mut view = json!(event.settings);
    view["slug"] = json!(event.slug);
    view["status"] = json!(if event.closed { "closed" } else { "open" });
    view["version"] = json!(event.version);
    view["revision"] = json!(event.revision);
    if !with_seed && let Some(pairing) = view["pairing"].as_object_mut() {
        pairing.remove("seed");
    }
    view
}
