//! The map in a real browser.

use super::*;

const MAP: &str = "svg#map";
const LEGAL: &str = "This table is legal.";

/// Where a piece is drawn.
async fn place_of(tab: &Tab, piece: &Value) -> [i64; 2] {
    let script = format!(
        "['across', 'down'].map((way) => Number(document.getElementById('piece-{piece}').dataset[way]))"
    );
    serde_json::from_value(tab.read(&script).await).unwrap()
}

/// The number of an objective that is a hill, so that no road follows it.
async fn hill_of(event: &Event, table: u32) -> Value {
    let map = map(event, table).await;
    objectives(&map).into_iter().find(|piece| piece["kind"] == "hill").unwrap()["number"].clone()
}

/// With no town sectors or bridges, every objective is a hill.
async fn own_only_open_country(event: &Event) {
    event.patch("", json!({"terrain_owned": {"town-sectors": 0, "bridges": 0}})).await.ok();
}

#[tokio::test]
async fn a_hall_is_generated_an_illegal_move_is_mended_and_the_map_is_on_the_card_and_the_phone() {
    let event = spearhead_event("ABCD").await;
    own_only_open_country(&event).await;
    let browser = Browser::start().await;
    let desk = browser.signed_in(&event.server, "/e/trial/desk").await;
    desk.press("Rounds")
        .await
        .press("Terrain")
        .await
        .fill("Ground", "Snow")
        .await
        .press("Generate the tables")
        .await;
    assert_eq!(
        desk.sees("The tables have new maps").await.all(".hall-maps h2").await,
        ["Table 1", "Table 2"]
    );

    desk.press("Change table 1").await.sees(LEGAL).await;
    let hill = hill_of(&event, 1).await;
    let [across, down] = place_of(&desk, &hill).await;
    // Every zone has its candidate already, so this is illegal on any map.
    let opposite_zone = [across, if down < 600 { 900 } else { 300 }];
    desk.drag_mouse(desk.places_in(MAP, [[across, down], opposite_zone]).await).await;
    desk.sees("Not legal (§3.1.2.1–2). Zone").await.sees("as candidates. Keep only one.").await;
    assert_eq!(desk.all(&format!("#piece-{hill}.illegal")).await.len(), 1);

    desk.tap("Undo").await.sees(LEGAL).await;
    assert_eq!(place_of(&desk, &hill).await, [across, down]);
    desk.fill("New piece", "Hedge").await.tap("Add it").await.sees("is added").await;

    event.pair(1, "AB CD").await;
    let card = event.get("/rounds/1/cards.pdf?table=1").await.pdf();
    for words in ["The terrain is as on the map, with 5 objectives", "Objective", "Hedge"] {
        assert_has(&card, words);
    }
    let phone = browser.phone(&format!("{}/p/{}", event.server.origin, event.token("A"))).await;
    phone
        .press("Set up the game")
        .await
        .tap("Where each piece goes")
        .await
        .sees("Sizes are in millimetres")
        .await;
    let pieces = map(&event, 1).await["pieces"].take();
    assert_eq!(phone.all(".placings li").await.len(), items(&pieces).len());
    assert_eq!(phone.all("#map > svg.snow .medal").await.len(), 5);
}

#[tokio::test]
async fn a_piece_is_moved_by_the_keyboard_and_by_a_finger_that_has_chosen_it() {
    let event = spearhead_event("AB").await;
    own_only_open_country(&event).await;
    event.post("/maps", json!({})).await.ok();
    let (browser, hill) = (Browser::start().await, hill_of(&event, 1).await);
    let phone = browser.phone(&format!("{}/e/trial/desk/terrain/1", event.server.origin)).await;
    phone.fill("Email", ORGANISER).await.fill("Password", PASSWORD).await.press("Sign in").await;
    phone.sees(LEGAL).await;
    let start = place_of(&phone, &hill).await;

    let [from, to] = phone.places_in(MAP, [start, [900, 600]]).await;
    phone.touch(&[from, [from[0] + 40.0, from[1]]]).await;
    phone.touch(&[from]).await.sees(&format!("Hill {hill} in zone")).await;
    assert_eq!(place_of(&phone, &hill).await, start);
    assert_eq!(phone.places_in(MAP, [start]).await, [from]);

    phone.touch(&[from, [from[0] + 40.0, from[1]], to]).await.sees(&format!("Hill {hill} is moved.")).await;
    let [across, down] = place_of(&phone, &hill).await;
    assert!((across - 900).abs() + (down - 600).abs() < 15, "{across} {down}");

    phone.set_offline(true).await;
    phone.press_keys(&format!("#piece-{hill}"), &["ArrowLeft", "ArrowLeft", "ArrowDown"]).await;
    phone.sees("Your change is not saved yet").await.set_offline(false).await;
    eventually("it has moved", async || place_of(&phone, &hill).await == [across - 20, down + 10]).await;
    assert_eq!(place_of(phone.reload().await, &hill).await, [across - 20, down + 10]);
}

#[tokio::test]
async fn edits_made_offline_never_reach_a_map_that_has_been_replaced() {
    let event = spearhead_event("AB").await;
    own_only_open_country(&event).await;
    event.post("/maps", json!({})).await.ok();
    let (browser, hill) = (Browser::start().await, hill_of(&event, 1).await);
    let desk = browser.signed_in(&event.server, "/e/trial/desk/terrain/1").await;
    desk.sees(LEGAL).await.press_keys(&format!("#piece-{hill}"), &["Enter"]).await;
    desk.sees(&format!("Hill {hill} in zone")).await.set_offline(true).await;
    desk.tap("Larger").await.tap("Remove").await.sees("Your change is not saved yet").await;
    let replaced = event.post("/maps/1", json!({})).await.ok();

    desk.set_offline(false).await;
    desk.sees("has changed since you loaded it").await;
    desk.fill("New piece", "Hedge").await.tap("Add it").await.sees("is added").await;
    assert_eq!(items(&map(&event, 1).await["pieces"]).len(), items(&replaced["map"]["pieces"]).len() + 1);
}
