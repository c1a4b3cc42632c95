//! The paper and the spreadsheets of team events and doubles.

mod games;
mod paper;
mod rosters;

use reqwest::Method;

use crate::support::*;

const BIRDS: [&str; 5] = ["Auk", "Bittern", "Crane", "Dunlin", "Egret"];
const PAIRS: &str = "Name,Pair,Army\nAda Quill,Tin Hats,Elves\nBo Marsh,Tin Hats,Orcs\nCy Frost,2,Dwarfs\n\
                     Di Vale,2,\nEd Pike,3,\nFlo Reed,3,\nGus Thorn,4,\nHal Moss,4,";

fn teams_of(size: usize, match_ups: &str) -> Value {
    json!({"teams": {"size": size, "match_ups": match_ups}})
}

/// "Auks" has the players "Auk a", "Auk b" and so on, and each has an army of their own.
fn roster(players: &[usize]) -> String {
    let mut file = "Name,Team,Army\n".to_owned();
    for (bird, count) in BIRDS.iter().zip(players) {
        for letter in ('a'..).take(*count) {
            file += &format!("{bird} {letter},{bird}s,Host {letter}\n");
        }
    }
    file
}

async fn event_of(settings: &Value, roster: &str) -> Event {
    let event = Event::with(settings.clone(), "").await;
    import(&event, "/players/import", roster).await;
    event
}

/// An empty event on the same server.
async fn another(event: &Event, settings: &Value) -> Api {
    let mut copy = json!({"slug": "copy", "name": "Copy", "ruleset": "generic"});
    json_patch::merge(&mut copy, settings);
    event.server.api().post("/events", copy).await.ok();
    event.server.api().under("/events/copy")
}

async fn send(api: &Api, path: &str, file: &str) -> Answer {
    api.send(Method::POST, path, file.to_owned()).await
}

/// How many rows were added, updated and left unchanged.
async fn import(api: &Api, path: &str, file: &str) -> [u64; 3] {
    let answer = send(api, path, file).await.ok();
    ["added", "updated", "unchanged"].map(|count| answer[count].as_u64().unwrap())
}

/// That of a player, a team or a pair.
async fn id(api: &Api, name: &str) -> i64 {
    let (players, teams) = (api.get("/players").await.ok(), api.get("/teams").await.ok());
    let mut all = items(&players["players"]).iter().chain(items(&teams["teams"]));
    all.find(|entry| entry["name"] == name).unwrap()["id"].as_i64().unwrap()
}

/// Publishes a round made by hand.
async fn meet(api: &Api, round: u32, teams: &[[&str; 2]], byes: &[&str]) -> Value {
    let (mut matches, mut team_byes) = (Vec::new(), Vec::new());
    for [a, b] in teams {
        matches.push(json!({"a": id(api, a).await, "b": id(api, b).await}));
    }
    for team in byes {
        team_byes.push(id(api, team).await);
    }
    api.post(&format!("/rounds/{round}"), json!({"matches": matches, "team_byes": team_byes})).await.ok();
    api.act(&format!("/rounds/{round}/publish")).await.ok()
}

async fn make_move(api: &Api, met: &Value, chosen: Value) {
    api.post(&format!("/matches/{}/moves", met["id"]), chosen).await.ok();
}

/// Each team's first player defends, and meets the other's second.
async fn play_one_exchange(event: &Event, met: &Value, captains: [&str; 2]) {
    for seats in [json!([1]), json!([2, 3]), json!([2])] {
        let version = event.get(&format!("/matches/{}", met["id"])).await.ok()["version"].take();
        for captain in captains {
            let player = event.get(&format!("/players/{}", id(event, captain).await)).await.ok();
            make_move(
                &event.with_token(player["token"].as_str()),
                met,
                json!({"do": "choose", "seats": seats, "version": version}),
            )
            .await;
        }
    }
}
