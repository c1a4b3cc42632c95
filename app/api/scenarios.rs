use actix_web::HttpResponse;
use adjutant_domain::scoring::Seat;
use serde_json::json;

use super::body::Body;
use crate::actions::access::{Staff, Visit};
use crate::actions::scenarios;
use crate::actions::set_up::{self, Move};
use crate::error::Result;
use crate::http::{Id, Number};
use crate::model::ids::GameId;
use crate::model::time;

pub async fn plan(visit: Visit, Number(number): Number) -> Result<HttpResponse> {
    let snapshot = visit.snapshot().await?;
    if !visit.is_staff() || !(1..=snapshot.event.settings.rounds).contains(&number) {
        snapshot.visible_round(number, false)?;
    }
    let plan = snapshot.plan(number);
    let mut view = json!(plan.scenario);
    view["finishes_at"] = json!(plan.finishes_at.map(|time| time.format("%H:%M").to_string()));
    view["version"] = json!(plan.version);
    Ok(HttpResponse::Ok().json(view))
}

pub async fn update_plan(staff: Staff, Number(number): Number, body: Body) -> Result<HttpResponse> {
    let (mut patch, before) = (body.patch()?, staff.snapshot().await?.plan(number));
    let finishes_at = match patch.get("finishes_at") {
        Some(_) => time::time_of_day("finishes_at", patch.take::<String>("finishes_at")?.as_deref())?,
        None => before.finishes_at,
    };
    let version = patch.version.or(Some(before.version));
    scenarios::plan(&staff, number, patch.apply(&before.scenario)?, finishes_at, version).await?;
    plan((*staff).clone(), Number(number)).await
}

pub async fn set_up(visit: Visit, Id(id): Id) -> Result<HttpResponse> {
    let snapshot = visit.snapshot().await?;
    let game = snapshot.game(GameId(id))?;
    let set_up = set_up::of(&visit, game).await?;
    let viewer = visit.player().and_then(|player| game.seat_of(player));
    let [a, b] = Seat::BOTH.map(|seat| set_up.choice(&snapshot.pack, game, seat, viewer));
    let names = Seat::BOTH.map(|seat| snapshot.roster.name(game.player(seat)));
    let mut view = json!(set_up.steps.progress(&snapshot.pack, names));
    view["steps_done"] = json!(set_up.steps.steps_done());
    view["reinforcements"] = json!({"a": a, "b": b});
    Ok(HttpResponse::Ok().json(view))
}

pub async fn play(visit: Visit, Id(id): Id, body: Body) -> Result<HttpResponse> {
    match (visit.staff(), visit.participant()) {
        (Ok(staff), player) => match body.read()? {
            Move::Undo { steps_done } => set_up::take_back(&staff, GameId(id), steps_done).await?,
            other => set_up::play(&player?, GameId(id), other).await?,
        },
        (Err(_), player) => set_up::play(&player?, GameId(id), body.read()?).await?,
    }
    set_up(visit, Id(id)).await
}
