//! The address that links in mail and on paper begin with.

use nix::sys::signal::Signal;

use super::sink::{PUBLIC_URL, Sink};
use crate::support::*;

const FALSE_HOST: &str = "elsewhere.example";

#[tokio::test]
async fn a_strangers_host_header_reaches_no_mail() {
    let (mut sink, server) = Sink::start().await;
    let stranger = server.visitor();
    let (action, fields) =
        stranger.get("/sign-in").await.form("Mail me a link", &[("reset_email", ORGANISER)]);
    stranger
        .load(stranger.http.post(stranger.url(&action)).header("X-Forwarded-Host", FALSE_HOST).form(&fields))
        .await;
    let message = sink.next().await.text;
    assert_has(&message, &format!("{PUBLIC_URL}/password/"));
    assert_lacks(&message, FALSE_HOST);
}

#[tokio::test]
async fn only_an_organisers_host_header_reaches_paper() {
    let event = Event::of("AB").await;
    event.draw(1).await;
    let client = event.server.visitor();
    let cards = || client.http.get(format!("{}/rounds/1/cards.pdf", event.base)).header("Host", FALSE_HOST);
    let is_unreachable = async |request: reqwest::RequestBuilder| {
        pdf_text(&request.send().await.unwrap().bytes().await.unwrap()).contains("Let phones in")
    };
    assert!(is_unreachable(cards()).await, "it is made for this server’s own address");
    assert!(!is_unreachable(cards().bearer_auth(&event.server.token)).await);
}

#[tokio::test]
async fn a_chosen_address_stays_with_the_computer_and_not_with_the_event() {
    let mut event = Event::of("AB").await;
    let desk = event.desk().await;
    let hall = desk.get("/e/trial/desk/hall").await;
    for (typed, cause) in
        [("hall.example/join", "nothing after them"), ("localhost:8080", "only on this computer")]
    {
        let refused = hall.submit("Use the typed address", &[("other", typed)]).await;
        assert_eq!(refused.says(cause).value("other"), typed);
    }
    hall.submit("Use the typed address", &[("other", "hall.example:8081")]).await.says("Scan this");

    event.server.stop(Signal::SIGKILL);
    event.server.restart();
    let api = event.server.api().under("/events/trial");
    assert_lacks(api.get("/archive").await.text(), "hall.example");
    assert_has(api.get("/wall.pdf").await.pdf(), "http://hall.example:8081/e/trial/join");
    let other_computer = event.server.another();
    assert_lacks(other_computer.api().get("/events/trial/wall.pdf").await.pdf(), "hall.example");

    let hall = event.desk().await.get("/e/trial/desk/hall").await;
    assert_eq!(hall.value("address"), "http://hall.example:8081");
    hall.submit("Use this address", &[("address", "192.0.2.9")]).await.says("is not at 192.0.2.9");
    hall.submit("Use this address", &[("address", "")]).await.says("No phone can reach Adjutant");
}

#[tokio::test]
async fn only_the_first_account_can_lead_every_events_links_to_another_computer() {
    let event = Event::of("").await;
    event.server.add_organiser("olga@example.org");
    event.post("/staff", json!({"email": "olga@example.org", "role": "owner"})).await.ok();
    let olga = event.server.signed_in("olga@example.org").await;
    let hall = olga.get("/e/trial/desk/hall").await;
    assert_lacks(&hall.text, "Use the typed address");
    let token = olga.get("/e/trial/desk/announcements").await.value("form_token");
    for field in ["other", "address"] {
        let fields = [("form_token", token.clone()), (field, format!("http://{FALSE_HOST}"))];
        let answer = olga.load(olga.http.post(olga.url("/e/trial/desk/hall/address")).form(&fields)).await;
        assert_eq!(answer.says("Only the first account").status, 403);
    }
}
