use std::collections::BTreeMap;

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::lineup::Lineup;
use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Json, NoContent};
use super::body::Whole;
use crate::actions::access::{Staff, Visit};
use crate::actions::planning;
use crate::error::Result;

#[derive(Serialize, JsonSchema)]
pub struct Stages {
    stages: Vec<StageView>,
}

/// Until a stage is drawn, its rounds are those that today’s field would play.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "StageProgress")]
struct StageView {
    number: u32,
    name: String,
    first_round: u32,
    last_round: u32,
    /// Null until the stage is published, and for a first stage in Swiss, which is for everyone.
    entrants: Option<Vec<Entrant>>,
}

#[derive(Serialize, JsonSchema)]
struct Entrant {
    player: EntryId,
    /// Null while the standings are held back from you.
    seed: Option<u32>,
    /// From 1.
    group: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayBy {
    rounds: Vec<RoundDate>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RoundDate {
    number: u32,
    /// Null takes the date away.
    play_by: Option<NaiveDate>,
}

pub async fn list(visit: Visit) -> Result<Json<Stages>> {
    let tournament = visit.tournament().await?;
    let mut stages: Vec<StageView> = Vec::new();
    for stage in tournament.stages() {
        let first = tournament.visible_round(stage.first_round, visit.is_staff()).ok();
        stages.push(StageView {
            number: stage.number,
            name: tournament.event.settings.stage_name(stage.number),
            first_round: stage.first_round,
            last_round: stage.last_round,
            entrants: first
                .and_then(|first| first.lineup.as_ref())
                .map(|own| entrants(own, visit.sees_standings())),
        });
    }
    Ok(Json(Stages { stages }))
}

pub async fn set_play_by(staff: Staff, body: Whole<PlayBy>) -> Result<NoContent> {
    let rounds = body.read()?.rounds.into_iter();
    let dates: BTreeMap<u32, Option<NaiveDate>> = rounds.map(|round| (round.number, round.play_by)).collect();
    planning::set_play_by(&staff, &dates).await?;
    Ok(NoContent)
}

fn entrants(lineup: &Lineup, with_seeds: bool) -> Vec<Entrant> {
    let mut entrants: Vec<Entrant> = Vec::new();
    for (own, seed) in lineup.seeds.iter().zip(1..) {
        entrants.push(Entrant { player: own.entrant, seed: with_seeds.then_some(seed), group: own.group });
    }
    entrants.sort_by_key(|entrant| (entrant.seed, entrant.player));
    entrants
}
