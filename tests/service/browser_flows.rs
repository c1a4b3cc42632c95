//! The main flows in a real browser, through the pages alone.

use crate::support::*;

#[tokio::test]
async fn a_two_round_event_runs_from_the_first_account_to_the_final_standings() {
    let mut server = Server::on(&new_database().await, &[]);
    let browser = Browser::start().await;
    let desk = browser.laptop(&server.printed_link("/setup/")).await;
    desk.fill("Email", ORGANISER)
        .await
        .fill("Password", PASSWORD)
        .await
        .fill("Password again", PASSWORD)
        .await;
    desk.press("Make the account").await;
    desk.fill("Name", "Shed Cup")
        .await
        .fill("Game", "Any other")
        .await
        .fill("0–10 victory points", "")
        .await
        .fill("Date", "2027-03-06")
        .await
        .fill("Rounds", "2")
        .await;
    desk.press("Create the event").await.press("Add players").await.press("Open sign-up").await;

    let sign_up = desk.all(".link").await.remove(0);
    let mut phones = Vec::new();
    for name in ["Ada", "Ben"] {
        let phone = browser.phone(&sign_up).await;
        phone.fill("Name", name).await.press("Sign up").await.sees("You are entered").await;
        phones.push(phone);
    }
    desk.fill("Names", "Cat\nDov").await.press("Add them all").await;

    // Round 1 is paired by hand, so that the two phones meet.
    desk.press("Desk").await.press("Pair by hand").await;
    for (one, other) in [("Ada", "Ben"), ("Cat", "Dov")] {
        desk.fill("Player", one).await.fill("Opponent", other).await.press("Pair them").await;
    }
    desk.press("Publish round 1").await.sees("2 of 2 tables without a result").await;
    phones[0].press("My game").await.sees("against Ben").await;
    phones[0].fill("Ada", "13").await.fill("Ben", "4").await.press("Report the result").await;
    phones[1]
        .press("My game")
        .await
        .sees("4 to you, 13 to Ada")
        .await
        .press("Agree")
        .await
        .sees("Lost 4–13")
        .await;
    desk.press("Desk").await.type_keys("2\n7\n").await;
    desk.sees("Table Cat Dov").await.type_keys("2\n").await;
    desk.sees("Table 2: Cat 7, Dov 2.").await;

    desk.press("Draw round 2").await.sees("10 v 7 points").await.press("Publish round 2").await;
    phones[0].press("My game").await.sees("against Cat").await;
    phones[0].fill("Ada", "3").await.fill("Cat", "9").await.press("Report the result").await;
    phones[1]
        .press("My game")
        .await
        .fill("Ben", "5")
        .await
        .fill("Dov", "5")
        .await
        .press("Report the result")
        .await;
    desk.press("Desk")
        .await
        .press("Accept 3–9 from Ada")
        .await
        .press("Accept 5–5 from Ben")
        .await
        .press("Close the event")
        .await;

    phones[1].press("Standings").await.sees("Final standings").await;
    assert_eq!(
        phones[1].all("tbody .name, tbody .total").await,
        ["Cat", "16", "Ada", "13", "Ben", "9", "Dov", "7"]
    );
    let printed =
        Api::new(desk.read("control('Print the standings').href").await.as_str().unwrap().to_owned(), None);
    assert_has(printed.get("").await.pdf(), "Final standings");
}

#[tokio::test]
async fn a_no_show_is_repaired_in_a_published_round() {
    let event = Event::of("ABCDE").await;
    event.pair(1, "AB CD E").await;
    let (table, untouched) = (event.game(1, "A").await["table"].clone(), event.game(1, "C").await);
    let browser = Browser::start().await;
    let desk = browser.signed_in(&event.server, "/e/trial/desk").await;
    desk.press(&format!("Open table {table}")).await.tap("Someone is not here").await;
    desk.fill("Who is missing?", "A").await.fill("What happens to the game?", "Bring in E").await;
    desk.fill("Drop them from the event too", "").await.press("Repair the game").await.sees("A Absent").await;

    let phone = browser.phone(&format!("{}/p/{}", event.server.origin, event.token("E"))).await;
    phone.sees("against B").await;
    assert_eq!(event.game(1, "C").await, untouched);
    assert_eq!(event.get(&format!("/players/{}", event.id("A"))).await.ok()["status"], "dropped");
}

#[tokio::test]
async fn a_players_result_scrolls_with_the_page_on_a_wide_screen() {
    let event = Event::of("AB").await;
    event.play(1, "AB").await;
    let browser = Browser::start().await;
    let laptop = browser.laptop(&format!("{}/p/{}", event.server.origin, event.token("A"))).await;
    laptop.sees("confirmed").await;
    let position = "getComputedStyle(document.querySelector('.badge.confirmed').parentElement).position";
    assert_eq!(laptop.read(position).await, "static");
}
