use std::collections::BTreeMap;

use adjutant_domain::commands::results::{Ruling, Seen};
use adjutant_domain::ids::{ArmyId, EntryId, GameId};
use adjutant_domain::reporting::{Claim, SetPoints, Status};
use adjutant_domain::rulesets::Report;
use adjutant_domain::scoring::{Outcome, Score, Scorer, Seat, Winner};
use adjutant_domain::tournament::correction::Consequences;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::game::{Game, GameDetails};
use adjutant_domain::tournament::no_such_game;
use adjutant_domain::tournament::scenario::{self, SEAT_NAMES};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::Json;
use super::body::{Nothing, Versioned};
use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::duties::Referee;
use crate::actions::{reports, results};
use crate::error::Result;
use crate::http::Id;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Game")]
pub struct GameView {
    id: GameId,
    round: u32,
    /// A league’s games have none.
    table: Option<u32>,
    a: EntryId,
    b: EntryId,
    army_a: Option<ArmyId>,
    army_b: Option<ArmyId>,
    status: Status,
    /// `None` until it is confirmed.
    result: Option<OutcomeView>,
    /// What staff have given in place of the points by the rules. The result has these.
    #[serde(skip_serializing_if = "Option::is_none")]
    set_points: Option<SetPoints>,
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
    /// Who gave the game up.
    #[serde(skip_serializing_if = "Option::is_none")]
    conceded: Option<Seat>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Score")]
struct ScoreView {
    vp: i32,
    points: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    secondary: Option<i32>,
    /// Each of the event’s counters, by its id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    counters: BTreeMap<String, i32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Acceptance {
    /// Whose report stands. It is needed if the two differ.
    from: Option<Seat>,
}

impl<T> BySeat<T> {
    pub fn each(of: impl Fn(Seat) -> T) -> Self {
        Self { a: of(Seat::A), b: of(Seat::B) }
    }
}

impl GameView {
    pub fn new(game: &Game, event: &Event, viewer: &Visit) -> Self {
        let scored = |outcome: &Outcome, set: Option<&SetPoints>| {
            OutcomeView::new(outcome, event.settings.scorer(), set)
        };
        let GameDetails { pinned, edited_by_own_player, kind: _, same_side: _, origin: _ } =
            game.details.clone();
        let is_involved =
            viewer.is_staff() || viewer.seated_as().is_some_and(|player| game.seat_of(player).is_some());
        let [a, b] =
            Seat::BOTH.map(|seat| game.reports.claim(seat).map(|claim| scored(&claim.outcome, None)));
        Self {
            id: game.id,
            round: game.round,
            table: game.at_table(),
            a: game.a,
            b: game.b,
            army_a: game.army_a,
            army_b: game.army_b,
            status: game.reports.status(),
            result: game.reports.outcome().map(|outcome| scored(outcome, game.reports.set_points())),
            set_points: game.reports.set_points().cloned(),
            sheet: game.sheet().cloned(),
            edited_by_own_player,
            version: game.version,
            pinned: viewer.is_staff().then_some(pinned),
            reports: is_involved.then_some(BySeat { a, b }),
        }
    }
}

impl OutcomeView {
    pub fn new(outcome: &Outcome, scorer: Scorer<'_>, set: Option<&SetPoints>) -> Self {
        let [a, b] = Seat::BOTH.map(|seat| {
            let Score { vp, secondary, counters } = outcome.score(seat);
            let ids = scorer.scoring.counters.iter().map(|counter| &counter.id);
            ScoreView {
                vp: *vp,
                points: set.map_or_else(|| scorer.points(outcome, seat), |set| seat.pick(set.a, set.b)),
                secondary: (*secondary != 0).then_some(*secondary),
                counters: ids.map(|id| (id.clone(), counters.get(id))).collect(),
            }
        });
        Self { a, b, winner: outcome.winner, conceded: outcome.conceded_by() }
    }
}

pub async fn show(visit: Visit, Id(id): Id) -> Result<Json<GameView>> {
    let tournament = visit.tournament().await?;
    let game = tournament.game(GameId(id))?;
    tournament.visible_round(game.round, visit.is_staff()).map_err(|_| no_such_game())?;
    Ok(answer(&visit, game))
}

pub async fn report(visit: Visit, Id(id): Id, body: Versioned<Report>) -> Result<Json<GameView>> {
    let game = if let Ok(staff) = visit.staff() {
        let (report, version) = body.read()?;
        let claim: Claim = staff_claim(&staff, &report).await?;
        results::rule(&staff, GameId(id), Ruling::Enter(Box::new(claim)), Seen::Exactly(version)).await?
    } else {
        let player = visit.participant()?;
        let (report, version) = body.read()?;
        reports::report(&player, GameId(id), report, Seen::Exactly(version)).await?
    };
    Ok(answer(&visit, &game))
}

pub async fn agree(player: Participant, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<GameView>> {
    Ok(answer(&player, &reports::agree(&player, GameId(id), body.version()?).await?))
}

pub async fn accept(
    staff: Staff<Referee>,
    Id(id): Id,
    body: Versioned<Acceptance>,
) -> Result<Json<GameView>> {
    let (Acceptance { from }, version) = body.read()?;
    rule(&staff, id, Ruling::Accept(from), version).await
}

pub async fn clear(staff: Staff<Referee>, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<GameView>> {
    rule(&staff, id, Ruling::Clear, body.version()?).await
}

pub async fn set_points(
    staff: Staff<Referee>,
    Id(id): Id,
    body: Versioned<SetPoints>,
) -> Result<Json<GameView>> {
    let (points, version) = body.read()?;
    rule(&staff, id, Ruling::SetPoints(Some(points)), version).await
}

pub async fn unset_points(staff: Staff<Referee>, Id(id): Id) -> Result<Json<GameView>> {
    rule(&staff, id, Ruling::SetPoints(None), None).await
}

pub async fn postpone(staff: Staff<Referee>, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<GameView>> {
    rule(&staff, id, Ruling::Postpone, body.version()?).await
}

pub async fn resume(staff: Staff<Referee>, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<GameView>> {
    rule(&staff, id, Ruling::Resume, body.version()?).await
}

pub async fn preview(
    staff: Staff<Referee>,
    Id(id): Id,
    body: Versioned<Report>,
) -> Result<Json<Consequences>> {
    let tournament = staff.tournament().await?;
    let game: &Game = tournament.game(GameId(id))?;
    Ok(Json(tournament.consequences_if(game, staff_claim(&staff, &body.read()?.0).await?.outcome)?))
}

async fn rule(
    staff: &Staff<Referee>,
    id: i64,
    ruling: Ruling,
    version: Option<i64>,
) -> Result<Json<GameView>> {
    Ok(answer(staff, &results::rule(staff, GameId(id), ruling, Seen::Exactly(version)).await?))
}

/// Staff are held to the rules of the sheet, but not to the players' set-up.
async fn staff_claim(staff: &Staff<Referee>, report: &Report) -> Result<Claim> {
    let scorer: Scorer<'_> = staff.event().settings.scorer();
    if !report.is_itemised() {
        return Ok(scenario::judge_given(scorer, &report.given(), SEAT_NAMES)?.into());
    }
    Ok(scenario::judge(&staff.tournament().await?.pack, scorer, report, SEAT_NAMES)?)
}

fn answer(visit: &Visit, game: &Game) -> Json<GameView> {
    Json(GameView::new(game, visit.event(), visit))
}
