//! Pictures go wherever their event goes, and no further.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::*;
use crate::archives::{archive, kept, read, replace, restore};

async fn stored(event: &Event) -> i64 {
    let database = connect(&event.server.database_url).await;
    database.query_one("SELECT count(*) FROM mission_pictures", &[]).await.unwrap().get(0)
}

#[tokio::test]
async fn pictures_are_copied_and_restored_and_leave_no_orphans() {
    let event = Event::of("AB").await;
    let [map, ..] = write_mission(&event).await;
    let (shared, content) = (add_picture(&event, 2, "", 1).await, event.get(&map).await.bytes);
    event.act("/rounds/1/scenario/publish").await.ok();
    upload(&event, 99, "", png(5)).await.refused(422, "out of range");
    assert_eq!(stored(&event).await, 3);

    let (api, taken) = (event.server.api(), archive(&event).await);
    api.post("/events", json!({"slug": "copy", "name": "Copy", "copy_of": "trial"})).await.ok();
    let (copy, restored) = (api.under("/events/copy"), restore(&api, "restored", &taken).await);
    assert_eq!(copy.public().get(&map).await.status, 404);
    assert_eq!(copy.get(&map).await.bytes, content);
    assert_eq!(restored.public().get(&map).await.bytes, content);
    for other in [copy, restored] {
        other.delete("").await.ok();
    }
    assert_eq!(stored(&event).await, 3);

    event.delete(&map).await.ok();
    assert_eq!(event.get(&shared).await.bytes, content);
    event.delete(&shared).await.ok();
    assert_eq!(stored(&event).await, 2);
    add_picture(&event, 3, "", 5).await;
    replace(&event, &taken).await;
    assert_eq!((stored(&event).await, event.get(&map).await.bytes), (3, content));
}

#[tokio::test]
async fn an_archives_pictures_are_checked() {
    let event = Event::of("AB").await;
    add_picture(&event, 1, "", 1).await;
    let taken = archive(&event).await;
    let sha256 = json!(adjutant_domain::text::hex(&Sha256::digest(png(1))));
    let other = json!([{"sha256": sha256, "base64": STANDARD.encode(png(1))}]);
    for (changes, cause) in [
        (vec![("/pictures", json!([]))], "picture is missing"),
        (vec![("/plans/0/pictures", json!([]))], "No round has this picture"),
        (vec![("/pictures/0/base64", json!("AAAA"))], "does not match its SHA-256"),
        (vec![("/plans/0/pictures/0/width", json!(99))], "width and height"),
        (vec![("/plans/0/pictures/0/label/tables", json!("0"))], "numbered from 1"),
        (vec![("/plans/0/pictures/0/label/caption", json!("x".repeat(201)))], "limit is 200"),
        (vec![("/pictures", other), ("/plans/0/pictures/0/sha256", sha256)], "plain JPEG"),
    ] {
        let mut spoiled = taken.clone();
        for (place, value) in changes {
            *spoiled.pointer_mut(place).unwrap() = value;
        }
        event.server.api().post("/archives?slug=spoiled", spoiled).await.refused(422, cause);
    }
    assert_eq!(stored(&event).await, 1);
}

#[tokio::test]
async fn an_automatic_archive_brings_back_pictures_that_have_since_been_removed() {
    let event = Event::of("AB").await;
    let map = add_picture(&event, 1, "", 1).await;
    let content = event.get(&map).await.bytes;
    event.pair(1, "AB").await;
    eventually("it is archived", async || !kept(&event.server).is_empty()).await;
    event.delete(&map).await.ok();
    // An erasure writes the archive again, and deletes the files that it does not name.
    event.act(&format!("/players/{}/erase", event.id("A"))).await.ok();
    let automatic = read(&kept(&event.server)[0]);
    assert_eq!((stored(&event).await, &automatic["pictures"][0]["base64"]), (0, &Value::Null));
    assert_eq!(restore(&event.server.api(), "back", &automatic).await.get(&map).await.bytes, content);
}
