//! From the first start to paper, in a real browser.

use std::cell::Cell;

use crate::support::*;

const MOST_CLICKS: u32 = 15;
const PLAYERS: &str = "Ada Ash\nBen Birch\nCat Cedar\nDov Dogwood\nEve Elm\nFay Fir\nGus Gum\nHal Holly\nIda Ivy\nJon Juniper\nKim Kauri\nLiv Larch";

#[tokio::test]
async fn round_one_of_twelve_pasted_players_is_printed_within_fifteen_clicks() {
    let mut launched = Launched::not_yet();
    launched.start(&["--port", "0"]);
    let browser = Browser::start().await;
    let tab = browser.laptop(&launched.link().await).await;
    // Going to a field is a click too, unless the page has put the cursor there.
    let clicks = Cell::new(0);
    let press = async |label: &str| {
        clicks.set(clicks.get() + 1);
        tab.press(label).await;
    };
    let fill = async |label: &str, text: &str| {
        tab.fill(label, text).await;
        let has_cursor =
            tab.read("document.activeElement.labels?.[0].querySelector('span').textContent ?? ''").await
                == label;
        clicks.set(clicks.get() + u32::from(!has_cursor));
    };

    tab.sees("Welcome to Adjutant").await;
    fill("Email", ORGANISER).await;
    fill("Password", PASSWORD).await;
    fill("Password again", PASSWORD).await;
    press("Make the account").await;
    fill("Name", "Shed Cup").await;
    fill("Game", "Bolt Action").await;
    // A list takes one click to open, and one to choose.
    clicks.set(clicks.get() + 1);
    press("Create the event").await;
    press("Add players").await;
    fill("Names", PLAYERS).await;
    press("Add them all").await;
    press("On to round 1").await;
    press("Draw round 1").await;
    press("Publish round 1").await;
    tab.sees("6 of 6 tables without a result").await;

    let address = tab.read("control('Print round 1').href").await;
    clicks.set(clicks.get() + 1);
    let bytes = tab.fetch(address.as_str().unwrap()).await;
    let paper = pdf_text(&bytes);
    PLAYERS.lines().for_each(|name| assert_has(&paper, name));
    assert_lacks(&paper, "--");
    assert!(clicks.get() <= MOST_CLICKS, "{} clicks", clicks.get());
}
