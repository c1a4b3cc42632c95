//! The pages, with no JavaScript.

use super::*;

const HALL: &str = "/e/trial/desk/terrain";

#[tokio::test]
async fn the_hall_keeps_within_what_is_owned_and_keeps_the_maps_that_are_wanted() {
    let event = spearhead_event("ABCD").await;
    let page = event.desk().await.get("/e/trial/desk").await.follow("Rounds").await.follow("Terrain").await;
    let refused = page.submit("Save my terrain", &[("hills", "5"), ("woods", "lots")]).await;
    assert_eq!(
        (refused.status, refused.value("hills"), refused.value("woods")),
        (422, "5".into(), "lots".into())
    );
    let page = refused.submit("Save my terrain", &[("woods", "4"), ("town-sectors", "5")]).await;
    let page = page.submit("Generate the tables", &[]).await;
    assert_eq!(page.all("#shortages li"), ["Hills: the tables need 7 and you own 5, so you are 2 short."]);

    let [first, second] = [map(&event, 1).await, map(&event, 2).await];
    let page = page.submit("Keep table 1", &[]).await;
    let page = page.submit("Generate the tables again", &[("Ground", "Snow")]).await;
    assert_eq!((map(&event, 1).await, &map(&event, 2).await["ground"]), (first, &json!("snow")));
    assert_eq!(second["ground"], "temperate");
    page.submit("Roll again for table 1", &[]).await.says("You have kept or changed the map of table 1");
}

#[tokio::test]
async fn a_table_that_is_rolled_again_has_the_ground_and_scenery_that_were_chosen() {
    let event = spearhead_event("AB").await;
    let page = event.desk().await.get(HALL).await;
    let page = page.submit("Generate the tables", &[("Ground", "Desert"), ("Scenery", "Dense")]).await;
    let page = page.submit("Roll again for table 1", &[]).await;
    let rolled = map(&event, 1).await;
    assert_eq!([&rolled["ground"], &rolled["density"]], ["desert", "dense"]);
    assert_eq!([page.value("ground"), page.value("density")], ["desert", "dense"]);
}

#[tokio::test]
async fn a_piece_is_added_moved_and_removed_with_plain_forms() {
    let event = spearhead_event("AB").await;
    event.post("/maps", json!({"ground": "desert"})).await.ok();
    let before = map(&event, 1).await;
    let page = event.desk().await.get(HALL).await.follow("Change table 1").await;
    let added = page.submit("Add it", &[("New piece", "Soft ground"), ("Where", "Zone 4")]).await;
    page.submit("Add it", &[("New piece", "Hill")]).await.says("has changed since you loaded it");

    let refused = added.submit("Move", &[("across", "1801")]).await;
    assert_eq!(refused.says("0 to 1800").value("across"), "1801");
    let moved = refused.submit("Move", &[("across", "600"), ("down", "900")]).await;
    moved.says("Warning (§3.1.2.3).").says("Keep it inside one zone");
    moved.submit("Remove", &[]).await.says("This table is legal");
    assert_eq!(map(&event, 1).await, before);
}

#[tokio::test]
async fn players_with_no_map_can_take_a_generated_one_and_give_it_back() {
    let event = spearhead_event("AB").await;
    event.pair(1, "AB").await;
    let address = format!("/e/trial{}", event.game_path(1, "A").await);
    let page = event.phone("A").await.get(&address).await.submit("Desert", &[]).await;
    let page = page.submit("Give us a map to copy", &[]).await;
    page.says("The players took a generated map, with 5 objectives");
    let opponents = event.phone("B").await.get(&address).await;
    assert_eq!(opponents.all(".placings .badge").len(), 5);
    assert_eq!(opponents.all(".placings li"), page.all(".placings li"));
    assert_eq!(page.submit("Take back: Terrain", &[]).await.all("#map"), [""; 0]);
}

#[tokio::test]
async fn a_game_with_no_rules_for_terrain_has_no_page_for_it() {
    let event = Event::of("AB").await;
    let desk = event.desk().await;
    assert_lacks(desk.get("/e/trial/desk").await.html, HALL);
    desk.get(HALL).await.says("no terrain rules");
}
