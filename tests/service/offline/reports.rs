//! Score sheets and reports.

use super::*;

const HELD: &str = "Objectives held";

#[tokio::test]
async fn a_sheet_filled_in_offline_is_kept_over_a_reload_and_counted_once() {
    let (event, browser) = (spearhead_game(Some("mutual-encounter")).await, Browser::start().await);
    let phone = browser.phone(&link(&event, "A")).await;
    phone.press("Fill in the score sheet").await.fill(HELD, "3").await.sees("× 3 +6").await;

    phone.set_offline(true).await;
    phone.fill("Enemy Normal Battalions at 50% losses", "2").await;
    phone.fill("Enemy regiment or brigade HQs destroyed", "3").await.fill_nth(HELD, 1, "2").await;
    phone.sees("Waiting for the connection").await;
    assert_eq!(phone.all(".running-total strong").await, ["…", "…"]);
    phone.set_offline(false).await.sees("× 2 +4").await;
    assert_eq!(phone.all(".running-total strong").await, ["13", "4"]);

    // The browser shows its own error for this reload, and the draft is back when the page next loads.
    phone.set_offline(true).await.reload().await.set_offline(false).await.reload().await;
    phone.sees("This is the draft that this device kept").await.sees("13 counts as 10").await;

    phone
        .set_offline(true)
        .await
        .tap("Report this sheet")
        .await
        .sees("Not sent. There is no connection")
        .await;
    phone.tap("Report this sheet").await.sees("Score sheet").await;
    assert_eq!(event.game(1, "A").await["status"], "open");
    phone.reload().await.set_offline(false).await.reload().await;
    phone.sees("You reported 13 to you, 4 to B").await.reload().await.sees("You reported 13 to you").await;
    assert_eq!(times_done(&event, "Reported").await, 1);
    assert_lacks(phone.text().await, "Not sent");
}

#[tokio::test]
async fn a_change_of_scenario_keeps_the_lines_and_a_draft_brings_its_scenario_back() {
    let (event, browser) = (spearhead_game(None).await, Browser::start().await);
    let phone = browser.phone(&link(&event, "A")).await;
    phone.press("Fill in the score sheet").await.fill("Scenario", "Hasty Attack (attacker: A)").await;
    phone.fill(HELD, "2").await.fill("Breakthrough", "").await.sees("Breakthrough +3").await;
    phone.fill("Scenario", "Mutual Encounter").await.sees("Mutual Encounter: change").await;
    assert_eq!(phone.all(".running-total strong").await, ["4", "0"]);

    phone.press("My game").await.back().await.sees("Mutual Encounter: change").await;
    phone.fill("Scenario", "Hasty Attack (attacker: A)").await.sees("Breakthrough +3").await;
    phone.press("Report this sheet").await.sees("Not sent. “Objectives held” adds up to 2").await;
    phone
        .fill_nth(HELD, 1, "3")
        .await
        .press("Report this sheet")
        .await
        .sees("You reported 7 to you, 6 to B")
        .await;
}

#[tokio::test]
async fn a_form_outlasts_a_stall_a_503_and_a_lost_answer() {
    let event = Event::with(json!({"registration": {"open": true}}), "").await;
    let (wifi, browser) = (Wifi::to(&event.server).await, Browser::start().await);
    let phone = browser.phone(&wifi.url("/e/trial")).await;
    phone.fill("Name", "Ada").await.reload().await.sees("This is the draft").await;

    wifi.set(Fault::Stall);
    phone.tap("Sign up").await.sees("Not sent. There is no connection").await;
    wifi.set(Fault::Unavailable);
    phone.reload().await.sees("Not sent. There is no connection").await;
    assert_eq!(event.get("/players").await.ok()["players"], json!([]));
    wifi.set(Fault::LoseAnswer);
    eventually("the sign-up arrives", async || event.get("/players").await.ok()["players"] != json!([]))
        .await;
    phone.reload().await.sees("Not sent. There is no connection").await;
    wifi.set(Fault::None);
    phone.sees("You are signed up").await.sees("You are entered").await;
    assert_eq!(items(&event.get("/players").await.ok()["players"]).len(), 1);
}

#[tokio::test]
async fn a_sign_up_that_is_corrected_after_a_lost_answer_enters_one_player() {
    let event = Event::with(json!({"registration": {"open": true}}), "").await;
    let (wifi, browser) = (Wifi::to(&event.server).await, Browser::start().await);
    let phone = browser.phone(&wifi.url("/e/trial")).await;
    wifi.set(Fault::LoseAnswer);
    phone.fill("Name", "Hal Irns").await.tap("Sign up").await.sees("Not sent.").await;
    eventually("the sign-up arrives", async || event.get("/players").await.ok()["players"] != json!([]))
        .await;
    phone.fill("Name", "Hal Irons").await.sees("You have changed the form").await;
    wifi.set(Fault::None);
    phone.tap("Sign up").await.sees("You are signed up as Hal Irns").await;
    assert_eq!(items(&event.get("/players").await.ok()["players"]).len(), 1);
}

#[tokio::test]
async fn a_report_that_has_waited_does_not_go_into_a_game_that_has_changed() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    let (wifi, browser) = (Wifi::to(&event.server).await, Browser::start().await);
    let phone = browser.phone(&wifi.url(&format!("/p/{}", event.token("A")))).await;
    let reports = format!("{}/reports", event.game_path(1, "A").await);

    // The player reports something else from another device.
    wifi.set(Fault::Unavailable);
    phone.fill("A", "13").await.fill("B", "4").await.tap("Report the result").await.sees("Not sent.").await;
    event.as_player("A").post(&reports, scores(10, 5)).await.ok();
    wifi.set(Fault::None);
    phone.sees("Not sent. This game has changed").await.sees("You reported 10 to you, 5 to B").await;
    assert_eq!(phone.values(".scores input").await, ["13", "4"]);

    // The draft is offered, and not put in, since it is for the game as it was.
    phone.reload().await.sees("this page has changed since you typed it").await;
    assert_eq!(phone.values(".scores input").await, ["10", "5"]);
    phone.tap("Use the draft").await;
    assert_eq!(phone.values(".scores input").await, ["13", "4"]);

    // The organiser gives them another opponent.
    wifi.set(Fault::Unavailable);
    phone.tap("Send my report").await.sees("There is no connection").await;
    let swap = json!({"edit": "swap", "a": event.id("B"), "b": event.id("C")});
    event.post("/rounds/1/edits?force=true", swap).await.ok();
    wifi.set(Fault::None);
    phone.sees("Not sent. This game has changed").await.sees("against C").await;
    assert_eq!(event.game(1, "A").await["status"], "open");
}

#[tokio::test]
async fn an_edit_takes_the_place_of_a_report_whose_answer_was_lost() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    let (wifi, browser) = (Wifi::to(&event.server).await, Browser::start().await);
    let phone = browser.phone(&wifi.url(&format!("/p/{}", event.token("A")))).await;
    let tokens = phone.values("[name=form_token]").await;
    wifi.set(Fault::LoseAnswer);
    phone.fill("A", "13").await.fill("B", "4").await.tap("Report the result").await;
    phone.sees("You reported 13 to you, 4 to B").await.sees("Not sent.").await;
    assert_eq!(phone.values("[name=form_token]").await, tokens, "a live refresh keeps the token");

    wifi.set(Fault::Unavailable);
    phone.tap("Change my report").await.fill("B", "5").await.sees("You have changed the form").await;
    phone.tap("Send my report").await.sees("There is no connection").await;
    // The opponent's report is no reason to hold it back.
    let reports = format!("{}/reports", event.game_path(1, "A").await);
    event.as_player("B").post(&reports, scores(13, 5)).await.ok();
    wifi.set(Fault::None);
    phone.sees("The result is confirmed").await.sees("Won 13–5").await;
    assert_eq!(times_done(&event, "Reported").await, 3);
}
