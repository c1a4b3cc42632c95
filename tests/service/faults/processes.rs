//! Several processes on one PostgreSQL. Their races are in `races`.

use nix::sys::signal::Signal;

use super::{Stall, scores};
use crate::support::*;

#[tokio::test]
async fn several_start_at_once_on_an_empty_database_and_share_one_installation() {
    let url = new_database().await;
    let [mut first, second, third] = std::thread::scope(|threads| {
        [(); 3].map(|()| threads.spawn(|| Server::on(&url, &[]))).map(|started| started.join().unwrap())
    });
    first.token = first.add_organiser(ORGANISER);
    let event = Event::on(first, json!({}), "A").await;
    for other in [second, third] {
        other.visitor().get(&format!("/p/{}", event.token("A"))).await.says("A");
        assert_eq!(other.api().with_token(Some(event.token("A"))).get("/events/trial/me").await.status, 200);
    }
}

#[tokio::test]
async fn a_change_through_one_shows_at_once_on_the_others_pages() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    let (reports, other) = (format!("{}/reports", event.game_path(1, "A").await), event.server.another());
    let (spectator, mut stream) = (other.visitor(), Stream::open(&other.origin, "", &other.token).await);
    for vp in 1..=5 {
        event.post(&reports, scores(vp, 0)).await.ok();
        assert_eq!(spectator.get("/e/trial/standings").await.all("td.total")[0], vp.to_string());
        assert!(stream.changed().await);
    }
}

#[tokio::test]
async fn one_that_dies_in_the_middle_of_a_change_does_not_hold_up_the_other() {
    let event = Event::of("ABCD").await;
    let (mut doomed, stall) = (event.server.another(), Stall::begin(&event.server).await);
    let api = doomed.api();
    tokio::join!(api.try_post("/events/trial/rounds/1", json!({})), async {
        stall.holds_a_change().await;
        doomed.stop(Signal::SIGKILL);
    });
    drop(stall);
    assert_eq!(items(&event.draw(1).await["games"]).len(), 2);
}
