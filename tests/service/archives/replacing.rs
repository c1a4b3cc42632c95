//! Replacing an event says what would be lost, and asks.

use super::*;

#[tokio::test]
async fn an_older_archive_names_what_it_lacks_and_one_that_carries_on_asks_nothing() {
    let (server, mut event) = (Server::start().await, Event::of("ABCD").await);
    let first = event.pair(1, "AB CD").await;
    let older = archive(&event).await.to_string();
    event.finish(&first, 8, 2).await;
    event.play(2, "AC BD").await;
    let army = event.add(json!({"name": "Latecomer"})).await["armies"][0]["id"].clone();
    let text = json!({"content": {"text": "Six tanks"}}).to_string();
    event.send(Method::PUT, &format!("/lists/{army}/draft"), text).await.ok();
    let newer = archive(&event).await;

    let loss = "You would lose the pairings of round 2. You would lose 4 results. You would lose 1 player: \
                Latecomer. You would lose the army lists, or the latest work on them, of Latecomer. \
                The archive lacks 8 changes in this event’s history. To go ahead, send it again with ?force=true.";
    event.send(Method::PUT, "/archive", older).await.refused(409, loss);
    assert_eq!(archive(&event).await, newer);

    let laptop = restore(&server.api(), "hall", &newer).await;
    for _ in 0..2 {
        laptop.send(Method::PUT, "/archive", newer.to_string()).await.ok();
    }
    laptop.post("/rounds/3", json!({})).await.ok();
    event.send(Method::PUT, "/archive", archive(&laptop).await.to_string()).await.ok();
    assert_eq!(event.round(3).await["status"], "draft");
}

#[tokio::test]
async fn another_events_archive_is_named_as_such() {
    let other = archive(&*Event::with(json!({"name": "Winter Cup"}), "AX").await).await;
    let answer = Event::of("AB").await.send(Method::PUT, "/archive", other.to_string()).await;
    answer.refused(409, "This archive is of another event, Winter Cup. You would lose 1 player: B.");
}

#[tokio::test]
async fn the_page_asks_again_if_more_would_be_lost_than_it_showed() {
    let event = Event::of("ABCD").await;
    let older = archive(&event).await.to_string();
    let first = event.pair(1, "AB CD").await;
    let form = event.desk().await.get("/e/trial/desk/archive").await;
    let typed = [("event_name", "Trial Event")];
    let asked = form.upload("Replace the event", &typed, "archive", "a.json", older.as_bytes()).await;
    asked.says("You would lose the pairings of round 1.");

    event.finish(&first, 8, 2).await;
    let asked_again = asked.submit("Go ahead", &[]).await;
    asked_again.says("You would lose 2 results.");
    asked.submit("Go ahead", &[]).await.says("Nothing was replaced");
    assert_eq!(event.totals().await, "A8 C8 B2 D2");
    for _ in 0..2 {
        asked_again.submit("Go ahead", &[]).await.says("is restored");
    }
    assert_eq!(event.totals().await, "A0 B0 C0 D0");
    assert_eq!(
        kept(&event.server).iter().filter(|file| file.to_str().unwrap().contains("replacing")).count(),
        1
    );
}
