//! An action changes only what it names, and asks before it discards what someone entered.

use crate::support::*;

/// Round 1 is A v B and C v D, and A and B have taken a step in setting up.
async fn under_way() -> Event {
    let event = Event::with(json!({"ruleset": "spearhead"}), "ABCD").await;
    event.patch("/rounds/1/scenario", json!({"title": "The Brigde"})).await.ok();
    event.pair(1, "AB CD").await;
    let path = format!("{}/set-up", event.game_path(1, "A").await);
    let next = event.get(&path).await.ok()["next"].clone();
    event.as_player("A").post(&path, first_answer(&next)).await.ok();
    assert_eq!(steps_done(&event).await, 1);
    event
}

async fn steps_done(event: &Event) -> Value {
    event.get(&format!("{}/set-up", event.game_path(1, "A").await)).await.ok()["steps_done"].clone()
}

fn edit(event: &Event, edit: &str, a: &str, b: &str) -> Value {
    json!({"edit": edit, "a": event.id(a), "b": event.id(b)})
}

#[tokio::test]
async fn set_ups_outlast_a_new_briefing_and_being_unpublished() {
    let event = under_way().await;
    event.patch("/rounds/1/scenario", json!({"title": "The Bridge"})).await.ok();
    assert_eq!(steps_done(&event).await, 1);
    for step in ["unpublish", "publish"] {
        event.act(&format!("/rounds/1/{step}")).await.ok();
    }
    assert_eq!(steps_done(&event).await, 1);

    event.finish(&json!({"games": [event.game(1, "C").await]}), 8, 2).await;
    event.patch("/rounds/1/scenario", json!({"text": "Hold it."})).await.ok();
    let cards = event.get("/rounds/1/cards.pdf").await.pdf();
    assert_eq!((cards.matches("Hold it.").count(), cards.matches("Brigde").count()), (2, 0));
}

#[tokio::test]
async fn whatever_would_end_a_set_up_asks_first() {
    let event = under_way().await;
    let loss = "Setting up has begun at table 1";
    let fixed = json!({"scenario": {"fixed": "hasty-attack"}});
    for is_published in [true, false] {
        event.patch("/rounds/1/scenario", fixed.clone()).await.refused(409, loss);
        event.post("/rounds/1/edits", edit(&event, "swap", "A", "C")).await.refused(409, loss);
        event
            .post("/rounds/1/edits", json!({"edit": "unpair", "player": event.id("B")}))
            .await
            .refused(409, loss);
        event.delete("/rounds/1").await.refused(409, loss);
        event.act(if is_published { "/rounds/1/unpublish" } else { "/rounds/1/publish" }).await.ok();
    }
    let page = event.desk().await.get("/e/trial/desk/scenarios/1").await;
    let question = page.submit("Save the scenario", &[("scenario", "Everyone plays Hasty")]).await;
    assert_eq!(steps_done(&event).await, 1);
    question.says(loss).submit("Go ahead", &[]).await;
    assert_eq!(steps_done(&event).await, 0);
}

#[tokio::test]
async fn a_swap_asks_before_it_discards_a_report_and_again_if_there_is_more_to_lose() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    let report = async |name| {
        let path = format!("{}/reports", event.game_path(1, name).await);
        event.as_player(name).post(&path, json!({"a": {"vp": 7}, "b": {"vp": 3}})).await.ok()
    };
    report("A").await;
    let desk = event.desk().await;
    let page = desk.get("/e/trial/desk/rounds/1").await;
    let question = page.submit("Swap them", &[("swap.player", "B ·"), ("swap.other_player", "C ·")]).await;
    question.says("A has reported a result for table 1");
    report("D").await;
    let again = question.submit("Go ahead", &[]).await;
    again.says("D has reported a result for table 2").submit("Go ahead", &[]).await.says("is discarded");
    assert_eq!(pairs(&event, &event.round(1).await), "AC BD");
    desk.get("/e/trial/desk/history").await.says("report from A: 7–3 → none");
}

#[tokio::test]
async fn a_repair_names_everyone_else_whom_it_moves() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    let page = event.desk().await.get(&format!("/e/trial/desk{}", event.game_path(1, "A").await)).await;
    page.submit("Move the game", &[("table", "2")]).await.says("C was at table 2, and is now at table 1.");
}

#[tokio::test]
async fn the_table_form_changes_only_what_was_typed() {
    let event = Event::of("").await;
    let blank = event.desk().await.get("/e/trial/desk/planning").await;
    blank.submit("Save the table", &[("number", "3"), ("name", "Bocage"), ("terrain", "Hedges")]).await;
    blank.submit("Save the table", &[("number", "3"), ("closed", "true")]).await;
    let page = blank.submit("Save the table", &[("number", "3"), ("name", "Farm")]).await;
    let table = async || event.get("/tables").await.ok()["tables"][0].clone();
    assert_eq!(table().await, json!({"number": 3, "name": "Farm", "terrain": "Hedges", "closed": true}));
    page.follow("Table 3: Farm")
        .await
        .submit("Save the table", &[("terrain", ""), ("closed", "false")])
        .await;
    assert_eq!(table().await, json!({"number": 3, "name": "Farm", "terrain": null, "closed": false}));
}

#[tokio::test]
async fn a_draft_that_is_drawn_again_follows_what_is_arranged_now() {
    let event = Event::of("ABCDEF").await;
    let unarranged = pairs(&event, &event.draft(1).await);
    let page = event.desk().await.get("/e/trial/desk/rounds/1").await;
    page.submit("Draw again", &[]).await.says("Nothing has changed");

    let strangers = [0, 3].map(|at| event.id(&unarranged[at..=at]));
    for arrangement in [
        json!({"kind": "game", "round": 1, "a": strangers[0], "b": strangers[1]}),
        json!({"kind": "bye", "round": 1, "player": strangers[0]}),
        json!({"kind": "sit-out", "round": 1, "player": strangers[0]}),
    ] {
        let id = event.post("/arrangements", arrangement).await.ok()["id"].clone();
        assert_ne!(pairs(&event, &event.act("/rounds/1/redraw").await.ok()), unarranged);
        event.delete(&format!("/arrangements/{id}")).await.ok();
        assert_eq!(pairs(&event, &event.act("/rounds/1/redraw").await.ok()), unarranged);
    }
}

#[tokio::test]
async fn a_playing_organiser_who_pairs_themself_again_is_marked() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    event.post("/staff/me", json!({"player": event.id("A")})).await.ok();
    event.post("/rounds/1/edits", json!({"edit": "unpair", "player": event.id("A")})).await.ok();
    event.post("/rounds/1/edits", edit(&event, "pair", "A", "B")).await.ok();
    let marks = async || {
        [event.game(1, "B").await, event.game(1, "D").await].map(|game| game["edited_by_own_player"] == true)
    };
    assert_eq!(marks().await, [true, false]);
    event.post("/rounds/1/edits", edit(&event, "swap", "A", "C")).await.ok();
    assert_eq!(marks().await, [true, true]);
}

#[tokio::test]
async fn removing_an_army_asks_before_its_list_goes() {
    let mut event = Event::of("").await;
    let player = event.add(json!({"name": "A", "armies": [{"nation": "Elves"}, {"nation": "Orcs"}]})).await;
    let draft = json!({"content": {"text": "Ten boars"}}).to_string();
    event
        .send(reqwest::Method::PUT, &format!("/lists/{}/draft", player["armies"][1]["id"]), draft)
        .await
        .ok();
    let (path, one_army) = (format!("/players/{}", player["id"]), json!({"armies": [{"nation": "Elves"}]}));
    event.patch(&path, one_army.clone()).await.refused(409, "its army list goes with it");
    event.patch(&format!("{path}?force=true"), one_army).await.ok();
}

#[tokio::test]
async fn a_draw_is_made_again_if_its_players_change_before_it_is_saved() {
    let event = Event::of("ABCD").await;
    let (holder, watcher) =
        (connect(&event.server.database_url).await, connect(&event.server.database_url).await);
    holder.batch_execute("BEGIN; UPDATE events SET revision = revision + 1").await.unwrap();
    let drop_meanwhile = async {
        let waiting =
            "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        eventually("the draw wants the lock", async || {
            !watcher.query(waiting, &[]).await.unwrap().is_empty()
        })
        .await;
        holder
            .batch_execute("UPDATE players SET status = 'withdrawn' WHERE name > 'B'; COMMIT")
            .await
            .unwrap();
    };
    let (draft, ()) = tokio::join!(event.draft(1), drop_meanwhile);
    assert_eq!(pairs(&event, &draft), "AB");
}

#[tokio::test]
async fn a_change_of_game_asks_before_the_old_games_prices_go() {
    let event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    let prices = json!([{"nation": "italian", "unit": "Semovente", "cost": "9"}]);
    event.patch("/list-settings", json!({"overrides": {"prices": prices}})).await.ok();
    let modern = json!({"ruleset": "modern-spearhead"});
    event.patch("", modern.clone()).await.refused(409, "own prices");
    assert_has(event.get("/prices.csv").await.text(), "Semovente");
    event.patch("?force=true", modern).await.ok();
    assert_lacks(event.get("/prices.csv").await.text(), "Semovente");
}

#[tokio::test]
async fn deleting_a_round_asks_before_it_takes_back_a_forfeit_and_keeps_a_record() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    event.post("/rounds/1/edits", json!({"edit": "forfeit", "player": event.id("B")})).await.ok();
    event.delete("/rounds/1").await.refused(409, "A will lose the points");
    event.delete("/rounds/1?force=true").await.ok();
    let history = event.desk().await.get("/e/trial/desk/history").await;
    assert_has(history.all("li:first-child div small").concat(), "wins by forfeit");
}
