//! A league, from the desk and from a phone.

use reqwest::Method;

use super::*;

const CONTACT: &str = "Ask at the bar";

async fn league() -> Event {
    let mut event = Event::with(json!({"stages": [{"format": "league"}]}), "").await;
    for (name, seeding) in ["A", "B", "C", "D"].into_iter().zip(1..) {
        event.add(json!({"name": name, "seeding": seeding})).await;
    }
    event
}

#[tokio::test]
async fn a_player_sees_who_is_left_soonest_first_and_the_desk_what_is_overdue() {
    let event = league().await;
    assert_eq!(event.draw(1).await["games"][0]["table"], Value::Null);
    let desk = event.desk().await;
    let dates = [("play-by-1", "2099-03-06"), ("play-by-3", "2020-03-06")];
    desk.get("/e/trial/desk/league")
        .await
        .submit("Save the dates", &dates)
        .await
        .says("The dates are saved.");

    let page = event.phone("A").await.get("/e/trial/me").await;
    assert_eq!(page.says("overdue").all("#fixtures summary .name"), ["B", "C", "D"]);
    assert_eq!(desk.get("/e/trial/desk").await.says("0 of 6 games played").all(".games .game").len(), 2);
}

#[tokio::test]
async fn closing_asks_first_and_says_how_many_games_were_never_played() {
    let event = league().await;
    event.finish(&event.draw(1).await, 8, 2).await;
    event.act("/close").await.refused(409, "4 of the league’s 6 games were never played");
    event.act("/close?force=true").await.ok();
    assert_eq!(event.row("A").await["played"], 1);
}

#[tokio::test]
async fn a_way_to_reach_a_player_is_shown_to_their_opponents_and_nobody_else() {
    let event = league().await;
    event.draw(1).await;
    event.phone("A").await.get("/e/trial/me").await.submit("Save", &[("contact", CONTACT)]).await;
    event.phone("B").await.get("/e/trial/me").await.says(CONTACT);
    let player = format!("/players/{}", event.id("A"));
    for path in [player.as_str(), "/players", "/standings.csv", "/games.csv", "/rounds/1", "/stages"] {
        assert_lacks(event.public().get(path).await.text(), CONTACT);
    }
    enter(&event, 3, "B", 8, 2).await.ok();
    assert_lacks(event.phone("B").await.get("/e/trial/me").await.html, CONTACT);

    event.as_player("A").send(Method::PUT, "/me/contact", json!({"contact": null}).to_string()).await.ok();
    assert_lacks(event.phone("C").await.get("/e/trial/me").await.html, CONTACT);
}

#[tokio::test]
async fn the_grid_and_the_raw_scores_are_on_screen_and_on_paper() {
    let event = league().await;
    event.draw(1).await;
    let is_a = event.game(3, "A").await["a"] == event.id("A");
    enter(&event, 3, "A", if is_a { 17 } else { 4 }, if is_a { 4 } else { 17 }).await.ok();
    let visitor = event.server.visitor();
    let grid = visitor.get("/e/trial/standings").await.all(".grid tbody tr:first-child > *");
    assert_eq!(grid, ["1A", "", "17–4 W", "·", "·"]);
    assert_has(event.public().get("/grid.pdf").await.pdf(), "1 A 17–4");
    visitor.get("/e/trial/standings?raw=true").await.says("17");
    assert_has(event.public().get("/standings.pdf?raw=true").await.pdf(), "17 W");
    assert_eq!(event.row("A").await["scores"], json!([null, null, 17]));
}
