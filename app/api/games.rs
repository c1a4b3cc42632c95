use adjutant_domain::reporting::{Claim, Status};
use adjutant_domain::rulesets::Report;
use adjutant_domain::scoring::{Outcome, PointsScheme, Score, Seat, Winner};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::Json;
use super::body::{Nothing, Versioned};
use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::duties::Referee;
use crate::actions::results::{self, Seen};
use crate::error::Result;
use crate::http::Id;
use crate::model::event::Event;
use crate::model::ids::{ArmyId, GameId, PlayerId};
use crate::model::round::Game;
use crate::model::scenario::{self, SEAT_NAMES};
use crate::model::snapshot::no_such_game;
use crate::model::standings::Move;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Game")]
pub struct GameView {
    id: GameId,
    round: u32,
    table: u32,
    a: PlayerId,
    b: PlayerId,
    army_a: Option<ArmyId>,
    army_b: Option<ArmyId>,
    status: Status,
    /// `None` until it is confirmed.
    result: Option<OutcomeView>,
    /// The confirmed score sheet, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<Report>,
    edited_by_own_player: bool,
    version: i64,
    /// For staff only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pinned: Option<bool>,
    /// For staff and the game's own players only.
    #[serde(skip_serializing_if = "Option::is_none")]
    reports: Option<BySeat<Option<OutcomeView>>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
pub struct BySeat<T> {
    pub a: T,
    pub b: T,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Outcome")]
pub struct OutcomeView {
    a: ScoreView,
    b: ScoreView,
    winner: Winner,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Score")]
struct ScoreView {
    vp: i32,
    points: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    secondary: Option<i32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Acceptance {
    /// Whose report stands. It is needed if the two differ.
    from: Option<Seat>,
}

#[derive(Serialize, JsonSchema)]
pub struct Preview {
    /// Whose place or points would change.
    moves: Vec<Move>,
}

impl GameView {
    pub fn new(game: &Game, event: &Event, viewer: &Visit) -> Self {
        let scored = |outcome: &Outcome| OutcomeView::new(outcome, &event.settings.scoring.points);
        let is_involved =
            viewer.is_staff() || viewer.player().is_some_and(|player| game.seat_of(player).is_some());
        let [a, b] = Seat::BOTH.map(|seat| game.reports.claim(seat).map(|claim| scored(&claim.outcome)));
        Self {
            id: game.id,
            round: game.round,
            table: game.table,
            a: game.a,
            b: game.b,
            army_a: game.army_a,
            army_b: game.army_b,
            status: game.reports.status(),
            result: game.reports.outcome().map(scored),
            sheet: game.sheet().cloned(),
            edited_by_own_player: game.edited_by_own_player,
            version: game.version,
            pinned: viewer.is_staff().then_some(game.pinned),
            reports: is_involved.then_some(BySeat { a, b }),
        }
    }
}

impl OutcomeView {
    pub fn new(outcome: &Outcome, scheme: &PointsScheme) -> Self {
        let [a, b] = Seat::BOTH.map(|seat| {
            let Score { vp, secondary } = outcome.score(seat);
            ScoreView {
                vp,
                points: scheme.points(outcome, seat),
                secondary: (secondary != 0).then_some(secondary),
            }
        });
        Self { a, b, winner: outcome.winner }
    }
}

pub async fn show(visit: Visit, Id(id): Id) -> Result<Json<GameView>> {
    let snapshot = visit.snapshot().await?;
    let game = snapshot.game(GameId(id))?;
    snapshot.visible_round(game.round, visit.is_staff()).map_err(|_| no_such_game())?;
    Ok(answer(&visit, game))
}

pub async fn report(visit: Visit, Id(id): Id, body: Versioned<Report>) -> Result<Json<GameView>> {
    let game = if let Ok(staff) = visit.staff() {
        let (report, version) = body.read()?;
        results::enter(&staff, GameId(id), staff_claim(&staff, &report).await?, Seen::Exactly(version))
            .await?
    } else {
        let player = visit.participant()?;
        let (report, version) = body.read()?;
        results::report(&player, GameId(id), report, Seen::Exactly(version)).await?
    };
    Ok(answer(&visit, &game))
}

pub async fn agree(player: Participant, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<GameView>> {
    Ok(answer(&player, &results::agree(&player, GameId(id), body.version()?).await?))
}

pub async fn accept(
    staff: Staff<Referee>,
    Id(id): Id,
    body: Versioned<Acceptance>,
) -> Result<Json<GameView>> {
    let (Acceptance { from }, version) = body.read()?;
    Ok(answer(&staff, &results::accept(&staff, GameId(id), from, version).await?))
}

pub async fn clear(staff: Staff<Referee>, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<GameView>> {
    Ok(answer(&staff, &results::clear(&staff, GameId(id), body.version()?).await?))
}

pub async fn postpone(staff: Staff<Referee>, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<GameView>> {
    Ok(answer(
        &staff,
        &results::set_postponed(&staff, GameId(id), true, Seen::Exactly(body.version()?)).await?,
    ))
}

pub async fn resume(staff: Staff<Referee>, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<GameView>> {
    Ok(answer(
        &staff,
        &results::set_postponed(&staff, GameId(id), false, Seen::Exactly(body.version()?)).await?,
    ))
}

pub async fn preview(staff: Staff<Referee>, Id(id): Id, body: Versioned<Report>) -> Result<Json<Preview>> {
    let snapshot = staff.snapshot().await?;
    let moves =
        snapshot.moves_if(snapshot.game(GameId(id))?.id, staff_claim(&staff, &body.read()?.0).await?.outcome);
    Ok(Json(Preview { moves }))
}

/// Staff are held to the rules of the sheet, but not to the players' set-up.
async fn staff_claim(staff: &Staff<Referee>, report: &Report) -> Result<Claim> {
    if !report.is_itemised() {
        return scenario::judge_bare(report);
    }
    scenario::judge(&staff.snapshot().await?.pack, report, SEAT_NAMES)
}

fn answer(visit: &Visit, game: &Game) -> Json<GameView> {
    Json(GameView::new(game, visit.event(), visit))
}
