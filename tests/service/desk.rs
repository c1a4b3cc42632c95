use crate::support::*;

#[tokio::test]
async fn the_desk_always_names_the_next_step() {
    let event = Event::with(json!({"rounds": 1}), "").await;
    let desk = event.desk().await;
    let next = async || desk.get("/e/trial/desk").await.all("h1").remove(0);
    assert_eq!(next().await, "Add players");
    for name in ["A", "B"] {
        desk.get("/e/trial/desk/players")
            .await
            .submit("Add the player", &[("Name", name)])
            .await
            .says("is added");
    }
    assert_eq!(next().await, "Draw round 1");
    event.draft(1).await;
    assert_eq!(next().await, "Publish round 1");
    let round = event.act("/rounds/1/publish").await.ok();
    assert_eq!(next().await, "Collect round 1’s results");
    event.finish(&round, 1, 0).await;
    desk.get("/e/trial/desk").await.submit("Close the event", &[]).await;
    assert_eq!(next().await, "Hand out the prizes");
}

#[tokio::test]
async fn a_slip_that_contradicts_a_confirmed_result_goes_through_the_preview() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    let table = event.game(1, "A").await["table"].to_string();
    let desk = event.desk().await.get("/e/trial/desk").await;
    let refused = desk.submit("Save", &[("table", "9"), ("a-slip", "7"), ("b-slip", "3")]).await;
    let saved = refused.says("no game at table 9").submit("Save", &[("table", &table)]).await;
    saved.says("A 7, B 3");
    let preview = saved.submit("Save", &[("table", &table), ("a-slip", "3"), ("b-slip", "7")]).await;
    assert_eq!(event.totals().await, "A7 B3 C0 D0");
    preview.says("from 7–3 to 3–7").submit("Save the correction", &[]).await;
    assert_eq!(event.totals().await, "B7 A3 C0 D0");
}

#[tokio::test]
async fn a_result_entered_at_the_wrong_table_can_be_cleared() {
    let event = Event::of("AB").await;
    event.play(1, "AB").await;
    let page = event.desk().await.get(&format!("/e/trial/desk{}", event.game_path(1, "A").await)).await;
    page.submit("Clear the result", &[]).await.says("Enter the result");
    assert_eq!(
        (event.totals().await.as_str(), &event.round(1).await["status"]),
        ("A0 B0", &json!("published"))
    );
}

#[tokio::test]
async fn the_history_follows_a_change_of_name_and_comes_in_pages() {
    let event = Event::of("A").await;
    event.edit_player("A", json!({"name": "Ada", "club": "North"})).await;
    let entries = event.get("/history").await.ok()["entries"].clone();
    assert_eq!(
        entries[0]["changes"],
        json!([{"what": "club", "from": null, "to": "North"}, {"what": "name", "from": "A", "to": "Ada"}])
    );
    assert_eq!([&entries[1]["summary"], &entries[2]["summary"]], ["Added Ada", "Created the event"]);
    assert_eq!(event.get("/history?before=2").await.ok()["entries"], json!([entries[2]]));
}

#[tokio::test]
async fn a_slip_that_contradicts_a_report_or_looks_mistyped_is_queried() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    let reports = format!("{}/reports", event.game_path(1, "A").await);
    event.as_player("A").post(&reports, json!({"a": {"vp": 7}, "b": {"vp": 5}})).await.ok();
    let desk = event.desk().await.get("/e/trial/desk").await;
    let queried = desk.submit("Save", &[("table", "1"), ("a-slip", "1"), ("b-slip", "1")]).await;
    assert_eq!(event.totals().await, "A0 B0 C0 D0");
    queried.says("A says 7–5").submit("Confirm the result", &[]).await;
    assert_eq!(event.totals().await, "A1 B1 C0 D0");
    desk.submit("Save", &[("table", "2"), ("a-slip", "88"), ("b-slip", "2")]).await.says("very high score");
}

#[tokio::test]
async fn the_desk_names_a_player_with_no_side_once_others_have_one() {
    let mut event = Event::with(json!({"ruleset": "spearhead"}), "A").await;
    let desk = event.desk().await;
    assert_lacks(desk.get("/e/trial/desk").await.text, "no known side");
    event.add(json!({"name": "B", "armies": [{"nation": "german"}]})).await;
    desk.get("/e/trial/desk").await.says("With no known side, A can be drawn against anyone");
}
