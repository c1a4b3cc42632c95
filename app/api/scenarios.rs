use std::sync::Arc;

use adjutant_domain::commands::set_up::Move;
use adjutant_domain::ids::GameId;
use adjutant_domain::rulesets::{Progress, Reinforcement, RoundPlan};
use adjutant_domain::scoring::Seat;
use adjutant_domain::terrain::TableMap;
use adjutant_domain::time;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::scenario::Plan;
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::Json;
use super::body::{Changes, Whole};
use super::games::BySeat;
use super::missions::PictureView;
use crate::actions::access::{Staff, Visit};
use crate::actions::{planning, set_up};
use crate::error::Result;
use crate::http::{Id, Number};

const READ_ONLY: [&str; 4] = ["round", "published_ahead", "public", "pictures"];

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Plan")]
pub struct PlanView {
    #[serde(flatten)]
    scenario: RoundPlan,
    /// The time to print on the cards, such as `12:30`.
    finishes_at: Option<String>,
    /// Read-only, as are `published_ahead`, `public` and `pictures`.
    round: u32,
    published_ahead: bool,
    /// Whether it or its round is published.
    public: bool,
    pictures: Vec<PictureView>,
    version: i64,
}

impl PlanView {
    pub fn new(tournament: &Tournament, round: u32, plan: Plan) -> Self {
        Self {
            scenario: plan.scenario,
            finishes_at: plan.finishes_at.map(time::describe_time),
            round,
            published_ahead: plan.published_ahead,
            public: tournament.is_mission_public(round),
            pictures: plan.pictures.into_iter().map(PictureView::from).collect(),
            version: plan.version,
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SetUp")]
pub struct SetUpView {
    #[serde(flatten)]
    progress: Progress,
    steps_done: usize,
    /// Each sealed choice, once the caller may know it.
    reinforcements: BySeat<Option<Reinforcement>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Arc<TableMap>>,
}

pub async fn plan(visit: Visit, Number(number): Number) -> Result<Json<PlanView>> {
    let tournament = visit.tournament().await?;
    Ok(Json(PlanView::new(&tournament, number, tournament.visible_plan(number, visit.is_staff())?)))
}

pub async fn update_plan(
    staff: Staff,
    Number(number): Number,
    body: Changes<PlanView>,
) -> Result<Json<PlanView>> {
    let (mut patch, before) = (body.patch()?.ignoring(&READ_ONLY), staff.tournament().await?.plan(number));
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
    let viewer = visit.seated_as().and_then(|player| game.seat_of(player));
    let [a, b] = Seat::BOTH.map(|seat| set_up.choice(&tournament.pack, game, seat, viewer));
    let names = Seat::BOTH.map(|seat| tournament.roster.name(game.player(seat)));
    Ok(Json(SetUpView {
        progress: set_up.steps.progress(&tournament.pack, names),
        steps_done: set_up.steps.steps_done(),
        reinforcements: BySeat { a, b },
        map: set_up.steps.assignment().map().cloned(),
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
