use std::collections::BTreeMap;
use std::sync::Arc;

use adjutant_domain::ids::EntryId;
use adjutant_domain::scoring::Verdict;
use adjutant_domain::standings::{Figure, Line};
use adjutant_domain::tournament::entry::EntryStatus;
use adjutant_domain::tournament::standings::Scope;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::answer::Json;
use crate::actions::access::Visit;
use crate::error::Result;
use crate::http::Query;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Standings")]
pub struct StandingsView {
    after: u32,
    /// Null if they cover several stages.
    stage: Option<u32>,
    rows: Vec<RowView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Row")]
pub struct RowView {
    place: u32,
    /// In doubles, the pair. Left out in a team’s row.
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<EntryId>,
    /// The team or pair, or the one that the player is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<EntryId>,
    name: String,
    status: EntryStatus,
    points: i64,
    /// The total after each round.
    running: Vec<i64>,
    /// What they scored on the table in each round, or null if they had no game.
    scores: Vec<Option<i32>>,
    /// Wins, draws and losses together, so a bye or a walkover counts.
    played: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    /// The last stage that they were in, which gives them their place.
    stage: u32,
    /// In a stage of several groups, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place_in_group: Option<u32>,
    /// In a knockout.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    /// By the id of each of that stage’s tiebreaks.
    #[schemars(with = "BTreeMap<String, f64>")]
    tiebreaks: ById<Value>,
    /// The total of each of the event’s counters, by its id.
    #[serde(skip_serializing_if = "ById::is_empty")]
    #[schemars(with = "BTreeMap<String, i64>")]
    counters: ById<i64>,
}

/// A JSON object whose keys thousands of rows share.
struct ById<T>(Arc<[String]>, Vec<T>);

impl<T> ById<T> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Serialize> Serialize for ById<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(&self.1))
    }
}

pub async fn show(visit: Visit, Query(query): Query) -> Result<Json<StandingsView>> {
    view(&visit, query.scope()?).await
}

pub async fn of_teams(visit: Visit, Query(query): Query) -> Result<Json<StandingsView>> {
    view(&visit, query.team_scope(visit.event())?).await
}

async fn view(visit: &Visit, scope: Scope) -> Result<Json<StandingsView>> {
    let tournament = visit.with_standings().await?;
    let standings = tournament.standings_for(scope)?;
    let number = |figure: &Figure| figure.whole().map_or_else(|| Value::from(figure.rounded(4)), Value::from);
    let settings = &tournament.event.settings;
    let ids_in = |stage: u32| standings.tiebreaks_in(stage).into_iter().map(String::from).collect();
    let tiebreaks: Vec<Arc<[String]>> = (1..=settings.formats().len() as u32).map(ids_in).collect();
    let counters: Arc<[String]> = settings
        .scoring
        .counters
        .iter()
        .filter(|_| !standings.are_of_teams())
        .map(|counter| counter.id.clone())
        .collect();
    let rows = standings.rows().map(|(player, row)| RowView {
        place: row.place,
        player: (!standings.are_of_teams()).then_some(player.id),
        team: player.team().or(player.is_team().then_some(player.id)),
        name: player.name().to_owned(),
        status: player.details.status,
        points: row.points,
        running: row.running(),
        scores: row.lines.iter().map(Line::raw_score).collect(),
        played: row.played(),
        wins: row.count(Verdict::Win),
        draws: row.count(Verdict::Draw),
        losses: row.count(Verdict::Loss),
        stage: row.stage,
        group: row.group().map(|own| own.group),
        place_in_group: row.group().map(|own| own.place),
        seed: row.run().map(|run| run.seed),
        tiebreaks: ById(
            tiebreaks[row.stage as usize - 1].clone(),
            row.tiebreaks.iter().map(number).collect(),
        ),
        counters: ById(counters.clone(), row.counters.clone()),
    });
    Ok(Json(StandingsView { after: standings.after, stage: standings.stage, rows: rows.collect() }))
}
