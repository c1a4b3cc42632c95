//! A top cut and a league in a real browser, through the pages alone.

use super::*;

#[tokio::test]
async fn swiss_runs_into_a_top_four_with_a_withdrawal_before_the_cut() {
    let server = Server::start().await;
    let browser = Browser::start().await;
    let desk = browser.signed_in(&server, "/events/new").await;
    desk.fill("Name", "Shed Cup").await.fill("Game", "Any other").await.fill("0–10 victory points", "").await;
    desk.fill("Swiss and a top cut", "").await.fill("Players expected", "Up to 16").await;
    assert_eq!(desk.values("[name=rounds], [name=cut]").await, ["4", "4"]);
    desk.fill("Rounds", "1").await.press("Create the event").await;
    desk.press("Add players").await.press("Open sign-up").await;

    let (ben, eve) = (browser.signed_up(&desk, "Ben").await, browser.signed_up(&desk, "Eve").await);
    desk.fill("Names", "Ada\nCat\nDov\nFay").await.press("Add them all").await;
    desk.press("Desk").await.press("Pair by hand").await;
    for (one, other) in [("Ada", "Fay"), ("Ben", "Eve"), ("Cat", "Dov")] {
        desk.fill("Player", one).await.fill("Opponent", other).await.press("Pair them").await;
    }
    desk.press("Publish round 1").await;
    for (keys, saved) in
        [("1\n9\n1\n", "Ada 9, Fay 1"), ("2\n8\n2\n", "Ben 8, Eve 2"), ("3\n7\n3\n", "Cat 7, Dov 3")]
    {
        desk.type_keys(keys).await;
        desk.sees(saved).await;
    }

    // Ben is second and goes home, so Eve is in from fifth.
    desk.sees("Eve is next in line").await;
    ben.press("My game").await.tap("Leave the event").await.press("Drop out").await;
    desk.sees("Passed over, because they have left: Ben.").await;
    assert_eq!(desk.all(".seeds a").await, ["Ada", "Cat", "Dov", "Eve"]);
    desk.press("Draw the top 4").await.press("Publish the semi-finals").await;

    eve.press("My game").await.sees("You are seed 4. If you win, you meet Cat or Dov in the final.").await;
    eve.fill("Ada", "5")
        .await
        .fill("Eve", "5")
        .await
        .press("Report the result")
        .await
        .sees("needs a winner")
        .await;
    eve.fill("Eve", "6").await.press("Report the result").await;
    desk.press("Desk").await.press("Accept 5–6 from Eve").await.type_keys("2\n9\n4\n").await;
    desk.sees("Cat 9, Dov 4").await.press("Draw the final").await.press("Publish the final").await;
    desk.type_keys("1\n3\n4\n").await;
    desk.sees("Eve has won the final").await.press("Close the event").await;

    eve.press("Bracket").await.sees("Eve has won the final").await;
    desk.press("Standings").await.sees("Final standings").await;
    let names = desk.all(".standings tbody .name").await;
    assert_eq!(names, ["Eve", "Cat", "Ada", "Dov", "Ben", "Fay"]);
    assert_eq!(desk.all(".awards dd").await, ["Eve", "Cat", "Ada"]);
}

#[tokio::test]
async fn a_league_game_is_reported_from_the_list_of_those_left_to_play() {
    let event = Event::with(json!({"stages": [{"format": "league"}]}), "ABCD").await;
    event.draw(1).await;
    let browser = Browser::start().await;
    let phone = browser.phone(&event.server.visitor().url(&format!("/p/{}", event.token("A")))).await;
    let opponent = phone.sees("Left to play").await.all("#fixtures summary .name").await.remove(0);
    phone
        .tap(&format!("{opponent} Round 1 Report"))
        .await
        .fill("A", "7")
        .await
        .fill(&opponent, "2")
        .await
        .press("Report the result")
        .await;

    phone.go(&event.server.visitor().url(&format!("/p/{}", event.token(&opponent)))).await;
    phone.sees("2 to you, 7 to A").await.press("Agree").await;
    assert_eq!(
        (phone.all("#fixtures summary .name").await.len(), event.row("A").await["points"].take()),
        (2, json!(7))
    );
}
