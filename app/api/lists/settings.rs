use actix_web::HttpResponse;
use actix_web::web::Payload;
use serde_json::{Value, json};

use crate::actions::access::{Staff, Visit};
use crate::actions::lists::settings;
use crate::api::body::Body;
use crate::error::Result;
use crate::http::{self, Query};

pub async fn show(visit: Visit) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(view(&visit).await?))
}

pub async fn update(staff: Staff, body: Body) -> Result<HttpResponse> {
    settings::patch(&staff, body.patch()?).await?;
    show((*staff).clone()).await
}

pub async fn import_prices(staff: Staff, Query(query): Query, file: Payload) -> Result<HttpResponse> {
    let bytes = http::read_body(file.into_inner()).await?;
    let notes = settings::import_prices(&staff, bytes.into(), query.number("version")?).await?;
    let mut answer = view(&staff).await?;
    answer["notes"] = json!(notes);
    Ok(HttpResponse::Ok().json(answer))
}

async fn view(visit: &Visit) -> Result<Value> {
    let (settings, version) = settings::get(visit).await?;
    let mut view = json!(settings);
    view["version"] = json!(version);
    Ok(view)
}
