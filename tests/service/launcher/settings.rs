//! Phones, mail and passwords.

use std::net::TcpStream;

use nix::sys::signal::Signal;

use super::{event_with_a_round, statuses};
use crate::mail::sink::{Sink, Turn};
use crate::support::*;

/// The address that the page offers first. The test needs this computer to be on some network.
fn first_network(page: &Page) -> String {
    let found = page.all(".option small").into_iter().find(|hint| hint.starts_with("http://"));
    found.expect("this computer is on no network")
}

fn is_listening(origin: &str) -> bool {
    TcpStream::connect(origin.trim_start_matches("http://")).is_ok()
}

#[tokio::test]
async fn phones_are_out_until_asked_stay_in_through_a_crash_and_are_forgotten_after_some_days() {
    let (mut launched, browser) = Launched::with_account().await;
    event_with_a_round(&launched.api(), "cup").await;
    let page = browser.get("/e/cup/desk/hall").await.says("No phone can reach").follow("Let phones in").await;
    let hall = first_network(&page);
    assert!(!is_listening(&hall));

    let page = page.submit("Let phones in", &[]).await;
    page.says("Phones can get in").says("firewall");
    Visitor::new(&hall).get("/e/cup/pairings").await.says("Ada");
    assert_eq!(statuses(&hall, "").await, [404]);
    browser.get("/e/cup/desk/hall").await.says(&format!("{hall}/e/cup/join"));
    page.submit("Change the network", &[("network", "a cable that was pulled out")])
        .await
        .says("no longer on that network");

    page.submit("Shut phones out", &[]).await.says("Phones are shut out");
    eventually("the door is shut", async || !is_listening(&hall)).await;
    page.submit("Change the network", &[("network", "")]).await;
    launched.signal(Signal::SIGKILL);
    launched.start(&[]);
    launched.browser().await.0.get("/computer").await.says("Phones can get in");
    Visitor::new(&hall).get("/e/cup/pairings").await.says("Ada");

    assert!(launched.signal(Signal::SIGTERM).success());
    let file = launched.data_dir().join("launcher/preferences.json");
    let mut preferences: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    preferences["phones"]["wanted_at"] = json!(chrono::Utc::now() - chrono::TimeDelta::days(4));
    std::fs::write(file, preferences.to_string()).unwrap();
    launched.start(&[]);
    launched.browser().await.0.get("/computer").await.says("Only this computer can reach Adjutant");
    assert!(!is_listening(&hall));
}

#[tokio::test]
async fn mail_is_tested_before_it_is_saved_and_works_with_no_restart() {
    let (launched, browser) = Launched::with_account().await;
    let mut sink = Sink::listen(None).await;
    let port = sink.port.to_string();
    let page = browser.get("/computer/mail").await;
    let refused =
        page.submit("Save and send a test", &[("from", "desk@example.org"), ("host", "smtp://x/y")]).await;
    assert_eq!(refused.says("only the server’s name").value("from"), "desk@example.org");

    sink.plan(&[Turn::Refuse("554 not today")]);
    let typed = [("host", "127.0.0.1"), ("port", &port), ("user", "olive@club"), ("password", "p@ss/word#1")];
    let failed = refused.submit("Save and send a test", &typed).await;
    failed.says("nothing was saved").says("554 not today").says("Mail is off");
    sink.next().await;
    let saved = failed.submit("Save and send a test", &typed).await;
    assert_lacks(&saved.says("Mail is on").html, "p@ss");
    assert_eq!(sink.next().await.header("To"), "desk@example.org");
    saved.submit("Save without a test", &[]).await.says("are saved");
    saved.submit("Save without a test", &[("host", "localhost")]).await.says("Type the password");

    let hall = first_network(&browser.get("/computer").await.submit("Let phones in", &[]).await);
    let stranger = Visitor::new(&launched.origin);
    stranger.get("/sign-in").await.submit("Mail me a link", &[("reset_email", ORGANISER)]).await;
    assert_has(sink.next().await.text, &format!("{hall}/password/"));

    saved.submit("Turn mail off", &[]).await.says("Mail is off");
    assert_lacks(stranger.get("/sign-in").await.text, "Mail me a link");
    assert_lacks(
        std::fs::read_to_string(launched.data_dir().join("launcher/preferences.json")).unwrap(),
        "p@ss",
    );
}

#[tokio::test]
async fn a_forgotten_password_is_set_again_from_the_sign_in_page() {
    let (launched, browser) = Launched::with_account().await;
    let api = launched.api();
    Visitor::new(&launched.origin).get("/sign-in").await.says("start it from its icon");
    let form = browser.get("/sign-in").await.follow("Set a new one on this computer.").await;
    let new = "five other words in a row";
    form.submit("Set the password", &[("password", new), ("again", "five")]).await.says("passwords differ");
    let sign_in = form.submit("Set the password", &[("password", new), ("again", new)]).await;
    sign_in.says("has a new password").says("revoked 1 API token");
    assert_eq!(api.get("/events").await.status, 401);
    sign_in.submit("Sign in", &[("email", ORGANISER), ("password", PASSWORD)]).await.says("do not match");
    sign_in.submit("Sign in", &[("email", ORGANISER), ("password", new)]).await.says("Your events");
}
