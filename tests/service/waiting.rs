//! The waiting list and check-in.

use crate::support::*;

/// Two places, which A and B have. The others wait, in order.
async fn full(waiting: &str) -> Event {
    let mut event = Event::with(json!({"registration": {"open": true, "cap": 2}}), "AB").await;
    for name in waiting.chars() {
        event.add(json!({"name": name, "status": "waiting", "email": format!("{name}@example.org")})).await;
    }
    event
}

/// "AB|CD": who is in, and who waits.
async fn lists(event: &Event) -> String {
    let page = event.server.visitor().get("/e/trial").await;
    format!("{}|{}", page.all("ul.list .name").concat(), page.all("ol.list .name").concat())
}

async fn player_page(event: &Event, name: &str) -> Page {
    event.desk().await.get(&format!("/e/trial/desk/players/{}", event.id(name))).await
}

#[tokio::test]
async fn the_list_moves_when_a_place_comes_free_and_says_so() {
    let event = full("CD").await;
    player_page(&event, "A").await.submit("Drop from the event", &[]).await.says("A place has gone to C");
    assert_eq!(lists(&event).await, "BC|D");
}

#[tokio::test]
async fn places_that_absentees_leave_go_to_nobody_unasked() {
    let event = full("CDE").await;
    let desk = event.desk().await;
    let door = desk.get("/e/trial/desk/check-in").await.submit("Open check-in", &[]).await;
    assert_eq!(door.says("Waiting for a place").all("ol .name"), ["C", "D", "E"]);
    door.submit("They are absent", &[]).await.says("Out of the draw: A and B.");

    let newcomer = event.public().post("/players", json!({"name": "F"})).await.ok();
    assert_eq!(newcomer["status"], "waiting", "nobody passes those who wait");
    desk.get("/e/trial/desk/players").await.submit("Close sign-up", &[]).await;
    player_page(&event, "A").await.submit("Reinstate", &[]).await.says("A is in");
    assert_eq!(lists(&event).await, "A|CDEF");
    desk.get("/e/trial/desk/check-in").await.submit("Give a place: D", &[]).await;
    assert_eq!(lists(&event).await, "AD|CEF");
}

#[tokio::test]
async fn someone_who_left_the_list_rejoins_at_the_back_however_they_come_back() {
    let event = full("CDEF").await;
    for name in ["C", "D", "E"] {
        event.as_player(name).act("/me/leave").await.ok();
    }
    player_page(&event, "E").await.submit("Reinstate", &[]).await.says("at the back of the waiting list");
    event
        .phone("D")
        .await
        .get("/e/trial/me")
        .await
        .submit("Sign up again", &[])
        .await
        .says("on the waiting list");
    let again = event.public().post("/players", json!({"name": "C", "email": "c@example.org"})).await.ok();
    assert_ne!(again["token"], event.token("C"), "an address is no key to the earlier entry");
    assert_eq!(lists(&event).await, "AB|FEDC");
}

#[tokio::test]
async fn an_arranged_bye_outlasts_check_in_and_each_check_in_starts_afresh() {
    let event = Event::of("ABC").await;
    event.post("/arrangements", json!({"kind": "bye", "round": 1, "player": event.id("C")})).await.ok();
    event.edit_player("A", json!({"checked_in": true})).await;
    event.patch("", json!({"check_in": true})).await.ok();
    event.as_player("B").act("/me/check-in").await.ok();
    event.act("/check-in/close").await.ok();
    let desk = event.desk().await;
    let door = desk.get("/e/trial/desk/check-in").await.submit("Open check-in", &[]).await;
    door.says("2 still to come").submit("They are all here", &[]).await;
    let round = event.draw(1).await;
    assert_eq!(pairs(&event, &round), "AB C");

    event.finish(&round, 8, 2).await;
    let door = desk.get("/e/trial/desk/check-in").await;
    door.says("old ticks are cleared").submit("Open check-in", &[]).await.says("3 still to come");
}

#[tokio::test]
async fn an_old_link_does_not_enter_someone_twice() {
    let event = full("C").await;
    event.as_player("C").act("/me/leave").await.ok();
    event.public().post("/players", json!({"name": "C", "email": "c@example.org"})).await.ok();
    let old = event.phone("C").await.get("/e/trial/me").await;
    old.submit("Sign up again", &[]).await.says("open the newer link");
    assert_eq!(lists(&event).await, "AB|C");
}
