use adjutant_domain::ids::PlayerId;
use adjutant_domain::scoring::Verdict;
use adjutant_domain::standings::Figure;
use adjutant_domain::tournament::player::PlayerStatus;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::answer::Json;
use crate::actions::access::Visit;
use crate::error::Result;
use crate::http::Query;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Standings")]
pub struct StandingsView {
    after: u32,
    rows: Vec<RowView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Row")]
pub struct RowView {
    place: u32,
    player: PlayerId,
    name: String,
    status: PlayerStatus,
    points: i64,
    /// The total after each round.
    running: Vec<i64>,
    wins: usize,
    draws: usize,
    losses: usize,
    /// By the id of each of the event’s tiebreaks.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    tiebreaks: Map<String, Value>,
}

pub async fn show(visit: Visit, Query(query): Query) -> Result<Json<StandingsView>> {
    let tournament = visit.with_standings().await?;
    let standings = tournament.standings_after(query.number("after")?)?;
    let number = |figure: &Figure| figure.whole().map_or_else(|| Value::from(figure.rounded(4)), Value::from);
    let names = || standings.tiebreaks().iter().map(|tiebreak| tiebreak.id().to_owned());
    let rows = standings.rows().map(|(player, row)| RowView {
        place: row.place,
        player: player.id,
        name: player.name().to_owned(),
        status: player.details.status,
        points: row.points,
        running: row.running(),
        wins: row.count(Verdict::Win),
        draws: row.count(Verdict::Draw),
        losses: row.count(Verdict::Loss),
        tiebreaks: names().zip(row.tiebreaks.iter().map(number)).collect(),
    });
    Ok(Json(StandingsView { after: standings.after, rows: rows.collect() }))
}
