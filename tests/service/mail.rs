mod addresses;
mod delivery;
mod encryption;
mod messages;
pub mod sink;

use sink::{Sink, Turn};

use crate::support::*;

const NEW_PASSWORD: [(&str, &str); 2] = [("password", "a brand new phrase"), ("again", "a brand new phrase")];

#[tokio::test]
async fn a_player_is_mailed_their_link_their_place_and_a_lost_link() {
    let (mut sink, server) = Sink::start().await;
    let event = Event::on(server, json!({"registration": {"open": true, "cap": 1}}), "A").await;
    event.public().post("/players", json!({"name": "Ben", "email": "ben@example.org"})).await.ok();
    let welcome = sink.next().await;
    assert_eq!(welcome.header("To"), "ben@example.org");
    event.server.visitor().get(welcome.path()).await.says("waiting list");

    event.as_player("A").act("/me/leave").await.ok();
    assert_eq!(sink.next().await.header("Subject"), "Trial Event: You have a place");

    let page = event.server.visitor().get("/e/trial/join").await;
    for address in ["nobody@example.org", "BEN@example.org", "BEN@example.org"] {
        page.submit("Mail me my link", &[("email", address)]).await.says("If that address is entered");
    }
    assert_eq!(sink.next().await.path(), welcome.path());
    delivery::until_all_is_sent(&event.server).await;
    assert!(sink.is_empty(), "two presses send one message");
}

#[tokio::test]
async fn a_message_has_the_headers_and_the_greeting_that_large_providers_want() {
    let (mut sink, server) = Sink::start().await;
    let mut event = Event::on(server, json!({}), "").await;
    event.add(json!({"name": "Ben", "email": "ben@example.org"})).await;
    let message = sink.next().await;
    assert_eq!(message.commands[0].0, "EHLO events.example.org");
    assert_eq!(message.header("MIME-Version"), "1.0");
    assert_eq!(message.header("Content-Type"), "text/plain; charset=utf-8");
    assert!(message.header("Message-ID").ends_with("@example.org>"));
    chrono::DateTime::parse_from_rfc2822(message.header("Date")).unwrap();
}

#[test]
fn mail_whose_links_would_lead_to_this_computer_alone_is_refused_at_the_start() {
    let (folder, mut command) = (scratch_folder(), adjutant());
    command.args(["serve", "--bind", "127.0.0.1:0", "--data-dir"]).arg(folder.path());
    command.args(["--smtp-url", "smtp://127.0.0.1", "--mail-from", "desk@example.org"]);
    assert_has(run(&mut command, "").unwrap_err(), "Add --public-url");
}

#[tokio::test]
async fn a_reset_link_works_once_and_offers_to_revoke_the_tokens() {
    let (mut sink, server) = Sink::start().await;
    let sign_in = server.visitor().get("/sign-in").await;
    sign_in.submit("Mail me a link", &[("reset_email", ORGANISER)]).await.says("on its way");
    let message = sink.next().await;
    let form = server.visitor().get(message.path()).await;
    assert_eq!(form.value("revoke_tokens"), "true");
    form.submit("Set the password", &NEW_PASSWORD).await.says("Your events").says("revoked 1 API token.");
    assert_eq!(server.api().get("/events").await.status, 401);
    assert_eq!(server.visitor().get(message.path()).await.says("has been used").status, 404);
}

#[tokio::test]
async fn staff_who_have_an_account_are_told_and_sent_to_the_desk() {
    let (mut sink, server) = Sink::start().await;
    let event = Event::on(server, json!({}), "").await;
    event.server.add_organiser("uma@example.org");
    event.post("/staff", json!({"email": "uma@example.org", "role": "umpire"})).await.ok();
    let message = sink.next().await;
    assert_eq!((message.header("To"), message.path()), ("uma@example.org", "/e/trial/desk"));
    assert_has(&message.text, "Your role: Umpire");
}

#[tokio::test]
async fn a_withdrawn_invitation_is_not_mailed() {
    let (mut sink, server) = Sink::start().await;
    let event = Event::on(server, json!({}), "").await;
    sink.plan(&[Turn::Refuse("550 not now")]);
    let staff = event.post("/staff", json!({"email": "uma@example.org", "role": "umpire"})).await.ok();
    let message = sink.next().await;
    event.delete(&format!("/staff/{}", staff["staff"][1]["id"])).await.ok();
    event.desk().await.get("/e/trial/desk/mail").await.says("No mail is waiting");
    assert_eq!(event.server.visitor().get(message.path()).await.status, 404);
}

#[tokio::test]
async fn a_player_is_mailed_the_decision_on_their_list() {
    let (mut sink, server) = Sink::start().await;
    let mut event = Event::on(server, json!({}), "").await;
    let army = event.add(json!({"name": "A", "email": "ada@example.org"})).await["armies"][0]["id"].clone();
    assert_has(sink.next().await.text, "Your private link");
    let page = event
        .phone("A")
        .await
        .get("/e/trial/me")
        .await
        .follow("Write your army list")
        .await
        .follow("Your list")
        .await;
    page.submit("Save the text", &[("text", "Ten secret tanks")]).await.submit("Submit", &[]).await;
    assert_has(event.desk().await.get("/e/trial/desk").await.text, "approved list");
    event.desk().await.get(&format!("/e/trial/lists/{army}")).await.submit("Approve", &[]).await;
    let decision = sink.next().await.text;
    assert_has(&decision, "Your list is approved");
    assert_lacks(&decision, "secret tanks");
}
