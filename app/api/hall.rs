use actix_web::HttpResponse;
use chrono::Utc;
use serde::Deserialize;
use serde_json::json;

use super::body::Body;
use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::duties::Referee;
use crate::actions::{attendance, hall};
use crate::error::Result;
use crate::http::Id;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewAnnouncement {
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settlement {
    #[serde(default)]
    assume_present: bool,
}

pub async fn show(visit: Visit) -> Result<HttpResponse> {
    let snapshot = visit.snapshot().await?;
    let clock = snapshot.clock().map(|clock| {
        json!({"round": clock.round, "seconds_left": clock.seconds_left(Utc::now()), "paused": clock.paused_at.is_some()})
    });
    Ok(HttpResponse::Ok().json(json!({"clock": clock, "announcements": snapshot.event.hall.announcements})))
}

pub async fn move_clock(staff: Staff<Referee>, body: Body) -> Result<HttpResponse> {
    hall::move_clock(&staff, body.read()?).await?;
    show((*staff).clone()).await
}

pub async fn announce(staff: Staff<Referee>, body: Body) -> Result<HttpResponse> {
    hall::announce(&staff, &body.read::<NewAnnouncement>()?.text).await?;
    show((*staff).clone()).await
}

pub async fn take_down(staff: Staff<Referee>, Id(id): Id) -> Result<HttpResponse> {
    hall::take_down(&staff, id).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub async fn check_in(player: Participant) -> Result<HttpResponse> {
    attendance::check_in(&player).await?;
    super::players::me(player).await
}

pub async fn leave(player: Participant) -> Result<HttpResponse> {
    attendance::leave(&player).await?;
    super::players::me(player).await
}

pub async fn close_check_in(staff: Staff, body: Body) -> Result<HttpResponse> {
    attendance::settle_absentees(&staff, body.read::<Settlement>()?.assume_present).await?;
    super::players::list((*staff).clone()).await
}
