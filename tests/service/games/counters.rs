use super::*;
use crate::archives::{archive, restore};

#[tokio::test]
async fn a_phone_reports_counters_and_is_told_how_its_points_came_about() {
    let event = match_day().await;
    let id = event.game(1, "A").await["id"].clone();
    let [a, b, by_a] = ["a", "b", "counter-casualties-a"].map(|field| format!("{field}-{id}"));
    let page = event.phone("A").await.get("/e/trial/me").await;
    let refused = page.submit("Report the result", &[(&a, "1"), (&b, "1"), (&by_a, "-4")]).await;
    refused.says("“Casualties” is -4, but cannot be less than 0");
    assert_eq!([refused.value(&a), refused.value(&by_a)], ["1", "-4"]);
    refused.submit("Report the result", &[(&by_a, "4")]).await;

    let page = event.phone("B").await.get("/e/trial/me").await;
    page.says("1 to you, 1 to A (casualties: B 0, A 4)");
    event.as_player("B").post(&format!("/games/{id}/reports"), played([1, 1], [4, 0])).await.ok();
    assert_eq!(event.totals().await, "A5 B1 C0 D0");
    let explained = event.server.visitor().get(&format!("/e/trial/standings/{}", event.id("A"))).await;
    explained.says("A draw").says("Casualties");
}

#[tokio::test]
async fn counters_are_on_the_slips_the_standings_and_the_statistics() {
    let event = match_day().await;
    for paper in ["slips", "cards"] {
        let text = event.get(&format!("/rounds/1/{paper}.pdf")).await.pdf();
        assert_has(&text, "Touchdowns");
        assert_has(&text, "Casualties");
    }
    let slip = [
        ("table", "1"),
        ("a-slip", "2"),
        ("b-slip", "0"),
        ("counter-casualties-a-slip", "1"),
        ("counter-casualties-b-slip", "3"),
    ];
    event.desk().await.get("/e/trial/desk").await.submit("Save", &slip).await;
    assert_eq!(event.totals().await, "A3 B3 C0 D0");
    assert_has(event.get("/standings.pdf").await.pdf(), "Cas");
    assert_has(event.get("/standings.csv").await.text(), "Casualties");
    event.edit_player("B", json!({"armies": [{"id": event.get(&format!("/players/{}", event.id("B"))).await.ok()["armies"][0]["id"], "nation": "Orcs"}]})).await;
    event.server.visitor().get("/e/trial/statistics").await.says("Mean Cas").says("Orc0013.0 3.0");
}

#[tokio::test]
async fn counters_and_set_points_go_round_through_a_results_file_and_an_archive() {
    let event = match_day().await;
    enter(&event, "A", played([2, 1], [3, 1])).await.ok();
    enter(&event, "C", played([0, 0], [0, 2])).await.ok();
    let (path, set) =
        (format!("{}/points", event.game_path(1, "C").await), json!({"a": 4, "b": 0, "reason": "Late"}));
    event.send(Method::PUT, &path, set.to_string()).await.ok();
    assert_eq!(event.totals().await, "A5 C4 B1 D0");

    let (api, file) = (event.server.api(), event.get("/games.csv").await.text());
    let restored = restore(&api, "restored", &archive(&event).await).await;
    api.post("/events", json!({"slug": "copy", "name": "Copy", "copy_of": "trial"})).await.ok();
    let copy = api.under("/events/copy");
    copy.send(Method::POST, "/players/import", event.get("/players.csv").await.bytes).await.ok();
    copy.send(Method::POST, "/games/import", file.clone()).await.ok();
    for other in [restored, copy] {
        assert_eq!(other.get("/games.csv").await.text(), file);
        assert_eq!(other.get("/standings.csv").await.text(), event.get("/standings.csv").await.text());
    }
    event.delete(&path).await.ok();
    assert_eq!(event.totals().await, "A5 D3 C1 B1");
}

#[tokio::test]
async fn the_desk_sets_a_games_points_with_a_reason_that_everyone_reads() {
    let event = match_day().await;
    enter(&event, "A", played([2, 1], [0, 0])).await.ok();
    let page = event.desk().await.get(&format!("/e/trial/desk{}", event.game_path(1, "A").await)).await;
    let typed = [("points-a", "0"), ("points-b", "2"), ("Reason", "Twelve <b>on</b> the pitch")];
    page.submit("Set the points", &typed).await;
    assert_eq!(event.totals().await, "B2 A0 C0 D0");
    let explained = event.server.visitor().get(&format!("/e/trial/standings/{}", event.id("A"))).await;
    explained.says("Twelve <b>on</b> the pitch");
    page.submit("Set the points", &[("points-a", "9"), ("points-b", "9"), ("Reason", "Old page")]).await;
    assert_eq!(event.totals().await, "B2 A0 C0 D0");
}

#[tokio::test]
async fn flames_of_war_needs_its_winner_named_and_a_time_out_loses_for_both() {
    let event = Event::with(json!({"ruleset": "flames-of-war"}), "ABCD").await;
    event.pair(1, "AB CD").await;
    enter(&event, "A", json!({"a": {"counters": {"units_lost": 2}}, "b": {}})).await.refused(422, "who won");
    let (desk, [a, b]) = (
        event.desk().await.get("/e/trial/desk").await,
        ["counter-units_lost-a-slip", "counter-units_lost-b-slip"],
    );
    let desk = desk.submit("Save", &[("table", "1"), (a, "2"), (b, "5"), ("winner-slip", "1")]).await;
    desk.submit("Save", &[("table", "2"), (a, "0"), (b, "3"), ("winner-slip", "0")]).await;
    assert_eq!(event.totals().await, "A7 C3 B2 D1");
    assert_eq!(event.row("C").await["losses"], 1);
}

#[tokio::test]
async fn a_report_that_waited_does_not_replace_a_newer_one_with_other_counters() {
    let event = match_day().await;
    let (phone, path) = (event.phone("A").await, format!("{}/reports", event.game_path(1, "A").await));
    let mut bases = Vec::new();
    for casualties in [1, 2] {
        event.as_player("A").post(&path, played([1, 0], [casualties, 0])).await.ok();
        let html = phone.get("/e/trial/me").await.html;
        bases.push(html.split("data-basis=").nth(1).unwrap().split('"').nth(1).unwrap().to_owned());
    }
    assert_ne!(bases[0], bases[1]);
}

#[tokio::test]
async fn a_concession_on_a_paper_slip_takes_the_figures_that_the_rules_set() {
    let concession = json!({"winner": {"points": 5}, "loser": {"points": -2}});
    let event = Event::with(json!({"scoring": {"concession": concession}}), "AB").await;
    event.pair(1, "AB").await;
    assert_has(event.get("/rounds/1/slips.pdf").await.pdf(), "conceded");
    let slip = [("table", "1"), ("a-slip", "4"), ("b-slip", "1"), ("conceded-slip", "1")];
    event.desk().await.get("/e/trial/desk").await.submit("Save", &slip).await.says("conceded by A");
    assert_eq!(event.totals().await, "B5 A-2");
}

#[tokio::test]
async fn the_history_gives_no_scores_for_a_game_that_has_only_a_winner() {
    let event = Event::with(json!({"ruleset": "bolt-action"}), "AB").await;
    event.pair(1, "AB").await;
    enter(&event, "A", json!({"a": {}, "b": {}, "winner": "a"})).await.ok();
    let changes = event.get("/history").await.ok()["entries"][0]["changes"].to_string();
    assert_has(&changes, "Won by A");
    assert_lacks(&changes, "0–0");
}
