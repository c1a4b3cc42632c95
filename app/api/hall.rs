use adjutant_domain::tournament::hall::{Announcement, ClockMove};
use chrono::Utc;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Json, NoContent};
use super::body::Whole;
use super::players::{self, PlayerView, Players};
use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::duties::Referee;
use crate::actions::{attendance, hall};
use crate::error::Result;
use crate::http::Id;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAnnouncement {
    text: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settlement {
    /// Counts everyone as present, in place of taking out those who have not checked in.
    #[serde(default)]
    assume_present: bool,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Hall")]
pub struct HallView {
    clock: Option<ClockView>,
    /// Newest first.
    announcements: Vec<Announcement>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Clock")]
struct ClockView {
    round: u32,
    seconds_left: i64,
    paused: bool,
}

pub async fn show(visit: Visit) -> Result<Json<HallView>> {
    let tournament = visit.tournament().await?;
    let clock = tournament.clock().map(|clock| ClockView {
        round: clock.round,
        seconds_left: clock.seconds_left(Utc::now()),
        paused: clock.paused_at.is_some(),
    });
    Ok(Json(HallView { clock, announcements: tournament.event.hall.announcements.clone() }))
}

pub async fn move_clock(staff: Staff<Referee>, body: Whole<ClockMove>) -> Result<Json<HallView>> {
    hall::move_clock(&staff, body.read()?).await?;
    show((*staff).clone()).await
}

pub async fn announce(staff: Staff<Referee>, body: Whole<NewAnnouncement>) -> Result<Json<HallView>> {
    hall::announce(&staff, &body.read()?.text).await?;
    show((*staff).clone()).await
}

pub async fn take_down(staff: Staff<Referee>, Id(id): Id) -> Result<NoContent> {
    hall::take_down(&staff, id).await?;
    Ok(NoContent)
}

pub async fn check_in(player: Participant) -> Result<Json<PlayerView>> {
    attendance::check_in(&player).await?;
    players::me(player).await
}

pub async fn leave(player: Participant) -> Result<Json<PlayerView>> {
    attendance::leave(&player).await?;
    players::me(player).await
}

pub async fn close_check_in(staff: Staff, body: Whole<Settlement>) -> Result<Json<Players>> {
    attendance::settle_absentees(&staff, body.read()?.assume_present).await?;
    players::list((*staff).clone()).await
}
