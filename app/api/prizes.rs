use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use serde::Deserialize;
use serde_json::json;

use super::body::Body;
use crate::actions::access::{Staff, Visit};
use crate::actions::prizes;
use crate::error::Result;
use crate::http::Id;
use crate::model::ids::{AdjustmentId, AwardId, PlayerId};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewAdjustment {
    player: PlayerId,
    points: i32,
    reason: String,
}

pub async fn adjustments(visit: Visit) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(json!({"adjustments": visit.with_standings().await?.adjustments})))
}

pub async fn adjust(staff: Staff, body: Body) -> Result<HttpResponse> {
    let NewAdjustment { player, points, reason } = body.read()?;
    prizes::adjust(&staff, player, points, &reason).await?;
    adjustments((*staff).clone()).await.map(created)
}

pub async fn cancel_adjustment(staff: Staff, Id(id): Id) -> Result<HttpResponse> {
    prizes::cancel_adjustment(&staff, AdjustmentId(id)).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub async fn awards(visit: Visit) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(json!({"awards": prizes::awards(&visit).await?})))
}

pub async fn give_award(staff: Staff, body: Body) -> Result<HttpResponse> {
    prizes::give_award(&staff, body.read()?).await?;
    awards((*staff).clone()).await.map(created)
}

pub async fn remove_award(staff: Staff, Id(id): Id) -> Result<HttpResponse> {
    prizes::remove_award(&staff, AwardId(id)).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub async fn statistics(visit: Visit) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(prizes::statistics(&visit).await?))
}

fn created(mut response: HttpResponse) -> HttpResponse {
    *response.status_mut() = StatusCode::CREATED;
    response
}
