//! The entries that the first release stored keep the seed secret, follow a name, and can be erased.

use super::*;

/// The event's seed before it was changed, and since.
const SEEDS: [&str; 2] = ["731905284", "864213579"];

/// The renamed player's names, clubs and addresses.
const TRACES: [&str; 8] =
    ["ottoline", "fizzwick", "gooseberry", "old.example", "philippa", "wobblecog", "marzipan", "new.example"];

fn traces_in(text: &str) -> Vec<&'static str> {
    let text = text.to_lowercase();
    TRACES.into_iter().filter(|trace| text.contains(trace)).collect()
}

/// The history, through the API and on its page.
async fn told(server: &Server, email: &str) -> String {
    let token = server.command(&["organiser", "token", email], "").unwrap();
    let entries = history(&event(server, TEACUP).with_token(Some(&token))).await;
    let page = server.signed_in(email).await.get(&format!("/e/{TEACUP}/desk/history")).await;
    page.says("Published round 3");
    format!("{} {}", Value::from(entries), page.html)
}

/// Every row of every table, whatever the tables have become.
async fn stored(server: &Server) -> String {
    let every_table = "SELECT string_agg(query_to_xml(format('TABLE %I', tablename), false, false, '')::text, '') \
                       FROM pg_tables WHERE schemaname = 'public'";
    connect(&server.database_url).await.query_one(every_table, &[]).await.unwrap().get(0)
}

async fn path_of(event: &Api, name: &str) -> String {
    let players = event.get("/players").await.ok();
    let player = items(&players["players"]).iter().find(|player| player["name"] == name).unwrap();
    format!("/players/{}", player["id"])
}

#[tokio::test]
async fn the_history_gives_away_neither_seed() {
    for server in both().await {
        let event = event(&server, TEACUP);
        assert_eq!(event.get("").await.ok()["pairing"]["seed"].to_string(), SEEDS[1]);
        let told = told(&server, ORGANISER).await + &event.get("/archive").await.ok()["history"].to_string();
        assert_has(&told, "pairing seed");
        for seed in SEEDS {
            assert_lacks(&told, seed);
        }
    }
}

#[tokio::test]
async fn only_the_organiser_who_does_not_play_sees_the_seed() {
    let (server, playing) = (opened().await, "hugo@example.org");
    let event = event(&server, TEACUP);
    let token = server.command(&["organiser", "token", playing], "").unwrap();
    let link = RECORDED["events"][TEACUP]["links"]["1"].as_str().unwrap();
    for token in [Some(token.as_str()), RECORDED["umpire_token"].as_str(), Some(link), None] {
        let settings = event.with_token(token).get("").await.ok();
        assert_eq!(settings["pairing"]["first_round"], "random");
        assert_eq!(settings["pairing"].get("seed"), None);
    }
    let settings = format!("/e/{TEACUP}/desk/settings/draw");
    assert_has(server.signed_in(ORGANISER).await.get(&settings).await.html, SEEDS[1]);

    // Nor may a new entry name the seed that it replaces, or the one that it sets.
    let page = server.signed_in(playing).await.get(&settings).await;
    assert_eq!(page.status, 200);
    event.patch("", json!({"pairing": {"seed": 597_531_864}})).await.ok();
    let seen = told(&server, playing).await + &page.html;
    assert_has(&seen, "pairing seed");
    for seed in [SEEDS[0], SEEDS[1], "597531864"] {
        assert_lacks(&seen, seed);
    }
}

#[tokio::test]
async fn stored_entries_follow_a_change_of_name() {
    let recorded = &RECORDED["events"][TEACUP];
    let name = recorded["answers"]["/players"]["players"][0]["name"].as_str().unwrap();
    let renamed: Value =
        recorded["history"].to_string().replace(name, "Barnaby Quillfeather").parse().unwrap();
    assert_ne!(renamed, recorded["history"]);
    for server in both().await {
        let event = event(&server, TEACUP);
        event.patch(&path_of(&event, name).await, json!({"name": "Barnaby Quillfeather"})).await.ok();
        assert_history_ends_with(&event, items(&renamed)).await;
    }
}

#[tokio::test]
async fn erasing_the_renamed_player_leaves_nothing_of_who_they_were_or_are() {
    for server in both().await {
        let event = event(&server, TEACUP);
        let found = async || {
            [
                told(&server, ORGANISER).await,
                event.get("/archive").await.ok().to_string(),
                stored(&server).await,
            ]
            .map(|text| traces_in(&text))
        };
        assert_eq!(found().await, [TRACES; 3]);
        event.act(&format!("{}/erase", path_of(&event, "Philippa Wobblecog").await)).await.ok();
        assert_eq!(found().await, [[""; 0]; 3]);
    }
}

#[tokio::test]
async fn erasing_a_player_keeps_every_entry_and_changes_only_theirs() {
    for server in both().await {
        let event = event(&server, TEACUP);
        let before = history(&event).await;
        event.act(&format!("{}/erase", path_of(&event, "Philippa Wobblecog").await)).await.ok();
        let after = history(&event).await;
        assert_eq!(after.len(), before.len() + 1);
        for (before, after) in before.iter().zip(&after[1..]) {
            assert_eq!(before == after, traces_in(&before.to_string()).is_empty(), "{before} became {after}");
        }
    }
}
