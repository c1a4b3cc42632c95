use actix_web::http::header::LOCATION;
use actix_web::web::{Json, Payload};
use actix_web::{CustomizeResponder, HttpRequest, Responder};
use adjutant_domain::tournament::event::Event;
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::Created;
use crate::actions::access::{Organiser, Staff};
use crate::actions::duties::Own;
use crate::actions::{App, archives};
use crate::error::Result;
use crate::files::archive::Spool;
use crate::http::{self, Query};

#[derive(Serialize, JsonSchema)]
pub struct Restored {
    slug: String,
    name: String,
    revision: i64,
}

pub async fn restore(
    app: App,
    owner: Organiser,
    Query(query): Query,
    request: HttpRequest,
    body: Payload,
) -> Result<CustomizeResponder<Created<Restored>>> {
    let event =
        archives::restore(&app, &owner, query.filled("slug"), receive(&app, &request, body).await?).await?;
    let location = (LOCATION, format!("/api/v1/events/{}", event.slug));
    Ok(Created(Restored::from(event)).customize().insert_header(location))
}

pub async fn replace(
    app: App,
    staff: Staff<Own>,
    request: HttpRequest,
    body: Payload,
) -> Result<Json<Restored>> {
    Ok(Json(Restored::from(archives::replace(&staff, receive(&app, &request, body).await?).await?)))
}

/// Read in the handler, so that nobody but an organiser gets to send this much.
async fn receive(app: &App, request: &HttpRequest, body: Payload) -> Result<Spool> {
    http::check_length(request, Spool::LARGEST)?;
    app.spool().receive(body).await
}

impl From<Event> for Restored {
    fn from(event: Event) -> Self {
        Self { slug: event.slug, name: event.settings.name, revision: event.revision }
    }
}
