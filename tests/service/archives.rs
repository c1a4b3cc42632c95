//! Archives: taking an event away, and bringing it back.

mod automatic;
mod faults;
mod large;
mod links;
mod replacing;
mod whole;

use std::path::PathBuf;

use reqwest::Method;

use crate::support::*;

/// A Spearhead event in its second round, with something of everything in it.
pub async fn eventful() -> Event {
    eventful_on(Server::start().await).await
}

pub async fn eventful_on(server: Server) -> Event {
    let period = json!({"year": 1944, "theatre": "western-europe"});
    let mut event = Event::on(server, json!({"ruleset": "spearhead", "period": period}), "Z").await;
    for (name, nation) in
        [("A", "german"), ("B", "british"), ("C", "german"), ("D", "british"), ("E", "german")]
    {
        let armies = json!([{"nation": nation, "modifier": 1}, {"nation": "italian", "side": "allied"}]);
        let email = format!("{name}@example.org");
        event.add(json!({"name": name, "club": "Zoë’s", "email": email, "armies": armies})).await;
    }
    event.delete(&format!("/players/{}", event.id("Z"))).await.ok();
    let soft = json!({"seeding": 1, "fixed_table": 9, "paid": true, "painting": 7, "sportsmanship": 3});
    event.edit_player("E", soft).await;
    let terms = json!({"fee": {"amount": "12.50", "currency": "£"}, "questions": [{"label": "Diet"}]});
    event.patch("", terms).await.ok();
    event
        .edit_player("D", json!({"fee": "5", "answers": {"diet": "No nuts"}, "note": "Brings a chair"}))
        .await;
    event.send(Method::PUT, "/players-pack.pdf", "%PDF-1.7 the pack").await.ok();
    event.post("/messages", json!({"to": "unpaid", "subject": "Fees", "text": "Please pay"})).await.ok();
    event.patch("/list-settings", json!({"required": true})).await.ok();
    let armies = event.get(&format!("/players/{}", event.id("A"))).await.ok()["armies"].clone();
    let [built, attached] = [0, 1].map(|index| event.under(&format!("/lists/{}", armies[index]["id"])));
    let hq = json!({"role": "brigade-hq", "stands": [{"unit": "Rifles"}]});
    let army = json!({"spearhead": {"nation": "german", "lists": [{"kind": "defend", "formations": [hq]}]}});
    built.send(Method::PUT, "/draft", json!({"content": army}).to_string()).await.ok();
    attached.send(Method::PUT, "/file?name=list.pdf", b"%PDF\0\xff".as_slice()).await.ok();
    attached.act("/submit").await.ok();
    attached.post("/approve", json!({"submission": 1})).await.ok();

    event.patch("/tables/2", json!({"name": "The Mill", "terrain": "Hedges"})).await.ok();
    event.post("/maps/2", json!({"ground": "desert"})).await.ok();
    event.patch("/maps/2", json!({"kept": true})).await.ok();
    event.patch("", json!({"terrain_owned": {"hills": 12}})).await.ok();
    let grudge = json!({"kind": "game", "round": 3, "a": event.id("A"), "b": event.id("D"), "table": 4});
    event.post("/arrangements", grudge).await.ok();
    event.patch("/rounds/1/scenario", json!({"scenario": "pre-rolled", "finishes_at": "14:30"})).await.ok();
    event.patch("/rounds/2/scenario", json!({"scenario": {"fixed": "hasty-attack"}})).await.ok();
    crate::missions::add_picture(&event, 3, "caption=Ruins&tables=1-4,9", 1).await;
    event.act("/rounds/3/scenario/publish").await.ok();
    let first = event.draw(1).await;
    event.finish(&first, 8, 2).await;
    let seat = |role, held| json!({"role": role, "sheet": {"objectives_held": held}});
    let sheet = json!({"scenario": "hasty-attack", "a": seat("attacker", 3), "b": seat("defender", 2)});
    event.post(&format!("/games/{}/reports", first["games"][0]["id"]), sheet).await.ok();

    event.pair(2, "AB CD E").await;
    seal(&event, "A").await;
    let game = event.game_path(2, "C").await;
    for (name, vp) in [("C", 6), ("D", 1)] {
        event
            .as_player(name)
            .post(&format!("{game}/reports"), json!({"a": {"vp": vp}, "b": {"vp": 4}}))
            .await
            .ok();
    }
    event.post("/clock", json!({"do": "start", "minutes": 90})).await.ok();
    event.post("/announcements", json!({"text": "Lunch is at one"})).await.ok();
    event.post("/adjustments", json!({"player": event.id("B"), "points": -2, "reason": "Late"})).await.ok();
    event.post("/awards", json!({"player": event.id("C"), "title": "Best hat"})).await.ok();
    event
}

/// Sets a player's second game up as far as sealing their reinforcement.
async fn seal(event: &Event, name: &str) {
    let (phone, path) = (event.as_player(name), format!("{}/set-up", event.game_path(2, name).await));
    loop {
        let next = phone.get(&path).await.ok()["next"].clone();
        let step = match &next["ask"] {
            ask if ask.get("seal").is_some() => break,
            ask if ask.get("dice").is_some() => json!({"do": "roll", "step": next["step"]}),
            ask => json!({"do": "choose", "step": next["step"], "choice": ask["choice"]["choices"][0]["id"]}),
        };
        phone.post(&path, step).await.ok();
    }
    phone.post(&path, json!({"do": "seal", "option": "a"})).await.ok();
}

pub async fn archive(event: &Api) -> Value {
    event.get("/archive").await.ok()
}

/// Returns the API under the new event.
pub async fn restore(api: &Api, slug: &str, archive: &Value) -> Api {
    let answer = api.post(&format!("/archives?slug={slug}"), archive.clone()).await;
    assert_eq!(answer.status, 201, "{}", answer.text());
    api.under(&format!("/events/{slug}"))
}

/// Whatever that loses.
pub async fn replace(event: &Api, archive: &Value) {
    event.send(Method::PUT, "/archive?force=true", archive.to_string()).await.ok();
}

/// Holds that `later` is `earlier` but for its address, its new links, and one more entry in its history.
#[track_caller]
fn assert_same(earlier: &Value, later: &Value) {
    let mut later = later.clone();
    later["slug"] = earlier["slug"].clone();
    assert_has(later["history"].as_array_mut().unwrap().pop().unwrap()["summary"].to_string(), "an archive");
    for (now, before) in later["players"].as_array_mut().unwrap().iter_mut().zip(items(&earlier["players"])) {
        now["link_hashes"]
            .as_array_mut()
            .unwrap()
            .retain(|link| items(&before["link_hashes"]).contains(link));
    }
    for (part, expected) in earlier.as_object().unwrap() {
        assert_eq!(later[part], *expected, "{part}");
    }
}

/// The archives in a server's data folder, oldest first.
pub fn kept(server: &Server) -> Vec<PathBuf> {
    let within = |folder: PathBuf| folder.read_dir().into_iter().flatten().map(|file| file.unwrap().path());
    let mut files: Vec<PathBuf> = within(server.folder.path().join("archives")).flat_map(within).collect();
    files.retain(|file| file.extension().unwrap() == "json");
    files.sort();
    files
}

pub fn read(path: &PathBuf) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[tokio::test]
async fn the_pages_download_restore_and_replace() {
    let event = Event::of("ABCD").await;
    event.play(1, "AB CD").await;
    let desk = event.desk().await;
    let page = desk.get("/e/trial/desk/files").await.follow("Archive").await;
    let download = page.follow("Download the archive").await;
    assert_has(download.headers["content-disposition"].to_str().unwrap(), "trial-archive.json");
    // Larger than any other form may be.
    let file = [download.html.as_bytes(), &vec![b' '; 6 << 20]].concat();

    let form = desk.get("/").await.follow("Restore an archive").await;
    form.submit("Restore the event", &[]).await.says("Choose the archive’s file");
    let refused = form.upload("Restore the event", &[("slug", "trial")], "archive", "a.json", &file).await;
    assert_eq!(refused.says("already has the address trial").value("slug"), "trial");
    let copy = form.upload("Restore the event", &[("slug", "copy")], "archive", "a.json", &file).await;
    assert_eq!(copy.says("Trial Event is restored").path, "/e/copy/desk/archive");
    assert_eq!(copy.follow("Print new slips").await.headers["content-type"], "application/pdf");

    event.play(2, "AC BD").await;
    let replace = async |name| {
        page.upload("Replace the event", &[("event_name", name)], "archive", "a.json", &file).await
    };
    replace("Other").await.says("Nothing was replaced");
    assert_eq!(event.totals().await.split(' ').next(), Some("A16"));
    replace("trial event").await.says("round 2").submit("Go ahead", &[]).await.says("is restored");
    assert_eq!(event.totals().await, "A8 C8 B2 D2");

    for (visitor, path) in [(&desk, "/events/new"), (&event.server.visitor(), "/events/restore")] {
        assert_eq!(visitor.load(visitor.http.post(visitor.url(path)).body(file.clone())).await.status, 413);
    }
}

#[tokio::test]
async fn the_command_line_exports_restores_and_replaces() {
    let event = Event::of("AB").await;
    let (server, folder) = (&event.server, scratch_folder());
    let file = folder.path().join("trial.json");
    let (path, data) = (file.to_str().unwrap(), server.folder.path().to_str().unwrap());
    let command = |words: &[&str]| server.command(&[&["--data-dir", data, "archive"], words].concat(), "");
    command(&["export", "trial", "--output", path]).unwrap();
    assert_eq!(read(&file), archive(&event).await);
    assert_has(command(&["export", "absent"]).unwrap_err(), "no event");

    command(&["restore", path, "--owner", ORGANISER, "--slug", "copy"]).unwrap();
    assert_same(&read(&file), &command(&["export", "copy"]).unwrap().parse().unwrap());
    event.play(1, "AB").await;
    let over = ["restore", path, "--owner", ORGANISER, "--over", "trial", "--force"];
    let refusal = command(&over[..6]).unwrap_err();
    assert_has(&refusal, "You would lose the pairings of round 1. You would lose 1 result.");
    assert_has(&refusal, "add --force");
    assert_eq!(event.totals().await, "A8 B2");
    command(&over).unwrap();
    assert_eq!(event.totals().await, "A0 B0");
}

#[tokio::test]
async fn the_history_says_when_someone_who_plays_takes_an_open_events_archive() {
    let event = Event::of("AB").await;
    let downloads = async || archive(&event).await["history"].to_string().matches("Downloaded").count();
    assert_eq!(downloads().await, 0);
    event.post("/staff/me", json!({"player": event.id("A")})).await.ok();
    event.desk().await.get("/e/trial/desk/archive").await.says("the history will say");
    assert_eq!(downloads().await, 1);
    event.act("/close").await.ok();
    assert_eq!(downloads().await, 1);
}

#[tokio::test]
async fn bringing_an_archive_back_archives_the_original_and_makes_open_forms_stale() {
    let mut event = eventful().await;
    let earlier = archive(&event).await;
    event.add(json!({"name": "Latecomer"})).await;
    let (original, before) = (archive(&event).await, event.get("").await.ok());
    let player = format!("/players/{}", event.id("A"));
    let version = event.get(&player).await.ok()["version"].clone();

    replace(&event, &earlier).await;
    assert_same(&earlier, &archive(&event).await);
    let saved =
        kept(&event.server).into_iter().find(|file| file.to_str().unwrap().contains("before-replacing"));
    let copy = restore(&event.server.api(), "copy", &read(&saved.unwrap())).await;
    assert_same(&original, &archive(&copy).await);
    assert!(event.get("").await.ok()["revision"].as_i64() > before["revision"].as_i64());
    assert_eq!(event.row("Latecomer").await, Value::Null);
    event.patch("", json!({"name": "X", "version": before["version"]})).await.refused(409, "has changed");
    event.patch(&player, json!({"name": "X", "version": version})).await.refused(409, "has changed");
}
