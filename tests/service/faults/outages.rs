//! The database, or the program, goes away and comes back.

use nix::sys::signal::Signal;

use super::{is_back, scores};
use crate::support::*;

/// An event with one game, and the other program whose database it borrows. Stopping that stops PostgreSQL.
async fn on_a_borrowed_database() -> (Event, Server) {
    let lender = Server::with_own_database();
    let event = Event::on(lender.another(), json!({}), "AB").await;
    event.pair(1, "AB").await;
    (event, lender)
}

#[tokio::test]
async fn everything_says_503_until_the_database_is_back() {
    let (event, mut lender) = on_a_borrowed_database().await;
    let (reports, spectator) = (format!("{}/reports", event.game_path(1, "A").await), event.server.visitor());
    spectator.get("/e/trial/standings").await.says("Standings during round 1");
    let mut stream = Stream::open(&event.server.origin, "own=true", event.token("A")).await;

    lender.stop(Signal::SIGTERM);
    event.post(&reports, scores(7, 2)).await.refused(503, "The database is not answering");
    event.public().get("/standings").await.refused(503, "The database is not answering");
    assert_eq!(spectator.get("/health").await.status, 503);
    let page = spectator.get("/e/trial/standings").await;
    assert_eq!(
        page.says("Back in a moment").status,
        503,
        "a page that was made earlier is not passed off as new"
    );
    assert_eq!(page.headers["refresh"], "5");

    lender.restart();
    is_back(&event.server).await;
    assert!(stream.changed().await, "it cannot know what it missed");
    event.post(&reports, scores(7, 2)).await.ok();
    assert!(stream.changed().await);
    spectator.get("/e/trial/standings").await.says("Standings after round 1");
}

#[tokio::test]
async fn a_form_sent_during_an_outage_can_be_sent_again_unless_it_has_a_password() {
    let (event, mut lender) = on_a_borrowed_database().await;
    let (own, id) = (event.phone("A").await.get("/e/trial/me").await, event.game(1, "A").await["id"].clone());
    let sign_in = event.server.visitor().get("/sign-in").await;

    lender.stop(Signal::SIGTERM);
    let kept = own.submit("Report the result", &[(&format!("a-{id}"), "7"), (&format!("b-{id}"), "2")]).await;
    let kept = kept.says("What you typed has been kept").submit("Send it again", &[]).await;
    let refused = sign_in.submit("Sign in", &[("email", ORGANISER), ("password", PASSWORD)]).await;
    assert_eq!((kept.status, refused.status), (503, 503));
    assert_lacks(&refused.html, PASSWORD);

    lender.restart();
    is_back(&event.server).await;
    kept.submit("Send it again", &[]).await.says("Your report is saved").says("7 to you, 2 to B");
}

#[tokio::test]
async fn an_open_page_catches_up_after_an_outage_and_after_a_restart() {
    let (mut event, mut lender) = on_a_borrowed_database().await;
    let (reports, browser) = (format!("{}/reports", event.game_path(1, "A").await), Browser::start().await);
    let phone = browser.phone(&format!("{}/p/{}", event.server.origin, event.token("A"))).await;
    phone.sees("Report the result").await.read("window.wasNeverReloaded = true").await;
    let elsewhere = lender.api().under("/events/trial");

    lender.stop(Signal::SIGTERM);
    lender.restart();
    elsewhere.post(&reports, scores(7, 2)).await.ok();
    phone.sees("Won 7–2").await;

    event.server.stop(Signal::SIGKILL);
    elsewhere.post(&reports, scores(3, 9)).await.ok();
    event.server.restart();
    assert_eq!(phone.sees("Lost 3–9").await.read("window.wasNeverReloaded").await, true);
}
