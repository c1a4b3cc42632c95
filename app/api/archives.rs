use actix_web::http::header::LOCATION;
use actix_web::web::{Bytes, Json, Payload};
use actix_web::{CustomizeResponder, Responder};
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::Created;
use crate::actions::access::{Organiser, Staff};
use crate::actions::duties::Own;
use crate::actions::{App, archives};
use crate::error::Result;
use crate::files::archive;
use crate::http::{self, Query};
use crate::model::event::Event;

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
    body: Payload,
) -> Result<CustomizeResponder<Created<Restored>>> {
    let event = archives::restore(&app, &owner, query.filled("slug"), file(body).await?).await?;
    let location = (LOCATION, format!("/api/v1/events/{}", event.slug));
    Ok(Created(Restored::from(event)).customize().insert_header(location))
}

pub async fn replace(staff: Staff<Own>, body: Payload) -> Result<Json<Restored>> {
    Ok(Json(Restored::from(archives::replace(&staff, file(body).await?).await?)))
}

/// Read in the handler, so that nobody but an organiser gets to send this much.
async fn file(body: Payload) -> Result<Bytes> {
    http::read_body_within(body.into_inner(), archive::LARGEST).await
}

impl From<Event> for Restored {
    fn from(event: Event) -> Self {
        Self { slug: event.slug, name: event.settings.name, revision: event.revision }
    }
}
