//! One phone, and more than one player.

use super::*;

const KEPT: &str = "Object.keys(localStorage).filter((key) => key.startsWith('adjutant|'))";

#[tokio::test]
async fn a_draft_belongs_to_one_player() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    let (wifi, browser) = (Wifi::to(&event.server).await, Browser::start().await);
    let link = |name| wifi.url(&format!("/p/{}", event.token(name)));
    let phone = browser.phone(&link("A")).await;
    wifi.set(Fault::Unavailable);
    phone.fill("A", "13").await.fill("B", "4").await.tap("Report the result").await.sees("Not sent.").await;

    phone.go(&link("B")).await;
    wifi.set(Fault::None);
    phone.reload().await.sees("against A").await;
    assert_eq!(phone.values(".scores input").await, ["", ""]);
    phone.back().await.sees("against A").await;
    assert_eq!(phone.values(".scores input").await, ["", ""]);
    assert_lacks(phone.text().await, "Not sent");
    assert_eq!(event.game(1, "A").await["status"], "open");

    phone.go(&link("A")).await;
    phone.sees("You reported 13 to you, 4 to B").await;
}

#[tokio::test]
async fn a_form_is_refused_once_another_player_is_signed_in() {
    let event = Event::of("AB").await;
    let game = event.pair(1, "AB").await["games"][0]["id"].clone();
    let phone = event.phone("A").await;
    let (a, b) = (format!("a-{game}"), format!("b-{game}"));
    let (action, fields) = phone.get("/e/trial/me").await.form("Report the result", &[(&a, "13"), (&b, "4")]);
    phone.get(&format!("/p/{}", event.token("B"))).await;
    let request = phone.http.post(phone.url(&action)).header("x-player", event.id("A")).form(&fields);
    assert_eq!(phone.load(request).await.says("Another player is now signed in").status, 403);
    assert_eq!(event.game(1, "A").await["status"], "open");
}

#[tokio::test]
async fn signing_out_deletes_drafts_even_offline_and_back_shows_no_private_link() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    let browser = Browser::start().await;
    let phone = browser.phone(&link(&event, "A")).await;
    phone.press("Pairings").await.press("My game").await.set_offline(true).await;
    phone.fill("A", "13").await.fill("B", "4").await.tap("Report the result").await.sees("Not sent.").await;

    phone.tap("Your private link").await.tap("Sign this device out").await.sees("still signed in").await;
    assert_eq!(phone.values(".scores input").await, ["", ""]);
    assert_eq!(phone.read(&format!("{KEPT}.every((key) => key.endsWith('/me/sign-out'))")).await, true);
    phone.set_offline(false).await.sees("This device is signed out").await;
    assert_eq!(phone.read(KEPT).await, json!([]));

    for _ in 0..3 {
        phone.back().await;
        assert_lacks(phone.read("document.body.innerHTML").await.to_string(), event.token("A"));
    }
    phone.sees("This page is for players").await.go(&link(&event, "A")).await;
    assert_eq!(phone.sees("against B").await.values(".scores input").await, ["", ""]);
    assert_eq!(event.game(1, "A").await["status"], "open");
}

#[tokio::test]
async fn the_join_code_and_check_in_wait_for_the_wifi() {
    let event = Event::with(json!({"check_in": true}), "A").await;
    let player = async || event.get(&format!("/players/{}", event.id("A"))).await.ok();
    let browser = Browser::start().await;
    let phone = browser.phone(&format!("{}/e/trial/join", event.server.origin)).await;
    phone.fill("Your code", "1-AAAAAA").await.press("Sign in").await.sees("Not sent.").await;
    phone.set_offline(true).await.fill("Your code", player().await["code"].as_str().unwrap()).await;
    phone.tap("Sign in").await.sees("There is no connection").await.set_offline(false).await;

    phone.sees("Are you in the hall?").await.set_offline(true).await;
    phone
        .tap("Check in")
        .await
        .sees("Not sent.")
        .await
        .set_offline(false)
        .await
        .sees("You are checked in")
        .await;
    assert_eq!(player().await["checked_in"], true);
}
