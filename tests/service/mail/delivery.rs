//! The outbox, against a mail server that stalls and refuses.

use std::collections::BTreeSet;

use nix::sys::signal::Signal;

use super::sink::{Sink, Turn};
use crate::support::*;

/// Each row of the outbox, as JSON.
async fn outbox(server: &Server) -> Vec<Value> {
    let database = connect(&server.database_url).await;
    let rows = database.query("SELECT to_json(outbox)::text FROM outbox ORDER BY id", &[]).await.unwrap();
    rows.iter().map(|row| row.get::<_, &str>(0).parse().unwrap()).collect()
}

pub async fn until_all_is_sent(server: &Server) {
    eventually("the outbox is empty", async || outbox(server).await.is_empty()).await;
}

pub async fn until_one_has_failed(server: &Server) {
    eventually("a message has failed", async || {
        outbox(server).await.iter().any(|row| row["failure"].is_string())
    })
    .await;
}

async fn enter(event: &mut Event, name: &str) {
    event.add(json!({"name": name, "email": format!("{name}@example.org")})).await;
}

#[tokio::test]
async fn stalled_connections_hold_up_no_sign_up_and_no_other_mail() {
    let (mut sink, server) = Sink::start().await;
    let mut event = Event::on(server, json!({}), "").await;
    sink.plan(&[Turn::Stall; 3]);
    for name in ["a", "b", "c", "d"] {
        enter(&mut event, name).await;
        assert_eq!(sink.next().await.header("To"), format!("{name}@example.org"));
    }
    eventually("only the stalled mail is left", async || outbox(&event.server).await.len() <= 3).await;
}

#[tokio::test]
async fn a_passing_failure_is_tried_again_after_a_crash_as_the_same_message() {
    let (mut sink, server) = Sink::start().await;
    let mut event = Event::on(server, json!({}), "").await;
    sink.plan(&[Turn::Refuse("451 try later"); 10]);
    enter(&mut event, "ben").await;
    let first = sink.next().await;
    until_one_has_failed(&event.server).await;
    event.server.stop(Signal::SIGKILL);
    while !sink.is_empty() {
        sink.next().await;
    }

    sink.plan(&[]);
    event.server.restart();
    assert_eq!(sink.next().await.text, first.text, "its Message-ID and Date too");
    until_all_is_sent(&event.server).await;
}

#[tokio::test]
async fn a_message_that_a_dead_process_was_sending_is_taken_up_when_its_claim_ends() {
    let (mut sink, server) = Sink::start().await;
    let mut event = Event::on(server, json!({}), "").await;
    sink.plan(&[Turn::Stall]);
    enter(&mut event, "ben").await;
    let first = sink.next().await;
    event.server.stop(Signal::SIGKILL);
    let database = connect(&event.server.database_url).await;
    database
        .batch_execute("UPDATE outbox SET claimed_until = claimed_until - interval '1 minute'")
        .await
        .unwrap();
    event.server.restart();
    assert_eq!(sink.next().await.text, first.text);
}

#[tokio::test]
async fn a_refusal_shows_on_the_desk_and_another_try_has_the_new_address_and_link() {
    let (mut sink, server) = Sink::start().await;
    let mut event = Event::on(server, json!({}), "").await;
    sink.plan(&[Turn::Refuse("550 no such <b>user</b>")]);
    enter(&mut event, "ben").await;
    let refused = sink.next().await;
    until_one_has_failed(&event.server).await;
    let row = outbox(&event.server).await.remove(0);
    assert_eq!(row["due_at"], Value::Null, "it is not tried again by itself");
    assert_lacks(row.to_string(), event.token("ben"));

    let desk = event.desk().await;
    desk.get("/e/trial/desk").await.says("1 email could not be sent");
    let page = desk.get("/e/trial/desk/mail").await;
    page.says("ben@example.org").says("given up").says("550 no such <b>user</b>");
    event.edit_player("ben", json!({"email": "benjamin@example.org"})).await;
    event.act(&format!("/players/{}/link", event.id("ben"))).await.ok();
    page.submit("Try again", &[]).await;

    let sent = sink.next().await;
    assert_eq!(sent.header("To"), "benjamin@example.org");
    assert_ne!(sent.path(), refused.path());
    assert_eq!(event.server.visitor().get(sent.path()).await.path, "/e/trial/me");
    until_all_is_sent(&event.server).await;
    assert_lacks(desk.get("/e/trial/desk").await.text, "could not be sent");
}

#[tokio::test]
async fn a_refused_sign_in_keeps_the_mail_until_it_is_discarded_by_its_own_event() {
    let (sink, server) = Sink::start().await;
    let mut event = Event::on(server, json!({}), "").await;
    event
        .server
        .api()
        .post("/events", json!({"slug": "other", "name": "Other", "ruleset": "spearhead"}))
        .await
        .ok();
    sink.plan(&[Turn::Refuse("535 wrong password"); 10]);
    enter(&mut event, "ben").await;
    until_one_has_failed(&event.server).await;
    let desk = event.desk().await;
    let page = desk.get("/e/trial/desk/mail").await;
    let button = "Discard the email to ben · ben@example.org";
    let (action, fields) = page.says("will be tried again").form(button, &[]);

    desk.load(desk.http.post(desk.url(&action.replace("trial", "other"))).form(&fields))
        .await
        .says("No mail");
    assert_eq!(outbox(&event.server).await.len(), 1);
    page.submit(button, &[]).await.says("No mail is waiting");
}

#[tokio::test]
async fn two_processes_send_each_message_once_and_a_refused_change_sends_none() {
    let (mut sink, server) = Sink::start().await;
    let _second = Server::on(&server.database_url, &sink.flags().each_ref().map(String::as_str));
    let mut event = Event::on(server, json!({}), "").await;
    for number in 0..20 {
        enter(&mut event, &format!("p{number}")).await;
    }
    event.post("/players", json!({"name": "Again", "email": "p0@example.org"})).await.refused(409, "already");
    let mut recipients = BTreeSet::new();
    for _ in 0..20 {
        assert!(recipients.insert(sink.next().await.header("To").to_owned()));
    }
    until_all_is_sent(&event.server).await;
    assert!(sink.is_empty());
}
