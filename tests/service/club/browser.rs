use crate::support::*;

async fn create(desk: &Tab, origin: &str, name: &str) {
    desk.go(&format!("{origin}/events/new")).await;
    desk.fill("Name", name).await.fill("Game", "Any other").await.fill("0–10 victory points", "").await;
    desk.fill("Rounds", "1").await.press("Create the event").await.press("Add players").await;
}

/// Its only round, in which the first of the two wins.
async fn play_and_close(desk: &Tab, winner: &str, loser: &str) {
    desk.press("Desk").await.press("Pair by hand").await;
    desk.fill("Player", winner).await.fill("Opponent", loser).await.press("Pair them").await;
    desk.press("Publish round 1").await.press("Desk").await.type_keys("1\n7\n").await;
    desk.sees(&format!("Table {winner} {loser}")).await.type_keys("2\n").await;
    desk.sees("Table 1:").await.press("Close the event").await;
}

#[tokio::test]
async fn a_returning_player_goes_through_two_events_into_the_seasons_table() {
    let (server, browser) = (Server::start().await, Browser::start().await);
    let desk = browser.signed_in(&server, "/sign-in").await;
    create(&desk, &server.origin, "Spring Cup").await;
    desk.fill("Names", "Ada Pike\nBo Reed").await.press("Add them all").await;
    play_and_close(&desk, "Ada Pike", "Bo Reed").await;

    create(&desk, &server.origin, "Autumn Cup").await;
    desk.press("Find them").await.sees("Bo Reed").await.fill("A few letters of a name or club", "pik").await;
    assert_eq!(desk.all("#people .name").await, ["Ada Pike"]);
    desk.fill("Tick everyone shown", "").await.press("Add those who are ticked").await;
    desk.fill("Names", "Cy Tench").await.press("Add them all").await;
    assert_eq!(desk.all("table.players .name").await, ["Ada Pike", "Cy Tench"]);
    play_and_close(&desk, "Cy Tench", "Ada Pike").await;

    desk.go(&server.origin).await;
    desk.press("New season").await.fill("Name", "Club Year").await.press("Create the season").await;
    for event in ["Spring Cup", "Autumn Cup"] {
        desk.fill("One of your events", event).await.press("Count it").await;
    }
    let phone = browser.phone(&server.origin).await;
    phone.press("Club Year").await.sees("Season table after 2 events").await;
    assert_eq!(
        phone.all("table.season .name, td.total").await,
        ["Ada Pike", "59", "Cy Tench", "30", "Bo Reed", "29"]
    );
}
