//! Team events and doubles.

mod api;
mod in_browser;
mod pages;
mod secrecy;

use serde_json::{Value, json};

use crate::support::*;

/// Each team is named after its players: "ABC" has A as its captain.
async fn with_teams(settings: Value, teams: &str) -> Event {
    let event = Event::with(settings, &teams.replace(' ', "")).await;
    for name in teams.split_whitespace() {
        let players: Vec<i64> = name.chars().map(|letter| event.id(&letter.to_string())).collect();
        event.post("/teams", json!({"name": name, "players": players})).await.ok();
    }
    event
}

/// ABCG and DEF have named their defenders, and HIJ has a bye.
pub async fn in_mid_exchange() -> Event {
    let event = with_teams(json!({"teams": {"size": 3}}), "ABCG DEF HIJ").await;
    event.patch("/list-settings", json!({"required": true})).await.ok();
    let [a, b, rest] = [team(&event, "ABCG").await, team(&event, "DEF").await, team(&event, "HIJ").await]
        .map(|team| team["id"].clone());
    event.post("/rounds/1", json!({"matches": [{"a": a, "b": b}], "team_byes": [rest]})).await.ok();
    let met = event.act("/rounds/1/publish").await.ok()["matches"][0].clone();
    choose(&event, "A", &met, &[1]).await;
    choose(&event, "D", &met, &[3]).await;
    event
}

async fn team(event: &Event, name: &str) -> Value {
    let teams = event.get("/teams").await.ok();
    items(&teams["teams"])
        .iter()
        .find(|team| team["name"] == name || team["shown_as"] == name)
        .unwrap()
        .clone()
}

/// Publishes a round of one match, and returns that.
async fn meet(event: &Event, round: u32, a: &str, b: &str) -> Value {
    let matches = json!([{"a": team(event, a).await["id"], "b": team(event, b).await["id"]}]);
    event.post(&format!("/rounds/{round}"), json!({"matches": matches})).await.ok();
    event.act(&format!("/rounds/{round}/publish")).await.ok()["matches"][0].clone()
}

async fn choose(event: &Event, captain: &str, met: &Value, seats: &[usize]) -> Value {
    let (api, path) = (event.as_player(captain), format!("/matches/{}", met["id"]));
    let version = api.get(&path).await.ok()["version"].clone();
    api.post(&format!("{path}/moves"), json!({"do": "choose", "seats": seats, "version": version})).await.ok()
}

/// "ABC2 DEF0", best first.
async fn team_totals(event: &Event) -> String {
    let standings = event.public().get("/team-standings").await.ok();
    let total = |row: &Value| format!("{}{}", row["name"].as_str().unwrap(), row["points"]);
    items(&standings["rows"]).iter().map(total).collect::<Vec<_>>().join(" ")
}
