use crate::support::*;

async fn two_sides() -> Event {
    let mut event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    for (name, nation) in
        [("A", "german"), ("B", "british"), ("C", "soviet"), ("D", "german"), ("E", "italian")]
    {
        event.add(json!({"name": name, "armies": [{"nation": nation}]})).await;
    }
    event.patch("/rounds/1/scenario", json!({"scenario": {"fixed": "mutual-encounter"}})).await.ok();
    event.play(1, "AB CD E").await;
    event.play(2, "AC BE D").await;
    event
}

#[tokio::test]
async fn a_penalty_counts_from_its_round_and_is_public_with_its_reason() {
    let event = two_sides().await;
    let page = event.desk().await.get("/e/trial/desk/penalties").await;
    let refused = page.submit("Give the points", &[("player", "A"), ("points", "-7")]).await;
    let given = refused.says("reason is missing").submit("Give the points", &[("reason", "Late list")]).await;
    assert_eq!(
        (event.totals().await.as_str(), &event.row("A").await["running"]),
        ("B10 C10 A9 D8 E8", &json!([8, 9]))
    );
    assert_has(event.public().get("/standings.pdf").await.pdf(), "A’s total includes -7: Late list");
    given.submit("Take back: Late list", &[]).await;
    assert_eq!(event.row("A").await["points"], 16);
}

#[tokio::test]
async fn awards_follow_the_standings_and_soft_scores_touch_neither_them_nor_the_draw() {
    let event = two_sides().await;
    let (standings, draft) = (event.get("/standings").await.ok(), event.draft(3).await);
    let field = |name, what| format!("{}.{what}", event.id(name));
    let (painted, sporting, also) =
        (field("E", "painting"), field("B", "sportsmanship"), field("D", "sportsmanship"));
    let page = event.desk().await.get("/e/trial/desk/prizes").await;
    let page = page.submit("Save the scores", &[(&painted, "90"), (&sporting, "5"), (&also, "5")]).await;
    page.submit("Add the award", &[("title", "Wooden Spoon"), ("winner", "E")]).await;
    assert_eq!(event.get("/standings").await.ok(), standings);
    assert_eq!(pairs(&event, &event.act("/rounds/3/redraw").await.ok()), pairs(&event, &draft));

    event.public().get("/awards").await.refused(404, "when the event closes");
    event.act("/close").await.ok();
    assert_eq!(
        event
            .server
            .visitor()
            .get("/e/trial/standings")
            .await
            .all(".awards dt, .awards dd")
            .chunks(2)
            .map(|pair| pair.join(": "))
            .collect::<Vec<_>>(),
        [
            "Overall winner: A",
            "Second: B and C",
            "Best Allied player: B and C",
            "Best Axis player: A",
            "Best painted army: E",
            "Most sporting player: B and D",
            "Wooden Spoon: E"
        ]
    );
}

#[tokio::test]
async fn held_back_standings_show_nowhere_in_public_until_the_event_closes() {
    let event = two_sides().await;
    event.desk().await.get("/e/trial/desk/prizes").await.submit("Hold the standings back", &[]).await;
    for path in
        ["/standings", "/standings.csv", "/standings.pdf", "/crosstable.pdf", "/statistics", "/adjustments"]
    {
        event.as_player("A").get(path).await.refused(404, "held back");
        event.get(path).await.ok();
    }
    let phone = event.phone("A").await;
    phone.get("/e/trial/standings").await.says("held back");
    assert_eq!(phone.get(&format!("/e/trial/standings/{}", event.id("A"))).await.status, 404);
    assert_lacks(phone.get("/e/trial/me").await.text, "Place 1");
    assert_lacks(phone.get("/e/trial/pairings").await.text, "level on");
    assert_lacks(event.public().get("/rounds/2/pairings.pdf").await.pdf(), "8 points");
    assert_lacks(event.desk().await.get("/e/trial/projector").await.text, "Standings");
    event.act("/close").await.ok();
    phone.get("/e/trial/standings").await.says("Final standings");
}

#[tokio::test]
async fn a_player_can_see_the_formula_and_figures_of_each_tiebreak() {
    let event = two_sides().await;
    let page = event.phone("E").await.get("/e/trial/standings").await.follow("E").await;
    page.says("points per round played, their byes included");
    let figures: Vec<String> =
        page.all(".tally dt, .tally dd").chunks(2).map(|pair| pair.join(" | ")).collect();
    assert_eq!(
        figures[3..],
        [
            "Round 1: Bye | 1",
            "Round 2: B | 0",
            "Sum | 1",
            "Round 2: B | 10 ÷ 2 = 5.00",
            "Mean | 5.00",
            "Round 1: Bye | 0",
            "Round 2: B | 2 − 8 = -6",
            "Sum | -6"
        ]
    );
}

#[tokio::test]
async fn results_are_tallied_by_side_scenario_and_nation_beside_a_chart() {
    let event = two_sides().await;
    let statistics = event.public().get("/statistics").await.ok();
    assert_eq!(
        statistics["sides"][1],
        json!({"name": "Axis", "wins": 2, "draws": 0, "losses": 2, "points": 20})
    );
    assert_eq!(
        statistics["nations"][1],
        json!({"name": "German", "wins": 2, "draws": 0, "losses": 1, "points": 18})
    );
    assert_eq!(
        statistics["scenarios"],
        json!([{"name": "Mutual Encounter", "wins": 2, "draws": 0, "losses": 2, "points": 20}])
    );
    let page = event.server.visitor().get("/e/trial/standings").await.follow("Chart").await;
    assert_eq!(page.all("figcaption span")[0], "A 16");
    assert_has(&page.html, "points=\"44.0,272.0 226.0,168.0 408.0,64.0\"");
}

#[tokio::test]
async fn only_the_final_standings_print_the_awards() {
    let event = two_sides().await;
    assert_lacks(event.get("/standings.pdf").await.pdf(), "Overall winner");
    event.act("/close").await.ok();
    assert_has(event.public().get("/standings.pdf").await.pdf(), "Best Axis player: A");
    assert_lacks(event.public().get("/standings.pdf?after=1").await.pdf(), "Overall winner");
}

#[tokio::test]
async fn the_page_passes_a_prize_down() {
    let event = Event::of("ABCDEF").await;
    event.play(1, "AB CD EF").await;
    for (name, painting) in [("A", 9), ("B", 5)] {
        event.edit_player(name, json!({"painting": painting})).await;
    }
    let page = event.desk().await.get("/e/trial/desk/prizes").await;
    page.submit("One prize each", &[]).await.says("Best painted armyB Passed down from A");
}
