//! Archives that are large, or that pretend to be.

use nix::sys::signal::Signal;

use super::*;
use crate::backups::restart;

/// The most memory that the program has held, in megabytes, apart from its own code.
#[cfg(target_os = "linux")]
fn peak(server: &Server) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let kilobytes = |name| {
        let line = status.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    kilobytes("VmHWM").saturating_sub(kilobytes("RssFile")) / 1024
}

#[cfg(not(target_os = "linux"))]
fn peak(_: &Server) -> u64 {
    0
}

fn picture(number: u8) -> Vec<u8> {
    vec![number; 2 << 20]
}

async fn assert_has_the_last_picture(event: &Api) {
    let players = event.get("/players").await.ok();
    let last = items(&players["players"]).iter().find(|player| player["name"] == "P39").unwrap();
    assert!(event.get(&format!("/lists/{}/file", last["armies"][0]["id"])).await.bytes == picture(39));
}

#[tokio::test]
async fn forty_pictures_are_restored_every_way_and_kept_once() {
    let mut event = Event::of("").await;
    for number in 0..40 {
        let army = event.add(json!({"name": format!("P{number}")})).await["armies"][0]["id"].clone();
        event.send(Method::PUT, &format!("/lists/{army}/file?name=army.jpg"), picture(number)).await.ok();
    }
    for round in 1..=3 {
        event.finish(&event.draw(round).await, 8, 2).await;
    }
    let file = event.desk().await.get("/e/trial/desk/archive.json").await.html;
    assert!(file.len() > 106 << 20);
    assert!(peak(&event.server) < 75, "it held the whole download: {} MB", peak(&event.server));
    event.server.stop(Signal::SIGTERM);
    restart(&mut event).await;
    event.server.api().send(Method::POST, "/archives?slug=by-api", file.clone()).await.ok();
    assert!(peak(&event.server) < 75, "it held the whole upload: {} MB", peak(&event.server));
    let form = event.desk().await.get("/events/restore").await;
    let typed = [("slug", "by-page")];
    form.upload("Restore the event", &typed, "archive", "a.json", file.as_bytes()).await.says("is restored");
    assert!(peak(&event.server) < 440);

    event.server.stop(Signal::SIGTERM);
    let automatic = kept(&event.server).pop().unwrap();
    let files = automatic.parent().unwrap().read_dir().unwrap();
    assert_eq!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() >> 20, 80);
    let elsewhere = Server::start().await;
    let alone = elsewhere.api().post("/archives", read(&automatic)).await;
    alone.refused(422, "keeps its attached files beside it");
    let mut command = adjutant();
    command.args(["archive", "restore", "--owner", ORGANISER, "--database-url", &elsewhere.database_url]);
    run(command.arg(&automatic).arg("--data-dir").arg(elsewhere.folder.path()), "").unwrap();

    restart(&mut event).await;
    assert_has_the_last_picture(&elsewhere.api().under("/events/trial")).await;
    for slug in ["by-api", "by-page"] {
        assert_has_the_last_picture(&event.server.api().under(&format!("/events/{slug}"))).await;
    }
}

#[tokio::test]
async fn a_flood_of_tiny_values_takes_little_memory() {
    let server = Server::start().await;
    let start = r#"{"format": "adjutant-archive", "version": 1, "#;
    let stands =
        r#""players": [{"armies": [{"list": {"draft": {"spearhead": {"lists": [{"formations": [{"stands": ["#;
    for (place, item) in
        [(r#""arrangements": [{"a": ["#, r#"{"a":0},"#), (r#""players": ["#, r#"{"a":0},"#), (stands, "{},")]
    {
        let flood = format!("{start}{place}{}", item.repeat((64 << 20) / item.len()));
        server.api().send(Method::POST, "/archives", flood).await.refused(413, "more than an upload may");
    }
    assert!(peak(&server) < 75, "{} MB", peak(&server));
}
