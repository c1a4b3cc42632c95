//! Missions: writing them, their pictures, and who sees them.

mod keeping;
mod paper;

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use reqwest::Method;

use crate::support::*;

const TEXT: &str = "# Scoring\n- Hold **two** objectives\n- See [the pack](https://example.org/pack)\n\n\
                    <script>alert(1)</script>\n\n![far](https://example.org/far.png) [bad](javascript:alert(1))";

/// Each number gives a picture of another width: 100 pixels for 1.
pub fn png(number: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_pixel(100 * number, 50, Rgb([200, 30, 30])).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

async fn upload(event: &Api, round: u32, query: &str, file: Vec<u8>) -> Answer {
    event.send(Method::POST, &format!("/rounds/{round}/scenario/pictures?{query}"), file).await
}

/// Returns its path in the API.
pub async fn add_picture(event: &Api, round: u32, query: &str, number: u32) -> String {
    let picture = upload(event, round, query, png(number)).await.ok();
    format!("/rounds/{round}/scenario/pictures/{}", picture["sha256"].as_str().unwrap())
}

/// Gives round 1 a mission with a map and two layouts, and returns their paths.
async fn write_mission(event: &Event) -> [String; 3] {
    event.patch("/rounds/1/scenario", json!({"title": "Take the Bridge", "text": TEXT})).await.ok();
    [
        add_picture(event, 1, "caption=Deployment", 1).await,
        add_picture(event, 1, "caption=Ruins&tables=1,3-9", 2).await,
        add_picture(event, 1, "caption=Woods&tables=2", 3).await,
    ]
}

#[tokio::test]
async fn an_organiser_writes_illustrates_and_publishes_a_mission_without_javascript() {
    let event = Event::of("AB").await;
    let (desk, phone) = (event.desk().await, event.phone("A").await);
    assert_lacks(phone.get("/e/trial").await.text, "Mission");
    let page = desk
        .get("/e/trial/desk")
        .await
        .follow("Rounds")
        .await
        .follow("Missions")
        .await
        .follow("Round 2")
        .await;
    assert_lacks(page.text.to_lowercase(), "scenario");
    let page = page.submit("Save the mission", &[("Title", "Take the Bridge"), ("Briefing", TEXT)]).await;

    let typed = [("Caption", "<b>Ruins</b>"), ("Tables", "4-1")];
    let page = page.upload("Add the picture", &typed, "picture", "a.png", &png(1)).await;
    page.says("runs backwards").says("choose the picture again");
    assert_eq!([page.value("caption"), page.value("title")], ["<b>Ruins</b>", "Take the Bridge"]);
    let page = page.upload("Add the picture", &[("Tables", "1-4, 9")], "picture", "a.png", b"words").await;
    page.says("not a PNG, JPEG or WebP");
    let page = page.upload("Add the picture", &[], "picture", "wrong.txt", &png(1)).await;
    page.says("The picture is added").says("Tables 1–4, 9 · <b>Ruins</b>");
    let page = page.submit("Save the picture", &[("Caption", "Woods"), ("Tables", "x")]).await;
    page.says("“x” is not a table");
    let page = page.submit("Save the picture", &[("Tables", "7")]).await;

    let preview = page.follow("See how it looks").await;
    preview.says("Only staff can see it").says("<script>alert(1)</script>").says("Table 7 · Woods");
    assert_eq!(preview.all(".mission li strong"), ["two"]);
    assert_eq!(preview.all(".prose a"), ["the pack", "far"]);
    assert_eq!(preview.all(".prose img, .prose script"), [""; 0]);

    let page = page.submit("Publish the mission now", &[]).await;
    for path in ["/e/trial", "/e/trial/me"] {
        phone.get(path).await.follow("Round 2: Take the Bridge").await.says("Hold two objectives");
    }
    let page = page.submit("Remove the picture", &[]).await;
    assert_lacks(phone.get("/e/trial/missions/2").await.text, "Woods");
    page.submit("Make it secret again", &[]).await.says("It is secret again");
    assert_eq!(phone.get("/e/trial/missions/2").await.status, 404);
    desk.get("/e/trial/desk/history").await.says("Published the mission ahead of round 2");
}

#[tokio::test]
async fn a_mission_and_its_pictures_are_secret_unless_it_or_its_round_is_published() {
    let event = Event::of("ABCD").await;
    let [map, ..] = write_mission(&event).await;
    let on_page = map.replace("/rounds/1/scenario", "/e/trial/missions/1");
    let (desk, readers) = (event.desk().await, [event.server.visitor(), event.phone("A").await]);
    let assert_public = async |is_public: bool| {
        let status = if is_public { 200 } else { 404 };
        for path in [&map, "/rounds/1/scenario", "/rounds/1/cards.pdf", "/rounds/1/cards.pdf?blank=true"] {
            assert_eq!(event.public().get(path).await.status, status, "{path}");
            assert_eq!(event.as_player("A").get(path).await.status, status, "{path}");
        }
        assert_eq!(event.public().get("/missions").await.text().contains("Bridge"), is_public);
        for reader in &readers {
            assert_eq!(reader.get(&on_page).await.status, status);
            for path in ["/e/trial", "/e/trial/missions/1", "/e/trial/projector"] {
                assert_eq!(reader.get(path).await.html.contains("Take the Bridge"), is_public, "{path}");
            }
        }
        assert_eq!(desk.get("/e/trial/projector").await.html.contains("Deployment"), is_public);
        let picture = desk.get(&on_page).await;
        assert_eq!(picture.headers["content-type"], "image/jpeg");
        assert_eq!(picture.headers["cache-control"] == "no-store", !is_public);
    };
    assert_public(false).await;
    event.draft(1).await;
    assert_public(false).await;
    for published in ["/rounds/1/scenario", "/rounds/1"] {
        event.act(&format!("{published}/publish")).await.ok();
        assert_public(true).await;
        event.act(&format!("{published}/unpublish")).await.ok();
        assert_public(false).await;
    }

    // One public mission opens neither another's pictures nor its own round's draft.
    event.act("/rounds/1/scenario/publish").await.ok();
    let later = add_picture(&event, 2, "", 4).await;
    for path in [
        &later.replace("/rounds/2", "/rounds/1"),
        "/rounds/1",
        "/rounds/1/pack.pdf",
        "/rounds/1/cards.pdf?table=1",
    ] {
        assert_eq!(event.public().get(path).await.status, 404, "{path}");
    }
}

#[tokio::test]
async fn a_game_shows_only_its_own_layout_and_the_projector_shows_them_all() {
    let event = Event::of("ABCD").await;
    write_mission(&event).await;
    event.pair(1, "AB CD").await;
    for name in ["A", "C"] {
        let layout = if event.game(1, name).await["table"] == 2 {
            "Table 2 · Woods"
        } else {
            "Tables 1, 3–9 · Ruins"
        };
        let game = event.phone(name).await.get("/e/trial/me").await.follow("The mission").await;
        assert_eq!(game.says("Hold two objectives").all("figcaption"), ["Deployment", layout]);
    }
    let projector = event.server.visitor().get("/e/trial/projector").await;
    projector.says("Round 1: Take the Bridge (1 of 3)").says("Hold two objectives");
    assert_eq!(projector.all("figcaption"), ["Deployment", "Tables 1, 3–9 · Ruins", "Table 2 · Woods"]);
}

#[tokio::test]
async fn the_api_takes_back_what_it_gave_and_refuses_what_is_past_a_limit() {
    let event = Event::of("AB").await;
    let [map, ..] = write_mission(&event).await;
    assert_eq!(add_picture(&event, 1, "caption=Deployment", 1).await, map);
    let plan = event.get("/rounds/1/scenario").await.ok();
    assert_eq!((items(&plan["pictures"]).len(), &plan["pictures"][1]["tables"]), (3, &json!("1, 3-9")));
    assert_eq!(event.patch("/rounds/1/scenario", plan.clone()).await.ok(), plan);
    assert_eq!(event.patch(&map, plan["pictures"][0].clone()).await.ok(), plan["pictures"][0]);
    let changed = event.patch(&map, json!({"tables": "5"})).await.ok();
    assert_eq!([&changed["caption"], &changed["tables"]], ["Deployment", "5"]);
    event.patch(&map, json!({"tables": "five"})).await.refused(422, "not a table");
    event
        .post("/rounds/1/scenario/publish", json!({"version": plan["version"]}))
        .await
        .refused(409, "has changed");

    upload(&event, 1, "", png(4)[..60].to_vec()).await.refused(422, "damaged");
    let mut padded = png(4);
    padded.resize(5 << 20, 0);
    upload(&event, 1, "", padded.clone()).await.ok();
    padded.push(0);
    let page = event.desk().await.get("/e/trial/desk/scenarios/1").await;
    page.upload("Add the picture", &[], "picture", "a.png", &padded).await.says("limit of 5 MB");
}
