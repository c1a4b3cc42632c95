use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::games::GameView;
use crate::actions::access::{Staff, Visit};
use crate::actions::rounds::{self, Target};
use crate::error::Result;
use crate::http::{Number, Query};
use crate::model::ids::PlayerId;
use crate::model::review::Remarks;
use crate::model::round::{Benched, RoundStatus};

#[derive(Serialize)]
struct RoundView<'a> {
    number: u32,
    status: RoundStatus,
    version: i64,
    opposite_sides: bool,
    games: Vec<ExplainedGame<'a>>,
    byes: Vec<PlayerId>,
    bench: Vec<BenchView>,
    unpaired: Vec<PlayerId>,
    warnings: Vec<String>,
    stale: bool,
}

#[derive(Serialize)]
struct ExplainedGame<'a> {
    #[serde(flatten)]
    game: GameView,
    reasons: Vec<&'a str>,
}

#[derive(Serialize)]
struct BenchView {
    player: PlayerId,
    #[serde(flatten)]
    why: Benched,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Redraw {
    opposite_sides: Option<bool>,
}

pub async fn show(visit: Visit, Number(number): Number) -> Result<HttpResponse> {
    answer(&visit, number, StatusCode::OK).await
}

pub async fn create(staff: Staff, Number(number): Number, body: Body) -> Result<HttpResponse> {
    rounds::create(&staff, number, body.read()?).await?;
    answer(&staff, number, StatusCode::CREATED).await
}

pub async fn redraw(staff: Staff, Number(number): Number, body: Body) -> Result<HttpResponse> {
    let (Redraw { opposite_sides }, version) = body.versioned()?;
    rounds::redraw(&staff, Target { number, version }, opposite_sides).await?;
    answer(&staff, number, StatusCode::OK).await
}

pub async fn edit(staff: Staff, Number(number): Number, body: Body) -> Result<HttpResponse> {
    let (edit, version) = body.versioned()?;
    rounds::edit(&staff, Target { number, version }, edit).await?;
    answer(&staff, number, StatusCode::OK).await
}

pub async fn publish(staff: Staff, Number(number): Number, body: Body) -> Result<HttpResponse> {
    rounds::publish(&staff, Target { number, version: body.version()? }).await?;
    answer(&staff, number, StatusCode::OK).await
}

pub async fn unpublish(staff: Staff, Number(number): Number, body: Body) -> Result<HttpResponse> {
    rounds::unpublish(&staff, Target { number, version: body.version()? }).await?;
    answer(&staff, number, StatusCode::OK).await
}

pub async fn delete(
    staff: Staff,
    Number(number): Number,
    Query(query): Query,
    body: Body,
) -> Result<HttpResponse> {
    rounds::delete(&staff, Target { number, version: body.version()? }, query.is_on("force")).await?;
    Ok(HttpResponse::NoContent().finish())
}

async fn answer(visit: &Visit, number: u32, status: StatusCode) -> Result<HttpResponse> {
    let snapshot = visit.snapshot().await?;
    let round = snapshot.visible_round(number, visit.is_staff())?;
    let review = rounds::review(visit, &snapshot, round).await?;
    let games = round.games.iter().zip(&review.games).map(|(game, Remarks { reasons, warnings, .. })| {
        ExplainedGame {
            game: GameView::new(game, &snapshot.event, visit),
            reasons: reasons.iter().chain(warnings).map(String::as_str).collect(),
        }
    });
    Ok(HttpResponse::build(status).json(RoundView {
        number,
        status: round.status(),
        version: round.version,
        opposite_sides: round.opposite_sides,
        games: games.collect(),
        byes: round.byes().collect(),
        bench: round.bench.iter().map(|&(player, why)| BenchView { player, why }).collect(),
        unpaired: snapshot.unpaired(round).iter().map(|player| player.id).collect(),
        warnings: review.all_warnings(round),
        stale: review.stale,
    }))
}
