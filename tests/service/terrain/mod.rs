//! The maps of Spearhead tables: in the API, on the pages and on paper.

mod browser;
mod pages;

use crate::support::*;

async fn spearhead_event(letters: &str) -> Event {
    let period = json!({"year": 1944, "theatre": "western-europe"});
    Event::with(json!({"ruleset": "spearhead", "period": period}), letters).await
}

async fn map(event: &Event, table: u32) -> Value {
    event.get(&format!("/maps/{table}")).await.ok()["map"].take()
}

fn objectives(map: &Value) -> Vec<&Value> {
    items(&map["pieces"]).iter().filter(|piece| piece["objective"] == true).collect()
}

#[tokio::test]
async fn anyone_can_have_a_table_generated_and_checked() {
    let server = Server::start().await;
    for (id, ground) in [("spearhead", "temperate"), ("modern-spearhead", "snow")] {
        let api = server.api().public().under(&format!("/rulesets/{id}/terrain"));
        let order = json!({"seed": 5, "ground": ground});
        let mut table = api.post("", order.clone()).await.ok();
        assert_eq!(api.post("", order).await.ok(), table);
        let candidates = items(&table["pieces"]).iter().filter(|piece| piece["candidate"] == true);
        let mut zones: Vec<i64> = candidates.map(|piece| piece["zone"].as_i64().unwrap()).collect();
        zones.sort_unstable();
        assert_eq!((zones, objectives(&table).len()), (vec![1, 2, 3, 4, 5, 6], 5));
        assert_eq!(api.post("/check", json!({"map": table})).await.ok(), json!({"findings": []}));

        for piece in table["pieces"].as_array_mut().unwrap() {
            piece["objective"] = piece["candidate"].clone();
        }
        let findings = api.post("/check", json!({"map": table})).await.ok()["findings"].take();
        assert_eq!((items(&findings).len(), &findings[0]["section"]), (1, &json!("§3.3")));

        table["pieces"][0]["outline"][0] = json!([i32::MAX, 0]);
        api.post("/check", json!({"map": table})).await.refused(422, "over the edge of the table");
        api.post("", json!({"seed": 5, "ground": "moon"})).await.refused(422, "desert");
    }
    server
        .api()
        .post("/rulesets/command-horizon/terrain", json!({"seed": 1}))
        .await
        .refused(422, "no terrain rules");
}

#[tokio::test]
async fn a_change_must_be_made_to_the_latest_map_and_a_loss_agreed_to() {
    let event = spearhead_event("ABCD").await;
    let hall = event.post("/maps", json!({"ground": "desert"})).await.ok();
    assert_eq!(items(&hall["maps"]).len(), 2);
    let addition = json!({"do": "add", "kind": "wood", "zone": 3, "version": hall["maps"][0]["version"]});
    let changed = event.post("/maps/1/edits", addition.clone()).await.ok();
    assert_has(changed["findings"][0]["message"].as_str().unwrap(), "does not belong on a desert table");
    event.post("/maps/1/edits", addition).await.refused(409, "has changed since you loaded it");
    event.post("/maps/1/edits", json!({"do": "remove", "piece": 999})).await.refused(422, "no piece 999");

    event.post("/maps/1", json!({})).await.refused(409, "It will be lost");
    event.delete("/maps").await.refused(409, "The maps of tables 1");
    assert_eq!(map(&event, 1).await, changed["map"]);
    event.delete("/maps/1?force=true").await.ok();
    event.get("/maps/1").await.refused(404, "Table 1 has no map");
}

#[tokio::test]
async fn a_map_reaches_its_games_set_up_card_and_score_sheet() {
    let event = spearhead_event("ABCD").await;
    let desert = event.post("/maps/1", json!({"ground": "desert"})).await.ok()["map"].take();
    let count = objectives(&desert).len();
    event.pair(1, "AB CD").await;
    let game = event.as_player("A").under(&event.game_path(1, "A").await);
    assert_eq!(game.get("/set-up").await.ok()["map"], desert);

    let card = event.get("/rounds/1/cards.pdf?table=1").await.pdf();
    assert_has(&card, &format!("The terrain is as on the map, with {count} objectives. It is desert"));
    assert_has(&card, "Desert road");
    assert_lacks(&card, "places terrain first");
    assert_has(
        event.get("/rounds/1/cards.pdf?table=2").await.pdf(),
        "Stop when the higher has no moves left",
    );

    let seat = |role, held| json!({"role": role, "sheet": {"objectives_held": held}});
    let sheet =
        |held| json!({"scenario": "hasty-attack", "a": seat("attacker", held), "b": seat("defender", 0)});
    game.post("/reports", sheet(count + 1)).await.refused(422, &count.to_string());
    game.post("/reports", sheet(count)).await.ok();
}

#[tokio::test]
async fn the_sheets_total_what_to_bring_and_place_every_piece() {
    let event = spearhead_event("ABCD").await;
    assert_has(event.get("/terrain.pdf").await.pdf(), "No table has a map yet");
    event.patch("/tables/2", json!({"name": "The Mill"})).await.ok();
    let hall = event.post("/maps", json!({})).await.ok();
    event.patch("", json!({"terrain_owned": {"hills": 1}})).await.ok();
    let hills = hall["needed"]["hills"].as_u64().unwrap();
    let shortages = event.get("/maps").await.ok()["shortages"].take();
    assert_eq!(shortages, json!([{"supply": "hills", "needed": hills, "owned": 1}]));

    let all = event.get("/terrain.pdf").await.pdf();
    for words in ["Terrain to bring for 2 tables", &format!("Hills {hills}"), "Setting up table 1"] {
        assert_has(&all, words);
    }
    let sheet = event.get("/terrain.pdf?table=2").await.pdf();
    assert_has(&sheet, "Setting up table 2: The Mill");
    assert_lacks(&sheet, "to bring");
    assert_eq!(sheet.matches('★').count(), 5);
    for piece in items(&hall["maps"][1]["map"]["pieces"]).iter().filter(|piece| piece["kind"] == "wood") {
        assert_has(&sheet, &format!("{} Wood", piece["number"]));
    }
}

#[tokio::test]
async fn a_copy_of_the_event_has_its_maps_and_its_terrain() {
    let event = spearhead_event("").await;
    event.patch("", json!({"terrain_owned": {"woods": 0}})).await.ok();
    event.post("/maps/3", json!({})).await.ok();
    let api = event.server.api();
    let copy = api.post("/events", json!({"slug": "next", "name": "Next", "copy_of": "trial"})).await.ok();
    assert_eq!(copy["terrain_owned"], json!({"woods": 0}));
    assert_eq!(api.get("/events/next/maps/3").await.ok()["map"], map(&event, 3).await);
}
