//! The organiser's own messages.

use super::delivery::{until_all_is_sent, until_one_has_failed};
use super::*;

const PAGE: &str = "/e/trial/desk/players/messages";

/// Ada has paid, Bo has not, and Cy has no address.
async fn entered(server: Server) -> Event {
    let mut event = Event::on(server, json!({}), "").await;
    event.add(json!({"name": "Ada", "email": "ada@example.org", "paid": true})).await;
    event.add(json!({"name": "Bo", "email": "bo@example.org"})).await;
    event.add(json!({"name": "Cy"})).await;
    event
}

async fn with_mail() -> (Sink, Event) {
    let (mut sink, server) = Sink::start().await;
    let event = entered(server).await;
    let _welcomes = [sink.next().await, sink.next().await];
    until_all_is_sent(&event.server).await;
    (sink, event)
}

fn to_everyone(subject: &str) -> Value {
    json!({"to": "everyone", "subject": subject, "text": "Words"})
}

#[tokio::test]
async fn a_message_is_previewed_mailed_once_and_shown_on_its_readers_pages() {
    let (mut sink, event) = with_mail().await;
    let desk = event.desk().await;
    let typed = [("to", "Those who have not paid"), ("Subject", "Fees"), ("Message", "Please <b>pay</b>.")];
    let preview = desk.get(PAGE).await.submit("Preview", &typed).await;
    preview.says("Please <b>pay</b>.").says("To 2 players").says("no email address for Cy");
    assert_eq!(preview.submit("Change it", &[]).await.value("subject"), "Fees");
    for _twice in 0..2 {
        preview.submit("Send it", &[]).await;
    }
    let mail = sink.next().await;
    assert_eq!([mail.header("To"), mail.header("Subject")], ["bo@example.org", "Trial Event: Fees"]);
    event.server.visitor().get(mail.path()).await.says("Please <b>pay</b>.");
    until_all_is_sent(&event.server).await;
    assert!(sink.is_empty());
    assert_eq!(desk.get(PAGE).await.all(".deliveries li"), ["1 mailed Bo", "1 not mailed Cy"]);
    assert_eq!(event.as_player("Ada").get("/me/messages").await.ok()["messages"], json!([]));
}

#[tokio::test]
async fn everyone_can_be_sent_their_own_link_and_a_failure_is_shown() {
    let (mut sink, event) = with_mail().await;
    sink.plan(&[Turn::Refuse("550 no such mailbox")]);
    let desk = event.desk().await;
    desk.get(PAGE).await.submit("Send everyone their link", &[]).await.submit("Send it", &[]).await;
    for name in ["Ada", "Bo"] {
        assert_eq!(sink.next().await.path(), format!("/p/{}", event.token(name)));
    }
    until_one_has_failed(&event.server).await;
    assert_has(desk.get(PAGE).await.all(".deliveries li").join("|"), "1 failed Ada");
    assert_eq!(event.as_player("Bo").get("/me/messages").await.ok()["messages"], json!([]));
}

#[tokio::test]
async fn a_message_cannot_add_a_header_or_a_recipient() {
    let (mut sink, event) = with_mail().await;
    event.post("/messages", to_everyone("Hi\r\nBcc: eve@example.org")).await.refused(422, "line break");
    let text = "Hi\r\n.\r\nRCPT TO:<eve@example.org>";
    event
        .post("/messages", json!({"to": "unpaid", "subject": "Bcc: eve@example.org", "text": text}))
        .await
        .ok();
    let mail = sink.next().await;
    assert_eq!(mail.header("Subject"), "Trial Event: Bcc: eve@example.org");
    assert_has(&mail.text, "RCPT TO:<eve@example.org>");
    assert_eq!(mail.commands.iter().filter(|(command, _)| command.starts_with("RCPT")).count(), 1);
}

#[tokio::test]
async fn with_no_mail_server_the_addresses_can_be_copied() {
    let event = entered(Server::start().await).await;
    let page = event.desk().await.get(PAGE).await;
    assert_eq!(
        page.submit("Show their addresses", &[]).await.all("#addresses"),
        ["ada@example.org, bo@example.org"]
    );
    let preview = page.submit("Preview", &[("Subject", "Doors"), ("Message", "At nine")]).await;
    let sent = preview.submit("Show it on their pages", &[]).await;
    let phone = event.phone("Cy").await;
    phone.get("/e/trial/me").await.says("At nine");
    sent.submit("Remove the message Doors", &[]).await;
    assert_lacks(phone.get("/e/trial/me").await.text, "At nine");
}

#[tokio::test]
async fn mail_is_limited_by_event_account_and_installation() {
    let (mut sink, mut event) = with_mail().await;
    let database = connect(&event.server.database_url).await;
    let pretend = async |whose: &str, count: u32, age: &str| {
        let sql = format!(
            "DELETE FROM sent_mail; INSERT INTO sent_mail (event_id, keeper_id, sent_at) \
             SELECT {whose}, now() - interval '{age}' FROM events, generate_series(1, {count})"
        );
        database.batch_execute(&sql).await.unwrap();
    };
    for (whose, count, limit) in [
        ("id, keeper_id", 2999, "An event can send 3000"),
        ("NULL, keeper_id", 4999, "An account can send 5000"),
        ("NULL, NULL", 9999, "This server can send 10000"),
    ] {
        pretend(whose, count, "23 hours").await;
        event.post("/messages", to_everyone("Offer")).await.refused(429, limit);
    }
    assert_eq!(event.get("/messages").await.ok()["messages"], json!([]));

    pretend("id, keeper_id", 3000, "23 hours").await;
    event.add(json!({"name": "Di", "email": "di@example.org"})).await;
    let desk = event.desk().await;
    eventually("other mail waits too", async || {
        desk.get("/e/trial/desk/mail").await.text.contains("3000 emails")
    })
    .await;
    assert!(sink.is_empty());

    pretend("id, keeper_id", 3000, "25 hours").await;
    event.post("/messages", to_everyone("Offer")).await.ok();
    sink.next().await;
}

#[tokio::test]
async fn the_unpaid_are_offered_only_where_payment_is_tracked() {
    let event = Event::of("AB").await;
    let desk = event.desk().await;
    assert_lacks(desk.get(PAGE).await.all("option").concat(), "not paid");
    event.edit_player("A", json!({"paid": true})).await;
    assert_has(desk.get(PAGE).await.all("option").concat(), "Those who have not paid (1)");
}
