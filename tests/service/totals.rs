//! A total is the sum of what is listed, every view of it agrees, and only those who took part win anything.

use crate::support::*;

async fn adjust(event: &Event, name: &str, points: i32) {
    event
        .post("/adjustments", json!({"player": event.id(name), "points": points, "reason": "Late"}))
        .await
        .ok();
}

#[tokio::test]
async fn a_penalty_is_printed_even_once_its_round_is_deleted() {
    let event = Event::of("ABCD").await;
    event.play(1, "AB CD").await;
    event.pair(2, "AC BD").await;
    adjust(&event, "A", -7).await;
    event.delete("/rounds/2").await.ok();
    assert_eq!(event.totals().await, "C8 B2 D2 A1");
    for paper in ["/standings.pdf", "/crosstable.pdf"] {
        assert_has(event.get(paper).await.pdf(), "A’s total includes -7: Late");
    }
}

#[tokio::test]
async fn a_game_with_no_rule_of_its_own_asks_how_it_is_scored() {
    let server = Server::start().await;
    let form = server.signed_in(ORGANISER).await.get("/events/new").await;
    assert!(form.all("[name=preset][checked]").is_empty());
    assert_eq!(form.all("[data-asks-scoring]"), ["Command Horizon", "Modern quick-play", "Any other game"]);
    let refused = form.submit("Create the event", &[("name", "Open"), ("ruleset", "Any other")]).await;
    assert_eq!(refused.says("Choose how the game is scored").status, 422);
    refused.submit("Create the event", &[("preset", "uncapped")]).await.says("is created");
    assert_eq!(server.api().get("/events/open").await.ok()["scoring"]["points"]["max"], Value::Null);
    form.submit("Create the event", &[("name", "Bridge"), ("ruleset", "Spearhead")]).await.says("is created");
}

#[tokio::test]
async fn a_bye_follows_the_scheme_unless_it_was_chosen() {
    let win = |win: i32| json!({"scoring": {"points": {"scheme": "win-draw-loss", "win": win, "draw": 1, "loss": 0}}});
    let event = Event::with(win(3), "ABC").await;
    event.play(1, "AB C").await;
    assert_eq!(event.totals().await, "A3 C3 B0");
    event.patch("", win(2)).await.ok();
    assert_eq!(event.row("C").await["points"], 2);
    event.patch("", json!({"scoring": {"bye": {"points": 1}}})).await.ok();
    event.patch("", win(5)).await.ok();
    assert_eq!(event.row("C").await["points"], 1);

    let pack = "format = 1\nid = 'three'\nname = 'Three'\n[scoring]\n\
                points = { scheme = 'win-draw-loss', win = 3, draw = 1, loss = 0 }";
    let api = event.server.api();
    api.send(reqwest::Method::POST, "/rulesets", pack).await.ok();
    let from_pack =
        api.post("/events", json!({"slug": "three", "name": "Three", "ruleset": "three"})).await.ok();
    assert_eq!(from_pack["scoring"]["bye"]["points"], 3);
}

#[tokio::test]
async fn a_latecomer_or_a_no_show_who_never_played_takes_no_place_or_award() {
    let mut event = Event::with(json!({"rounds": 1}), "ABCD").await;
    event.pair(1, "AB CD").await;
    event.post("/rounds/1/edits", json!({"edit": "forfeit", "player": event.id("D")})).await.ok();
    event.edit_player("D", json!({"status": "dropped"})).await;
    event.finish(&event.round(1).await, 8, 2).await;
    event.add(json!({"name": "E", "painting": 9})).await;
    adjust(&event, "E", 9).await;
    assert_eq!(event.totals().await, "E9 A8 C6 B2");
    let awards = event.get("/awards").await.ok();
    let winners = items(&awards["awards"]).iter().map(|award| event.name(&award["players"][0]));
    assert_eq!(winners.collect::<String>(), "ACB");

    let question = event.desk().await.get("/e/trial/desk").await.submit("Close the event", &[]).await;
    question.says("Unpaired in round 1: E.").submit("Go ahead", &[]).await;
    assert_eq!(event.totals().await, "A8 C6 B2");
}

#[tokio::test]
async fn players_with_one_name_are_told_apart_on_paper_and_at_the_desk() {
    let mut event = Event::of("").await;
    for club in [None, None, Some("York")] {
        event.add(json!({"name": "Jo", "club": club})).await;
    }
    event.draw(1).await;
    let desk = event.desk().await;
    let mut views = Vec::new();
    for paper in ["links", "check-in", "standings", "crosstable", "rounds/1/pairings"] {
        views.push(event.get(&format!("/{paper}.pdf")).await.pdf());
    }
    for page in ["check-in", "players", "prizes"] {
        views.push(desk.get(&format!("/e/trial/desk/{page}")).await.text);
    }
    for view in views {
        assert_has(&view, "Jo (entry 1)");
        assert_has(&view, "Jo (entry 2)");
        assert_lacks(&view, "entry 3");
    }
}

#[tokio::test]
async fn painting_takes_decimals_with_a_point_or_a_comma() {
    let event = Event::of("ABC").await;
    let [a, b, c] = ["A", "B", "C"].map(|name| format!("{}.painting", event.id(name)));
    let page = event.desk().await.get("/e/trial/desk/prizes").await;
    page.submit("Save the scores", &[(&a, "NaN")]).await.says("out of range");
    page.submit("Save the scores", &[(&a, "7.5"), (&b, "7,75"), (&c, "7")]).await.says("Best painted armyB");
    let players = event.get("/players").await.ok();
    let scores = items(&players["players"]).iter().map(|player| player["painting"].to_string());
    assert_eq!(scores.collect::<Vec<_>>(), ["7.5", "7.75", "7"]);
}

#[tokio::test]
async fn closing_with_a_game_unplayed_names_it_and_asks() {
    let event = Event::with(json!({"rounds": 1}), "AB").await;
    event.pair(1, "AB").await;
    event.act(&format!("{}/postpone", event.game_path(1, "A").await)).await.ok();
    let desk = event.desk().await.get("/e/trial/desk").await;
    assert_lacks(&desk.says("A v B (round 1, table 1)").text, "Every round has been played");
    let question = desk.submit("Close the event", &[]).await;
    assert_eq!(event.get("").await.ok()["status"], "open");
    question.says("A v B (round 1, table 1)").submit("Go ahead", &[]).await.says("The event is closed");
}

#[tokio::test]
async fn the_crosstable_and_the_explanations_agree_with_the_standings() {
    let event = Event::of("ABCD").await;
    event.play(1, "AB CD").await;
    let crosstable = event.get("/crosstable.pdf").await.pdf();
    assert_has(&crosstable, "Crosstable after round 1");
    assert_has(&crosstable, "=1 #1 A 8 W v #3 8 =1 #2 C 8 W v #4 8 =3 #3 B");

    event.play(2, "AC BD").await;
    let earlier = event.server.visitor().get("/e/trial/standings?after=1").await.follow("A").await;
    assert_eq!(earlier.says("after round 1: place =1").all(".sum dd")[0], "8");
    event.draw(3).await;
    assert_has(event.get("/crosstable.pdf").await.pdf(), "Crosstable during round 3");
}

#[tokio::test]
async fn the_history_has_a_change_of_preset_in_two_lines() {
    let event = Event::of("").await;
    let desk = event.desk().await;
    desk.get("/e/trial/desk/settings/scoring")
        .await
        .submit("20–0", &[])
        .await
        .submit("Save the scoring", &[])
        .await;
    assert_eq!(
        desk.get("/e/trial/desk/history").await.all("li:first-child div small"),
        ["scoring bye points: 6 → 13", "scoring points: 0–10 victory points → 20–0"]
    );
}

#[tokio::test]
async fn todays_event_heads_the_front_page_and_every_other_is_on_a_later_one() {
    let today = chrono::Utc::now().date_naive();
    let event = Event::with(json!({"starts_on": today}), "").await;
    for number in 1..=55 {
        let starts_on = today + chrono::Days::new(10 + number);
        let later = json!({"slug": format!("e{number}"), "name": format!("E{number}"), "ruleset": "generic", "starts_on": starts_on});
        event.server.api().post("/events", later).await.ok();
    }
    let front = event.server.visitor().get("/").await;
    assert_eq!(front.all(".name")[..2], ["Trial Event", "E1"]);
    assert_eq!(front.follow("More events").await.all(".name"), ["E50", "E51", "E52", "E53", "E54", "E55"]);
}
