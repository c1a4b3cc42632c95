use adjutant_domain::commands::set_up::Move;
use adjutant_domain::ids::GameId;
use adjutant_domain::rulesets::{Progress, Reinforcement, RoundPlan};
use adjutant_domain::scoring::Seat;
use adjutant_domain::time;
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::Json;
use super::body::{Changes, Whole};
use super::games::BySeat;
use crate::actions::access::{Staff, Visit};
use crate::actions::{planning, set_up};
use crate::error::Result;
use crate::http::{Id, Number};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Plan")]
pub struct PlanView {
    #[serde(flatten)]
    scenario: RoundPlan,
    /// The time to print on the cards, such as `12:30`.
    finishes_at: Option<String>,
    version: i64,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SetUp")]
pub struct SetUpView {
    #[serde(flatten)]
    progress: Progress,
    steps_done: usize,
    /// Each sealed choice, once the caller may know it.
    reinforcements: BySeat<Option<Reinforcement>>,
}

pub async fn plan(visit: Visit, Number(number): Number) -> Result<Json<PlanView>> {
    let tournament = visit.tournament().await?;
    if !visit.is_staff() || !(1..=tournament.planned_rounds()).contains(&number) {
        tournament.visible_round(number, false)?;
    }
    let plan = tournament.plan(number);
    let finishes_at = plan.finishes_at.map(time::describe_time);
    Ok(Json(PlanView { scenario: plan.scenario, finishes_at, version: plan.version }))
}

pub async fn update_plan(
    staff: Staff,
    Number(number): Number,
    body: Changes<PlanView>,
) -> Result<Json<PlanView>> {
    let (mut patch, before) = (body.patch()?, staff.tournament().await?.plan(number));
    let finishes_at = match patch.get("finishes_at") {
        Some(_) => time::time_of_day("finishes_at", patch.take::<String>("finishes_at")?.as_deref())?,
        None => before.finishes_at,
    };
    let version = patch.version.or(Some(before.version));
    planning::plan(&staff, number, patch.apply(&before.scenario)?, finishes_at, version).await?;
    plan((*staff).clone(), Number(number)).await
}

pub async fn set_up(visit: Visit, Id(id): Id) -> Result<Json<SetUpView>> {
    let tournament = visit.tournament().await?;
    let game = tournament.game(GameId(id))?;
    let set_up = set_up::of(&visit, game).await?;
    let viewer = visit.player().and_then(|player| game.seat_of(player));
    let [a, b] = Seat::BOTH.map(|seat| set_up.choice(&tournament.pack, game, seat, viewer));
    let names = Seat::BOTH.map(|seat| tournament.roster.name(game.player(seat)));
    Ok(Json(SetUpView {
        progress: set_up.steps.progress(&tournament.pack, names),
        steps_done: set_up.steps.steps_done(),
        reinforcements: BySeat { a, b },
    }))
}

pub async fn play(visit: Visit, Id(id): Id, body: Whole<Move>) -> Result<Json<SetUpView>> {
    match (visit.staff(), visit.participant()) {
        (Ok(staff), player) => match body.read()? {
            Move::Undo { steps_done } => set_up::take_back(&staff, GameId(id), steps_done).await?,
            other => set_up::play(&player?, GameId(id), other).await?,
        },
        (Err(_), player) => set_up::play(&player?, GameId(id), body.read()?).await?,
    }
    set_up(visit, Id(id)).await
}
