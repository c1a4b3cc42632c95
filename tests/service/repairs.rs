use crate::support::*;

async fn game_page(event: &Event, round: u32, player: &str) -> Page {
    event.desk().await.get(&format!("/e/trial/desk{}", event.game_path(round, player).await)).await
}

#[tokio::test]
async fn a_swap_that_makes_a_rematch_warns_at_once() {
    let event = Event::of("ABCD").await;
    event.play(1, "AB CD").await;
    assert_eq!(pairs(&event, &event.draft(2).await), "AC BD");
    let draft = event.desk().await.get("/e/trial/desk/rounds/2").await;
    let swapped = draft.submit("Swap them", &[("swap.player", "B ·"), ("swap.other_player", "C ·")]).await;
    assert_has(swapped.all("[role=status]").remove(0), "rematch of round 1");
    assert_lacks(&swapped.text, "no draw without one");
}

#[tokio::test]
async fn a_pinned_game_keeps_its_players_and_table_when_the_rest_is_drawn_again() {
    let event = Event::of("ABCDEF").await;
    event.post("/rounds/1", json!({"games": [{"a": event.id("A"), "b": event.id("F")}]})).await.ok();
    let draft = game_page(&event, 1, "A").await.submit("Move the game", &[("table", "3")]).await;
    draft.submit("Pin table 3", &[]).await.submit("Draw again", &[]).await.says("Everyone is placed");
    let game = event.game(1, "A").await;
    assert_eq!((event.name(&game["b"]), &game["table"], &game["pinned"]), ("F", &json!(3), &json!(true)));
}

#[tokio::test]
async fn a_drop_after_the_draft_strands_one_opponent_and_blocks_publishing() {
    let event = Event::of("ABCDEF").await;
    let games = ["AB", "CD", "EF"].map(|pair| json!({"a": event.id(&pair[..1]), "b": event.id(&pair[1..])}));
    let draft = event.post("/rounds/1", json!({"games": games})).await.ok();
    event.edit_player("A", json!({"status": "dropped"})).await;
    event.act("/rounds/1/publish").await.refused(409, "A has dropped, so B has no opponent");

    let mended = game_page(&event, 1, "B").await.submit("Repair the game", &[]).await;
    mended.submit("Publish round 1", &[]).await.says("is published");
    let round = event.round(1).await;
    assert_eq!(pairs(&event, &round), "CD EF B");
    assert!(items(&round["games"]).iter().all(|game| items(&draft["games"]).contains(game)));
}

#[tokio::test]
async fn a_forfeit_is_a_bye_after_which_the_two_have_not_met() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    game_page(&event, 1, "A").await.submit("Repair the game", &[("absent_player", "A")]).await;
    assert_eq!(
        (event.totals().await.as_str(), &event.round(1).await["status"]),
        ("B6 A0", &json!("finished"))
    );
    assert_lacks(event.draw(2).await.to_string(), "rematch");

    game_page(&event, 2, "A")
        .await
        .submit("Repair the game", &[("absent_player", "A"), ("drop", "true")])
        .await;
    assert_eq!(event.get(&format!("/players/{}", event.id("A"))).await.ok()["status"], "dropped");
    assert_eq!(event.totals().await, "B12", "A never came, and so has no place");
}

#[tokio::test]
async fn the_bye_holder_takes_a_no_shows_seat_and_nobody_else_moves() {
    let event = Event::of("ABCDE").await;
    event.pair(1, "AB CD E").await;
    let (table, other) = (event.game(1, "A").await["table"].clone(), event.game(1, "C").await);
    let repair = [("absent_player", "A"), ("remedy", "Bring in E")];
    game_page(&event, 1, "A").await.submit("Repair the game", &repair).await;
    assert_eq!(pairs(&event, &event.round(1).await), "BE CD");
    assert_eq!((&event.game(1, "E").await["table"], event.game(1, "C").await), (&table, other));
}

#[tokio::test]
async fn two_stranded_players_can_be_paired() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    game_page(&event, 1, "A")
        .await
        .submit("Repair the game", &[("absent_player", "A"), ("remedy", "Leave")])
        .await;
    let round = game_page(&event, 1, "C")
        .await
        .submit("Repair the game", &[("absent_player", "C"), ("remedy", "Leave")])
        .await;
    round.submit("Pair them", &[("pair.player", "B ·"), ("pair.opponent", "D ·")]).await;
    assert_eq!(pairs(&event, &event.round(1).await), "BD");
}

#[tokio::test]
async fn the_spare_plays_in_place_of_an_absentee_but_takes_no_place() {
    let mut event = Event::of("AB").await;
    event.add(json!({"name": "S", "spare": true})).await;
    event.post("/players", json!({"name": "T", "spare": true})).await.refused(409, "one spare");
    assert_eq!(pairs(&event, &event.draw(1).await), "AB");
    game_page(&event, 1, "A")
        .await
        .submit("Repair the game", &[("absent_player", "B"), ("remedy", "Bring in S")])
        .await;
    event.finish(&event.round(1).await, 5, 5).await;

    assert_eq!(event.totals().await, "A5 B0");
    let pairings = event.server.visitor().get("/e/trial/pairings").await;
    assert!(pairings.says("B Absent").all(".seat .name").contains(&"S".to_owned()));
    event.phone("A").await.get("/e/trial/me").await.says("S Drew 5–5");
    event.phone("B").await.get("/e/trial/me").await.says("Absent");

    event.edit_player("B", json!({"status": "dropped"})).await;
    assert_eq!(pairs(&event, &event.draft(2).await), "AS", "the spare evens an odd field");
}

#[tokio::test]
async fn a_past_game_in_which_the_wrong_people_played_is_corrected() {
    let event = Event::of("ABCD").await;
    event.play(1, "AB CD").await;
    let later = pairs(&event, &event.pair(2, "AD BC").await);
    game_page(&event, 1, "A")
        .await
        .submit("Swap them", &[("swap.player", "B"), ("swap.other_player", "C ·")])
        .await;
    assert_eq!(pairs(&event, &event.round(1).await), "AC BD");
    assert_eq!(event.totals().await, "A8 B8 C2 D2");
    assert_eq!(pairs(&event, &event.round(2).await), later);
    event.desk().await.get("/e/trial/desk/history").await.says("A v B → A v C");
}

#[tokio::test]
async fn a_round_with_no_results_can_be_unpublished() {
    let event = Event::of("ABC").await;
    event.pair(1, "AB C").await;
    event
        .desk()
        .await
        .get("/e/trial/desk/rounds/1")
        .await
        .submit("Make it a draft again", &[])
        .await
        .says("Publish round 1");
    assert_eq!(
        (event.public().get("/rounds/1").await.status, event.totals().await.as_str()),
        (404, "A0 B0 C0")
    );
}

#[tokio::test]
async fn a_latecomer_can_be_given_points_for_a_missed_round() {
    let mut event = Event::of("AB").await;
    event.play(1, "AB").await;
    event.add(json!({"name": "C"})).await;
    let page = event.desk().await.get(&format!("/e/trial/desk/players/{}", event.id("C"))).await;
    let given = page.submit("Give", &[("points-1", "4")]).await;
    assert_eq!((event.totals().await.as_str(), &event.row("C").await["wins"]), ("A8 C4 B2", &json!(0)));
    given.submit("Give", &[("points-1", "")]).await;
    assert_eq!(event.totals().await, "A8 B2 C0");
}
