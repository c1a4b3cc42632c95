use crate::support::*;

fn scores(a: i32, b: i32) -> Value {
    json!({"a": {"vp": a}, "b": {"vp": b}})
}

async fn two_tables() -> (Event, String) {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    let reports = format!("{}/reports", event.game_path(1, "A").await);
    (event, reports)
}

#[tokio::test]
async fn a_player_reports_only_their_own_game() {
    let (event, reports) = two_tables().await;
    event.as_player("C").post(&reports, scores(9, 0)).await.refused(403, "your own game");
    event.public().post(&reports, scores(9, 0)).await.refused(401, "private link");
    assert_eq!(event.game(1, "A").await["status"], "open");
}

#[tokio::test]
async fn a_confirmed_result_can_be_repeated_by_a_player_but_not_changed() {
    let (event, reports) = two_tables().await;
    event.as_player("A").post(&reports, scores(13, 11)).await.ok();
    let game = event.as_player("B").post(&reports, scores(13, 11)).await.ok();
    assert_eq!(
        game["result"],
        json!({"a": {"vp": 13, "points": 10}, "b": {"vp": 11, "points": 10}, "winner": "a"})
    );
    let revision = event.get("").await.ok()["revision"].clone();
    assert_eq!(event.as_player("A").post(&reports, scores(13, 11)).await.ok(), game);
    event.as_player("A").post(&reports, scores(13, 0)).await.refused(409, "Ask the organiser");
    assert_eq!(event.get("").await.ok()["revision"], revision);
}

#[tokio::test]
async fn differing_reports_are_a_dispute_that_the_desk_settles() {
    let (event, reports) = two_tables().await;
    event.as_player("A").post(&reports, scores(7, 2)).await.ok();
    assert_eq!(event.as_player("B").post(&reports, scores(2, 7)).await.ok()["status"], "disputed");
    assert_eq!(event.totals().await, "A0 B0 C0 D0");
    assert_eq!(event.as_player("C").get(&event.game_path(1, "A").await).await.ok().get("reports"), None);

    let desk = event.desk().await.get("/e/trial/desk").await;
    desk.says("disputed").says("A says 7–2").says("B says 2–7");
    desk.submit("Accept 2–7 from B", &[]).await.says("1 of 2 tables without a result");
    assert_eq!(event.totals().await, "B7 A2 C0 D0");
}

#[tokio::test]
async fn phones_report_and_agree_without_javascript() {
    let (event, _) = two_tables().await;
    let (a, b) = (event.phone("A").await, event.phone("B").await);
    let form = a.get("/e/trial/me").await;
    let refused = form.submit("Report the result", &[("A", "7"), ("B", "two")]).await;
    refused.says("“two” is not a score");
    refused.submit("Report the result", &[("B", "-2")]).await.says("It counts once your opponent agrees");

    let offer = b.get("/e/trial/me").await;
    offer.says("-2 to you, 7 to A");
    a.get("/e/trial/me").await.submit("Send my report", &[("A", "9")]).await;
    let renewed = offer.submit("Agree", &[]).await;
    renewed.says("has changed").says("9 to A");
    for _sent_twice in 0..2 {
        renewed.submit("Agree", &[]).await.says("is confirmed").says("Lost -2 to 9");
    }
}

#[tokio::test]
async fn a_form_left_open_survives_the_opponents_report_but_not_a_change_of_opponent() {
    let (event, reports) = two_tables().await;
    let (early, moved) =
        (event.phone("B").await.get("/e/trial/me").await, event.phone("C").await.get("/e/trial/me").await);
    event.as_player("A").post(&reports, scores(7, 2)).await.ok();
    early.submit("Report the result", &[("A", "7"), ("B", "2")]).await.says("is confirmed");
    event.post("/rounds/1/edits", json!({"edit": "swap", "a": event.id("B"), "b": event.id("D")})).await.ok();
    moved.submit("Report the result", &[("C", "7"), ("D", "2")]).await.says("has changed");
}

#[tokio::test]
async fn one_report_can_count_until_it_is_disputed() {
    let (event, reports) = two_tables().await;
    event.patch("", json!({"confirmation": "one-player"})).await.ok();
    assert_eq!(event.as_player("A").post(&reports, scores(7, 2)).await.ok()["status"], "confirmed");
    let page = event.phone("B").await.get("/e/trial/me").await;
    page.submit("Send my report", &[("A", "3"), ("B", "3")]).await.says("disputed");
    assert_eq!(event.totals().await, "A0 B0 C0 D0");
}

#[tokio::test]
async fn a_declared_winner_overrides_the_scores_and_wild_scores_are_refused() {
    let (event, reports) = two_tables().await;
    event.post(&reports, scores(1_000_001, 0)).await.refused(422, "more than 1000000");
    event.post(&reports, json!({"a": {"vp": 1.5}, "b": {"vp": 0}})).await.refused(422, "a.vp");
    event.post(&reports, json!({"a": {"vp": 5, "secondary": 40}, "b": {"vp": 1}, "winner": "b"})).await.ok();
    assert_eq!([&event.row("A").await["losses"], &event.row("B").await["wins"]], [1, 1]);
    event
        .post(&reports, json!({"a": {"vp": 1}, "b": {"vp": 1}, "version": 1}))
        .await
        .refused(409, "has changed");
}

#[tokio::test]
async fn a_late_correction_is_previewed_recorded_and_flags_the_draft() {
    let event = Event::of("ABCD").await;
    event.play(1, "AB CD").await;
    let (draft, desk) = (event.draft(2).await, event.desk().await);
    assert_eq!(draft["stale"], false);

    let page = desk.get(&format!("/e/trial/desk{}", event.game_path(1, "A").await)).await;
    let preview = page.submit("Preview the correction", &[("A", "1"), ("B", "9")]).await;
    assert_eq!(preview.all("tbody tr"), ["B 3 → 1 2 → 9", "C 1 → 2 8", "A 1 → 4 8 → 1"]);
    assert_eq!(event.totals().await, "A8 C8 B2 D2");

    preview.submit("Save the correction", &[]).await.says("Results have changed since this draft was drawn");
    assert_eq!(event.totals().await, "B9 C8 D2 A1");
    assert_eq!(pairs(&event, &event.round(2).await), pairs(&event, &draft));
    desk.get("/e/trial/desk/history")
        .await
        .says("Corrected the result of A v B")
        .says("result: 8–2 → 1–9")
        .says(ORGANISER);

    let redrawn = event.act("/rounds/2/redraw").await.ok();
    assert_eq!((pairs(&event, &redrawn), &redrawn["stale"]), ("AD BC".to_owned(), &json!(false)));
}

#[tokio::test]
async fn a_player_has_their_own_score_first_and_no_place_until_it_counts() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    for (name, order) in [("A", ["A", "B"]), ("B", ["B", "A"])] {
        let page = event.phone(name).await.get("/e/trial/me").await;
        assert_eq!(page.all(".scores label span"), order);
        assert_lacks(page.text, "Place =1");
    }
}
