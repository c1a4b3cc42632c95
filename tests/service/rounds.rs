use crate::support::*;

#[tokio::test]
async fn a_draft_is_hidden_and_counts_for_nothing() {
    let event = Event::of("ABC").await;
    let draft = event.draft(1).await;
    let game = format!("/games/{}", draft["games"][0]["id"]);
    let player = event.as_player(event.name(&draft["games"][0]["a"]));
    for outsider in [event.public(), player.clone()] {
        for path in ["/rounds/1", "/rounds/1/pairings.pdf", "/standings?after=1", &game] {
            assert_eq!(outsider.get(path).await.status, 404, "{path}");
        }
    }
    let scores = json!({"a": {"vp": 1}, "b": {"vp": 0}});
    player.post(&format!("{game}/reports"), scores.clone()).await.refused(404, "no such game");
    event.post(&format!("{game}/reports"), scores).await.refused(409, "still a draft");
    event.phone("A").await.get("/e/trial/me").await.says("when round 1 is published");
    assert_eq!(event.totals().await, "A0 B0 C0");
    assert_has(event.get("/rounds/1/pairings.pdf").await.pdf(), "DRAFT");
}

#[tokio::test]
async fn a_bye_needs_no_result() {
    let event = Event::of("ABC").await;
    event.play(1, "AB C").await;
    assert_eq!(event.round(1).await["status"], "finished");
    assert_eq!((event.totals().await, &event.row("C").await["wins"]), ("A8 C6 B2".to_owned(), &json!(1)));
    event
        .phone("C")
        .await
        .get("/e/trial/me")
        .await
        .says("You have a bye in round 1")
        .says("Place 2 · 6 points");
}

#[tokio::test]
async fn someone_left_out_by_hand_is_shown_as_unpaired_and_scores_nothing() {
    let event = Event::of("ABCDE").await;
    event.play(1, "AB CD").await;
    let round = event.round(1).await;
    assert_eq!((&round["unpaired"], &round["byes"]), (&json!([event.id("E")]), &json!([])));
    assert_eq!(event.row("E").await["running"], json!([0]));
    event.server.visitor().get("/e/trial/pairings").await.says("E Unpaired");
}

#[tokio::test]
async fn the_next_draw_waits_for_every_table_that_is_not_postponed() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    event
        .post(&format!("{}/reports", event.game_path(1, "A").await), json!({"a": {"vp": 8}, "b": {"vp": 2}}))
        .await
        .ok();
    let late = event.game(1, "C").await;
    event.act("/rounds/2").await.refused(409, &format!("table {}.", late["table"]));

    let page = event.desk().await.get(&format!("/e/trial/desk/games/{}", late["id"])).await;
    page.submit("Postpone the game", &[]).await.says("Draw round 2");
    assert_lacks(pairs(&event, &event.draw(2).await), "CD");
    event.phone("C").await.get("/e/trial/me").await.says("Round 1 (postponed)");
    event.post(&format!("/games/{}/reports", late["id"]), json!({"a": {"vp": 1}, "b": {"vp": 9}})).await.ok();
    assert_eq!(event.totals().await, "D9 A8 B2 C1");
}

#[tokio::test]
async fn deleting_a_round_leaves_no_trace_of_it() {
    let event = Event::of("ABCDE").await;
    let first = event.draw(1).await;
    event.finish(&first, 8, 2).await;
    let (standings, second) = (event.get("/standings").await.ok(), event.draw(2).await);
    event.finish(&second, 3, 9).await;

    event.delete("/rounds/1?force=true").await.refused(409, "Delete it first");
    event.delete("/rounds/2").await.refused(409, "force=true");
    assert_eq!(event.delete("/rounds/2?force=true").await.status, 204);
    assert_eq!(event.get("/standings").await.ok(), standings);
    assert_has(event.get("/history").await.ok()["entries"][0].to_string(), "3–9");

    let seating = |round: &Value| {
        items(&round["games"])
            .iter()
            .map(|game| json!([game["table"], game["a"], game["b"]]))
            .collect::<Vec<_>>()
    };
    assert_eq!(seating(&event.draft(2).await), seating(&second));
    event.delete("/rounds/2").await.ok();
    event.delete("/rounds/1?force=true").await.ok();
    assert_eq!(seating(&event.draft(1).await), seating(&first));
}

#[tokio::test]
async fn naming_only_byes_makes_a_round_by_hand() {
    let event = Event::of("ABC").await;
    event.edit_player("C", json!({"status": "dropped"})).await;
    event.post("/rounds/1", json!({"byes": [event.id("C")]})).await.refused(422, "has dropped");
}

#[tokio::test]
async fn a_round_can_be_paired_by_hand_from_the_pages() {
    let event = Event::of("ABC").await;
    let draft = event.desk().await.get("/e/trial/desk").await.submit("Pair by hand", &[]).await;
    let paired = draft.submit("Pair them", &[("Player", "A ·"), ("Opponent", "C ·")]).await;
    paired.submit("Give a bye to B", &[]).await.submit("Publish round 1", &[]).await.says("is published");
    assert_eq!(pairs(&event, &event.round(1).await), "AC B");
}
