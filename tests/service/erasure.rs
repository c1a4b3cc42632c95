//! Erasing a player, removing one, and deleting an event: what goes, and that it stays gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use nix::sys::signal::Signal;
use reqwest::Method;

use crate::archives::{archive, kept, read, replace, restore};
use crate::backups::{contents, on_built_in, on_server, restart};
use crate::support::*;

/// In every personal thing about her. The second is the first in hexadecimal, as a file's content is shown.
const TRACES: [&str; 3] = ["quillon", "7175696c6c6f6e", "zelda"];
const HER: &str = "Zelda Quillon";

/// An event after one round, in which she has left her name wherever it can be left.
async fn with_her_in_it(server: Server) -> Event {
    let mut event = Event::on(server, json!({}), "ABC").await;
    let armies = json!([{"nation": "Zelda Quillon Guard"}]);
    event.patch("", json!({"questions": [{"label": "Next of kin"}]})).await.ok();
    let her = json!({"name": HER, "club": "Quillon Club", "email": "old@quillon.example", "armies": armies,
        "answers": {"next-of-kin": "Mrs Quillon"}, "note": "Call her Zelda"});
    let list = event.add(her).await["armies"][0]["id"].clone();
    event.edit_player(HER, json!({"email": "zelda@quillon.example"})).await;
    let list = event.under(&format!("/lists/{list}"));
    list.send(Method::PUT, "/file?name=quillon.pdf", "%PDF by quillon").await.ok();
    list.act("/submit").await.ok();
    list.post("/send-back", json!({"submission": 1, "comment": "Too large, Zelda"})).await.ok();
    list.send(Method::PUT, "/draft", json!({"content": {"text": "Zelda’s own"}}).to_string()).await.ok();
    let other = &event.get(&format!("/players/{}", event.id("A"))).await.ok()["armies"][0]["id"];
    event.send(Method::PUT, &format!("/lists/{other}/file?name=a.pdf"), "%PDF by another").await.ok();

    for (name, reason) in [(HER, "Zelda was late"), ("A", "Rude to zelda quillon")] {
        event
            .post("/adjustments", json!({"player": event.id(name), "points": -1, "reason": reason}))
            .await
            .ok();
    }
    for (to, players, text) in
        [("chosen", json!([event.id(HER)]), "Hello Zelda"), ("everyone", json!([]), "Thank Zelda Quillon")]
    {
        event
            .post("/messages", json!({"to": to, "players": players, "subject": text, "text": text}))
            .await
            .ok();
    }
    event.post("/announcements", json!({"text": "Zelda Quillon to the desk"})).await.ok();
    event.post("/awards", json!({"player": event.id("B"), "title": "Beat Zelda Quillon"})).await.ok();
    event.patch("/tables/1", json!({"name": "Zelda Quillon’s", "terrain": "By Zelda Quillon"})).await.ok();
    event
        .patch("/rounds/1/scenario", json!({"title": "Zelda Quillon", "text": "By Zelda Quillon"}))
        .await
        .ok();
    let games = json!([{"a": event.id("A"), "b": event.id("B")}, {"a": event.id(HER), "b": event.id("C")}]);
    event.post("/rounds/1", json!({"games": games})).await.ok();
    event.finish(&event.act("/rounds/1/publish").await.ok(), 8, 2).await;
    archived(&event.server, "round-1-finished").await;
    event
}

async fn archived(server: &Server, occasion: &str) {
    let is_it = |path: &PathBuf| path.to_str().unwrap().contains(occasion);
    eventually("it is archived", async || kept(server).iter().any(is_it)).await;
}

async fn erase(event: &Api, id: i64) {
    event.act(&format!("/players/{id}/erase")).await.ok();
}

/// Fills whatever columns the outbox needs.
pub async fn put_in_outbox(event: &Event, name: &str) {
    let database = connect(&event.server.database_url).await;
    let needed = "SELECT column_name::text, udt_name::text FROM information_schema.columns \
                  WHERE table_name = 'outbox' AND is_nullable = 'NO' AND column_default IS NULL AND is_identity = 'NO'";
    let (mut columns, mut values) = ("player_id".to_owned(), event.id(name).to_string());
    for row in database.query(needed, &[]).await.unwrap() {
        columns += &format!(", {}", row.get::<_, &str>(0));
        values += if row.get::<_, &str>(1) == "timestamptz" { ", 'tomorrow'" } else { ", '1'" };
    }
    database.batch_execute(&format!("INSERT INTO outbox ({columns}) VALUES ({values})")).await.unwrap();
}

/// The content of everything under a folder.
fn text_under(folder: &Path) -> String {
    let mut text = String::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        text += &if path.is_dir() { text_under(&path) } else { fs::read_to_string(&path).unwrap() };
    }
    text
}

pub async fn assert_no_trace(server: &Server) {
    let in_database = format!("{:?}", contents(&server.database_url).await);
    for text in [in_database, text_under(&server.folder.path().join("archives"))] {
        TRACES.iter().for_each(|trace| assert_lacks(text.to_lowercase(), trace));
    }
}

#[tokio::test]
async fn an_erased_player_is_gone_from_the_database_and_the_automatic_archives() {
    let event = with_her_in_it(Server::start().await).await;
    // As the first release wrote them, with their files inside.
    let folder = kept(&event.server)[0].parent().unwrap().to_owned();
    fs::write(folder.join("000000-old.json"), archive(&event).await.to_string()).unwrap();
    put_in_outbox(&event, HER).await;
    assert_has(text_under(&folder), "%PDF by quillon");

    let page = event.desk().await.get(&format!("/e/trial/desk/players/{}", event.id(HER))).await;
    page.says("Backups, downloaded archives and copies of the event are not rewritten");
    page.submit("Remove their personal details", &[]).await.says("are gone");
    assert_no_trace(&event.server).await;
    assert_eq!(contents(&event.server.database_url).await["outbox"], "");
    assert_eq!(event.totals().await, "A7 Player 47 B2 C2");
    assert_has(event.get("/archive").await.text(), "Rude to […]");

    for (number, file) in kept(&event.server).iter().enumerate() {
        let copy = restore(&event.server.api(), &format!("copy-{number}"), &read(file)).await;
        let players = archive(&copy).await["players"].clone();
        assert_eq!(players[3]["name"], "Player 4");
        assert_eq!(players[0]["armies"][0]["attachments"][0]["base64"], "JVBERiBieSBhbm90aGVy");
    }
}

#[tokio::test]
async fn no_restore_brings_an_erased_player_back() {
    let (mut event, folder) = (with_her_in_it(Server::start().await).await, scratch_folder());
    let (older, backup) = (archive(&event).await, folder.path().join("backup"));
    event.act("/close").await.ok();
    on_server(&event.server, "backup", &backup).unwrap();
    event.act(&format!("/players/{}/link", event.id(HER))).await.ok();
    let renewed = event.get(&format!("/players/{}", event.id(HER))).await.ok()["token"].clone();
    erase(&event, event.id(HER)).await;

    let copy = restore(&event.server.api(), "copy", &older).await;
    copy.with_token(Some(event.token(HER))).get("/me").await.refused(401, "not valid");
    replace(&event, &older).await;
    assert_eq!(event.totals().await, "A7 Player 47 B2 C2");
    assert_no_trace(&event.server).await;

    event.server.stop(Signal::SIGTERM);
    on_server(&event.server, "restore", &backup).unwrap();
    assert_no_trace(&event.server).await;
    restart(&mut event).await;
    assert_eq!(event.totals().await, "A7 Player 47 B2 C2");
    for token in [event.token(HER), renewed.as_str().unwrap()] {
        event.with_token(Some(token)).get("/me").await.refused(401, "not valid");
    }
}

#[tokio::test]
async fn an_erasure_outlives_a_lost_database() {
    let (mut event, folder) = (with_her_in_it(Server::with_own_database()).await, scratch_folder());
    let backup = folder.path().join("backup");
    on_built_in(&event.server, "backup", &backup).unwrap();
    erase(&event, event.id(HER)).await;
    event.server.stop(Signal::SIGTERM);
    fs::remove_dir_all(event.server.folder.path().join("postgres/cluster")).unwrap();
    on_built_in(&event.server, "restore", &backup).unwrap();
    restart(&mut event).await;
    assert_no_trace(&event.server).await;
}

#[tokio::test]
async fn an_archive_that_cannot_be_rewritten_does_not_keep_the_erasure_from_the_rest() {
    let event = with_her_in_it(Server::start().await).await;
    let sound = kept(&event.server);
    let mut damaged = read(&sound[0]);
    damaged["pack"] = json!("id = ");
    // Enough that one of them is listed before the sound ones, in whatever order that is.
    for number in 0..20 {
        fs::write(sound[0].with_file_name(format!("damaged-{number}.json")), damaged.to_string()).unwrap();
    }
    event.act(&format!("/players/{}/erase", event.id(HER))).await.refused(409, "could not be rewritten");
    for path in &sound {
        assert!(!read(path).to_string().to_lowercase().contains("quillon"), "{}", path.display());
    }
}

#[tokio::test]
async fn an_erasure_on_a_laptop_comes_home_with_the_event() {
    let (server, hosted) = (Server::start().await, with_her_in_it(Server::start().await).await);
    let laptop = restore(&server.api(), "hall", &archive(&hosted).await).await;
    let roster = laptop.get("/players").await.ok();
    let her = items(&roster["players"]).iter().find(|player| player["name"] == HER).unwrap();
    erase(&laptop, her["id"].as_i64().unwrap()).await;
    replace(&hosted, &archive(&laptop).await).await;
    assert_no_trace(&hosted.server).await;
    hosted.as_player(HER).get("/me").await.refused(401, "not valid");
}

#[tokio::test]
async fn erased_before_round_one_a_player_gives_up_their_place() {
    let mut event = Event::with(json!({"registration": {"cap": 2}}), "AB").await;
    for name in ["C", "D", "E"] {
        event.add(json!({"name": name, "status": "waiting"})).await;
    }
    let older = archive(&event).await;
    let statuses = async |event: &Api| {
        let players = archive(event).await["players"].clone();
        items(&players).iter().map(|player| player["status"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    erase(&event, event.id("C")).await;
    erase(&event, event.id("A")).await;
    assert_eq!(statuses(&event).await, "withdrawn active withdrawn active waiting");
    let copy = restore(&event.server.api(), "copy", &older).await;
    assert_eq!(statuses(&copy).await, "withdrawn active withdrawn waiting waiting");
}

#[tokio::test]
async fn a_removed_player_leaves_the_automatic_archives_but_a_download_can_undo_it() {
    let mut event = Event::of("AB").await;
    let list =
        event.add(json!({"name": HER, "email": "zelda@quillon.example"})).await["armies"][0]["id"].clone();
    event.send(Method::PUT, &format!("/lists/{list}/file?name=quillon.pdf"), "%PDF by quillon").await.ok();
    event.edit_player(HER, json!({"club": "Quillon Club"})).await;
    event.play(1, "AB").await;
    archived(&event.server, "round-1-finished").await;
    let downloaded = archive(&event).await;
    event.delete(&format!("/players/{}", event.id(HER))).await.ok();
    assert_no_trace(&event.server).await;
    replace(&event, &downloaded).await;
    event.as_player(HER).get("/me").await.ok();
}

#[tokio::test]
async fn a_deleted_events_archives_stay_for_thirty_days_and_then_go() {
    let mut event = Event::of("AB").await;
    event.play(1, "AB").await;
    archived(&event.server, "round-1-finished").await;
    let folder = kept(&event.server)[0].parent().unwrap().to_owned();
    let of_another_database = folder.with_file_name("lost-7");
    fs::create_dir(&of_another_database).unwrap();
    let settings = event.desk().await.get("/e/trial/desk/delete").await;
    settings.says("archives stay in the data folder for 30 days");
    settings.submit("Delete the event", &[("event_name", "Trial Event")]).await.says("is deleted");

    for (days, is_kept) in [(29, true), (30, false)] {
        event.server.stop(Signal::SIGTERM);
        let note = File::options().write(true).open(folder.join("deleted.txt")).unwrap();
        note.set_modified(SystemTime::now() - Duration::from_hours(24 * days)).unwrap();
        restart(&mut event).await;
        event.server.stop(Signal::SIGTERM);
        assert_eq!(folder.exists(), is_kept);
    }
    assert_eq!(of_another_database.read_dir().unwrap().count(), 0);
}
