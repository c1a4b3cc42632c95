//! Lists from list builders, as files and as text.

use std::io::{Cursor, Write};

use super::*;

fn roster(faction: &str, cost: u32) -> String {
    let unit = format!(
        r#"<selection name="Eel Riders" number="1" type="unit"><costs><cost name="pts" value="{cost}"/></costs></selection>"#
    );
    format!(
        r#"<roster><forces><force name="Host" catalogueName="{faction}"><selections>{unit}</selections></force></forces></roster>"#
    )
}

fn pasted(faction: &str, stated: u32, cost: u32) -> Value {
    let head = format!("++++++++\n+ FACTION KEYWORD: {faction}\n+ TOTAL ARMY POINTS: {stated}pts\n++++++++");
    json!({"text": format!("{head}\n\n5x Punt Crew ({cost} pts)")})
}

fn zipped(content: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("army.ros", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

/// Everyone plays Orks, at 2,000 points.
async fn forty_thousand() -> Event {
    let mut event = Event::with(json!({"ruleset": "warhammer-40000"}), "").await;
    for name in ["A", "B", "C", "D"] {
        event.add(json!({"name": name, "armies": [{"nation": "Orks"}]})).await;
    }
    event.patch("/list-settings", json!({"required": true})).await.ok();
    event
}

async fn status(event: &Event, name: &str) -> Value {
    hands(event, name).await.1.get("").await.ok()["status"].clone()
}

#[tokio::test]
async fn a_roster_file_is_shown_added_up_and_printed() {
    let event = forty_thousand().await;
    let page = event.phone("A").await.get(&format!("/e/trial{}", list_of(&event, "A").await)).await;
    let file = zipped(roster("Xenos - Necrons", 2010).as_bytes());
    let page = page.upload("Attach it", &[], "file", "army.rosz", &file).await;
    page.says("Eel Riders").says("It adds up to 2010, and the army size is 2000.");
    page.says("the army is entered as Orks").says("has not checked that the list is legal");
    let (own, checker) = hands(&event, "A").await;
    assert_has(own.get("/roster.pdf").await.pdf(), "Eel Riders");
    own.act("/submit").await.ok();
    checker.post("/approve", json!({"submission": 1})).await.refused(422, "2010");
}

#[tokio::test]
async fn what_was_read_from_a_file_cannot_be_made_up() {
    let event = forty_thousand().await;
    let (own, _) = hands(&event, "A").await;
    let attached = own.send(Method::PUT, "/file?name=army.ros", roster("Orks", 2010)).await.ok();
    let forged = json!({"content": attached["content"]}).to_string().replace("2010", "1990");
    let saved = own.send(Method::PUT, "/draft", forged).await.ok();
    assert_eq!(saved["content"], attached["content"]);
}

#[tokio::test]
async fn bombs_entities_and_deep_nesting_are_refused() {
    let event = forty_thousand().await;
    let entities =
        format!(r#"<?xml version="1.0"?><!DOCTYPE roster [<!ENTITY a "aa">]>{}"#, roster("&a;", 1));
    for (file, cause) in [
        (zipped(&vec![b' '; 20_000_000]), "5 MB"),
        (entities.into_bytes(), "DOCTYPE"),
        (format!("<roster>{}", "<forces><force>".repeat(5000)).into_bytes(), "deep"),
        (zipped(b"<roster/>")[..40].to_vec(), "damaged"),
    ] {
        event.server.api().send(Method::POST, "/list-files", file.clone()).await.refused(422, cause);
        hands(&event, "A").await.0.send(Method::PUT, "/file?name=army.rosz", file).await.refused(422, cause);
    }
}

#[tokio::test]
async fn the_checker_approves_the_clean_lists_at_once_and_goes_through_the_rest() {
    let event = forty_thousand().await;
    let lists = [
        pasted("Orks", 2000, 2000),
        pasted("Orks", 1990, 2000),
        json!({"text": "Some orks"}),
        pasted("Xenos - Orks", 995, 995),
    ];
    for (name, list) in ["A", "B", "C", "D"].into_iter().zip(lists) {
        submit(&hands(&event, name).await.0, list).await;
    }
    let queue = event.desk().await.get("/e/trial/desk/lists").await;
    let queue = queue.says("1 warning").submit("Approve all clean lists (2)", &[]).await;
    assert_eq!([status(&event, "A").await, status(&event, "B").await], ["approved", "submitted"]);
    assert_eq!(event.act("/approve-clean-lists").await.ok(), json!({"approved": 0}));

    let next = queue.follow("Check the next list").await;
    let next =
        next.says("It states a total of 1990, but its units add up to 2000.").submit("Approve", &[]).await;
    next.says("Some orks").submit("Approve", &[]).await;
    assert_eq!(status(&event, "C").await, "approved");
}

#[tokio::test]
async fn an_event_can_ask_for_two_lists_from_each_player() {
    let event = forty_thousand().await;
    event.patch("/list-settings", json!({"each": 2})).await.ok();
    let (own, checker) = hands(&event, "A").await;
    own.send(Method::PUT, "/file?name=one.ros", roster("Orks", 1500)).await.ok();
    assert_has(own.get("").await.text(), "The event asks for 2 lists, and this has 1.");
    own.send(Method::PUT, "/file?name=two.ros&list=3", roster("Orks", 1))
        .await
        .refused(422, "number of the list");
    own.send(Method::PUT, "/file?name=two.ros&list=2", roster("Orks", 2001)).await.ok();
    assert_has(own.get("").await.text(), "It adds up to 2001");
    own.send(Method::PUT, "/file?name=two.ros&list=2", roster("Orks", 1750)).await.ok();
    own.act("/submit").await.ok();
    checker.post("/approve", json!({"submission": 1})).await.ok();

    let restored =
        crate::archives::restore(&event.server.api(), "again", &event.get("/archive").await.ok()).await;
    let printed = restored.get("/rosters.pdf").await.pdf();
    for part in ["List 1", "1500", "List 2", "1750"] {
        assert_has(&printed, part);
    }
    assert_eq!(own.get("/file?list=2").await.text(), roster("Orks", 1750));
}

#[tokio::test]
async fn an_opponents_list_is_one_tap_away_only_once_lists_are_revealed() {
    let event = forty_thousand().await;
    let (own, checker) = hands(&event, "B").await;
    submit(&own, pasted("Orks", 500, 500)).await;
    checker.post("/approve", json!({"submission": 1})).await.ok();
    event.patch("/list-settings", json!({"required": false})).await.ok();
    event.pair(1, "AB CD").await;
    let (phone, address) = (event.phone("A").await, format!("/e/trial{}\"", list_of(&event, "B").await));
    for revealed in [false, true] {
        event.patch("/list-settings", json!({"revealed": revealed})).await.ok();
        for page in ["me", "pairings", "standings"] {
            assert_eq!(
                phone.get(&format!("/e/trial/{page}")).await.html.contains(&address),
                revealed,
                "{page}"
            );
        }
    }
    phone.get("/e/trial/pairings").await.follow("The list of B").await.says("Punt Crew");
}
