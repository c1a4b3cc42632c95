//! What reaches across events: people, seasons and the front page.

mod browser;
mod front_page;
mod people;
mod seasons;

use reqwest::Method;

use crate::support::*;

/// An event with these players, each a name or their details. Returns the API under it.
async fn entered(api: &Api, slug: &str, players: Value) -> Api {
    api.post("/events", json!({"slug": slug, "name": slug, "ruleset": "generic", "rounds": 1})).await.ok();
    let event = api.under(&format!("/events/{slug}"));
    for player in items(&players) {
        event
            .post("/players", if player.is_string() { json!({"name": player}) } else { player.clone() })
            .await
            .ok();
    }
    event
}

/// A closed event whose players finished in the order given.
async fn finished(api: &Api, slug: &str, players: Value) -> Api {
    let event = entered(api, slug, players).await;
    let ids: Vec<Value> = players_of(&event).await.iter().map(|player| player["id"].clone()).collect();
    let pairs = ids.iter().zip(ids.iter().rev()).take(ids.len() / 2);
    event
        .post("/rounds/1", json!({"games": pairs.map(|(a, b)| json!({"a": a, "b": b})).collect::<Value>()}))
        .await
        .ok();
    let round = event.act("/rounds/1/publish").await.ok();
    for game in items(&round["games"]) {
        let rank = ids.iter().position(|id| *id == game["a"]).unwrap();
        let scores = json!({"a": {"vp": 10 - rank}, "b": {"vp": rank}});
        event.post(&format!("/games/{}/reports", game["id"]), scores).await.ok();
    }
    event.act("/close").await.ok();
    event
}

/// In the order in which they entered.
async fn players_of(event: &Api) -> Vec<Value> {
    let mut players = items(&event.get("/players").await.ok()["players"]).to_vec();
    players.sort_by_key(|player| player["entry"].as_u64());
    players
}

/// The season `year`, which gives 10, 9, 8 and so on, over these events. Returns the API under it.
async fn season(api: &Api, events: &[&str]) -> Api {
    let points = json!({"scheme": "by-place", "first": 10, "step": 1});
    api.post("/seasons", json!({"slug": "year", "name": "The Year", "points": points})).await.ok();
    let season = api.under("/seasons/year");
    for event in events {
        season.put(&format!("/events/{event}"), json!({})).await.ok();
    }
    season
}

async fn import(season: &Api, query: &str, table: &'static str) -> Answer {
    season.send(Method::POST, &format!("/placings?{query}"), table).await
}

/// "Ada 19, Bo 9", as anyone sees it.
async fn table(season: &Api) -> String {
    let standings = season.public().get("/standings").await.ok();
    let row = |row: &Value| format!("{} {}", row["name"].as_str().unwrap(), row["points"]);
    items(&standings["rows"]).iter().map(row).collect::<Vec<_>>().join(", ")
}

async fn names(api: &Api) -> Vec<String> {
    let people = api.get("/people").await.ok();
    items(&people["people"]).iter().map(|person| person["name"].as_str().unwrap().to_owned()).collect()
}

/// The path of the first person who has that name.
async fn person(api: &Api, name: &str) -> String {
    let people = api.get("/people").await.ok();
    format!(
        "/people/{}",
        items(&people["people"]).iter().find(|person| person["name"] == name).unwrap()["id"]
    )
}
