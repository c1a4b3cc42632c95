//! Army lists.

mod approval;
mod builder;
mod drafts;
mod files;
mod read;
mod secrecy;

use reqwest::Method;

use crate::support::*;

const DIVISION: &str = "Panzer Division 1944";

/// A 1944 Spearhead event. A and C are German, and B and D British.
async fn spearhead() -> Event {
    let period = json!({"year": 1944, "theatre": "western-europe"});
    let mut event = Event::with(json!({"ruleset": "spearhead", "period": period}), "").await;
    for (name, nation) in [("A", "german"), ("B", "british"), ("C", "german"), ("D", "british")] {
        event.add(json!({"name": name, "armies": [{"nation": nation}]})).await;
    }
    event
}

/// A German army that is clean with 10 Panthers, and over its Attack budget with 30.
fn army(panthers: u32) -> Value {
    let hq = json!({"role": "brigade-hq", "stands": [{"unit": "Rifles"}]});
    let tanks = json!({"name": "Zinnober", "role": "battalion", "stands": [{"unit": "Pzkpfw V Panther", "count": panthers}]});
    let guns = json!({"role": "support", "stands": [{"unit": "Pak 40"}]});
    json!({"spearhead": {"nation": "german", "lists": [
        {"kind": "defend", "division": DIVISION, "formations": [hq]},
        {"kind": "attack", "division": DIVISION, "formations": [hq, tanks]},
        {"kind": "option-a", "name": "Guns", "goes_with": ["defend"], "division": DIVISION, "formations": [guns]},
    ]}})
}

/// The path of a player's first list, in the API and under the event's pages.
async fn list_of(event: &Event, name: &str) -> String {
    format!("/lists/{}", event.get(&format!("/players/{}", event.id(name))).await.ok()["armies"][0]["id"])
}

/// The API under a player's first list, as the player and as the organiser.
async fn hands(event: &Event, name: &str) -> (Api, Api) {
    let list = list_of(event, name).await;
    (event.as_player(name).under(&list), event.under(&list))
}

async fn save(list: &Api, content: Value) -> Value {
    list.send(Method::PUT, "/draft", json!({"content": content}).to_string()).await.ok()
}

async fn submit(list: &Api, content: Value) -> Value {
    save(list, content).await;
    list.act("/submit").await.ok()
}

/// Puts a new account on the staff, and returns its API.
async fn appoint(event: &Event, email: &str, role: &str, plays_as: Option<&str>) -> Api {
    let token = event.server.add_organiser(email);
    let sql =
        "INSERT INTO staff SELECT events.id, organisers.id, $1, $2 FROM events, organisers WHERE email = $3";
    let player = plays_as.map(|name| event.id(name));
    connect(&event.server.database_url).await.execute(sql, &[&role, &player, &email]).await.unwrap();
    event.with_token(Some(&token))
}
