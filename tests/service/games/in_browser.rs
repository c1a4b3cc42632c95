//! A house scheme in a real browser, through the pages alone.

use super::*;

#[tokio::test]
async fn a_house_scheme_is_made_in_the_forms_played_and_awards_most_casualties() {
    let server = Server::start().await;
    let browser = Browser::start().await;
    let desk = browser.signed_in(&server, "/events/new").await;
    desk.fill("Name", "Shed Bowl")
        .await
        .fill("Game", "Any other")
        .await
        .fill("0–10 victory points", "")
        .await;
    desk.fill("Rounds", "1").await.press("Create the event").await;

    desk.press("Settings").await.press("Scoring").await;
    desk.fill("Points come from", "Win")
        .await
        .fill("Win", "30")
        .await
        .fill("Draw", "10")
        .await
        .fill("Loss", "0")
        .await;
    desk.fill("It is called", "Goals")
        .await
        .fill("Name", "Casualties")
        .await
        .fill("Award for the most", "")
        .await;
    desk.sees("Counter 2").await.fill("Kind", "Points for each").await;
    desk.fill("Figure", "Casualties").await.fill("Points", "2").await.fill("The most that count", "3").await;
    desk.fill("First player", "1")
        .await
        .fill("Second player", "1")
        .await
        .fill_nth("First player", 1, "5")
        .await;
    desk.sees("It is a draw.").await.sees("First player 16").await;
    desk.press("Save the scoring").await.sees("The scoring is saved.").await;

    desk.press("Players").await.press("Open sign-up").await;
    let (ben, eve) = (browser.signed_up(&desk, "Ben").await, browser.signed_up(&desk, "Eve").await);
    desk.fill("Names", "Ada\nCat").await.press("Add them all").await;
    desk.press("Desk").await.press("Pair by hand").await;
    for (one, other) in [("Ada", "Cat"), ("Ben", "Eve")] {
        desk.fill("Player", one).await.fill("Opponent", other).await.press("Pair them").await;
    }
    desk.press("Publish round 1").await.type_keys("1\n2\n0\n1\n2\n").await;
    desk.sees("Ada 2, Cat 0").await;

    ben.press("My game").await.fill("Ben", "1").await.fill("Eve", "1").await.fill_nth("Eve", 1, "5").await;
    ben.press("Report the result").await;
    eve.press("My game").await.sees("casualties: Eve 5, Ben 0").await.press("Agree").await;
    eve.sees("Eve 16").await;

    desk.press("Desk")
        .await
        .press("Close the event")
        .await
        .press("Standings")
        .await
        .sees("Final standings")
        .await;
    assert_eq!(desk.all(".standings tbody .name").await, ["Ada", "Eve", "Ben", "Cat"]);
    assert_eq!(desk.all(".awards dt").await[3], "Most casualties");
    assert_eq!(desk.all(".awards dd").await, ["Ada", "Eve", "Ben", "Eve"]);
}
