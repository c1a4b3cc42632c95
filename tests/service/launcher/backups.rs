//! Backing up, restoring and upgrading, with no terminal.

use std::fs;
use std::path::{Path, PathBuf};

use nix::sys::signal::Signal;

use super::event_with_a_round;
use crate::released;
use crate::support::*;

const AGREED: [(&str, &str); 1] = [("replace", "true")];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

async fn download(browser: &Visitor) -> Vec<u8> {
    browser
        .http
        .get(browser.url("/computer/backup.zip"))
        .send()
        .await
        .unwrap()
        .bytes()
        .await
        .unwrap()
        .to_vec()
}

async fn restore(browser: &Visitor, backup: &[u8]) -> Page {
    let form = browser.get("/computer/restore").await;
    form.upload("Restore the backup", &AGREED, "archive", "backup.zip", backup)
        .await
        .says("Restoring the backup");
    Launched::settled(browser, "/computer/restored").await
}

#[tokio::test]
async fn a_backup_is_downloaded_restored_and_the_restore_undone() {
    let (launched, browser) = Launched::with_account().await;
    let api = launched.api();
    event_with_a_round(&api, "spring").await;
    let backup = download(&browser).await;
    event_with_a_round(&api, "autumn").await;

    let form = browser.get("/computer/backups").await.follow("Restore a backup").await;
    form.upload("Restore the backup", &[], "archive", "backup.zip", &backup).await.says("Tick the box");
    let cut_short = form
        .upload("Restore the backup", &AGREED, "archive", "backup.zip", &backup[..backup.len() / 2])
        .await;
    assert_lacks(&cut_short.says("damaged or cut short").text, "adjutant archive");
    assert_lacks(
        restore(&browser, &backup).await.says("The backup is restored").says("spring").text.clone(),
        "autumn",
    );

    let form = browser.get("/computer/restore").await;
    form.submit("Restore the backup", &[AGREED[0], ("known", "/etc/hostname")]).await.says("no longer there");
    let before = form.all("option").pop().unwrap();
    assert_has(&before, "before a restore");
    form.submit("Restore the backup", &[AGREED[0], ("known", &before)]).await;
    Launched::settled(&browser, "/computer/restored").await.says("autumn");
}

#[tokio::test]
async fn the_daily_backup_has_the_days_last_result_and_a_missing_stick_is_announced() {
    let (mut launched, browser) = Launched::with_account().await;
    let (stick, pulled_out) = (launched.home.path().join("My stick"), launched.home.path().join("elsewhere"));
    let typed = format!("\"{}\"", stick.display());
    let page = browser.get("/computer/backups").await;
    page.says("daily backup is off")
        .submit("Turn the daily backup on", &[("folder", &typed)])
        .await
        .says("There is no folder");
    let folder = stick.join("Adjutant backups");
    fs::create_dir_all(&folder).unwrap();
    let from_another_laptop =
        folder.join(chrono::Local::now().format("adjutant-%Y-%m-%d-000000-theirs.zip").to_string());
    fs::write(&from_another_laptop, "theirs").unwrap();
    page.submit("Turn the daily backup on", &[("folder", &typed)]).await.says("today’s is written");

    launched.api().post("/events", json!({"slug": "cup", "name": "cup", "ruleset": "generic"})).await.ok();
    page.submit("Quit Adjutant", &[]).await.says("Today’s backup is in");
    assert!(launched.wait().success());
    assert_eq!(files_in(&folder)[0], from_another_laptop);

    fs::rename(&stick, &pulled_out).unwrap();
    launched.start(&[]);
    let (browser, _) = launched.browser().await;
    eventually("the front page warns", async || browser.get("/").await.text.contains("Plug the stick in"))
        .await;
    assert!(!stick.exists());
    assert_lacks(Visitor::new(&launched.origin).get("/").await.text, "stick");

    let mut new_laptop = Launched::not_yet();
    new_laptop.start(&["--port", "0"]);
    let backup = fs::read(files_in(&pulled_out.join("Adjutant backups")).pop().unwrap()).unwrap();
    restore(&new_laptop.browser().await.0, &backup).await.says("cup");
}

#[tokio::test]
async fn a_failure_to_start_is_explained_in_the_browser_and_a_backup_mends_it() {
    let (mut launched, browser) = Launched::with_account().await;
    event_with_a_round(&launched.api(), "cup").await;
    let backup = download(&browser).await;
    launched.signal(Signal::SIGTERM);
    fs::write(launched.data_dir().join("postgres/cluster/PG_VERSION"), "rubbish").unwrap();

    launched.start(&[]);
    let (browser, failed) = launched.browser().await;
    failed.says("Adjutant could not start").says("PG_VERSION").says("load a backup");
    assert_lacks(&failed.text, "adjutant restore");
    assert_lacks(Visitor::new(&launched.origin).get("/").await.text, "PG_VERSION");
    assert_has(fs::read_to_string(launched.data_dir().join("adjutant.log")).unwrap(), "PG_VERSION");
    failed.submit("Try again", &[]).await;
    Launched::settled(&browser, "/").await.says("Adjutant could not start");
    restore(&browser, &backup).await.says("could not be read").says("cup");
}

#[tokio::test]
async fn the_first_releases_data_is_backed_up_once_before_its_tables_change() {
    let mut launched = Launched::not_yet();
    launched.start(&["--port", "0"]);
    launched.browser().await;
    let url = run(&mut launched.command(&["database-url"]), "").unwrap();
    launched.signal(Signal::SIGKILL);
    let database = connect(&url).await;
    database.batch_execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public").await.unwrap();
    database.batch_execute(&released::fixture("database.sql")).await.unwrap();
    fs::remove_file(launched.data_dir().join("opened-by")).unwrap();
    assert!(!launched.data_dir().join("backups").exists(), "a first start has nothing to back up");

    for _ in 0..2 {
        launched.start(&[]);
        let (browser, front) = launched.browser().await;
        front.says("Teacup");
        browser.get("/computer/restore").await.says("before an upgrade");
        launched.signal(Signal::SIGTERM);
    }
    let [backup] = &files_in(&launched.data_dir().join("backups"))[..] else { panic!("not one backup") };
    let mut zip = zip::ZipArchive::new(fs::File::open(backup).unwrap()).unwrap();
    let manifest: Value = serde_json::from_reader(zip.by_name("manifest.json").unwrap()).unwrap();
    assert_eq!(items(&manifest["migrations"]).len(), 7);
}

#[tokio::test]
async fn a_crash_while_a_restored_cluster_takes_its_place_loses_nothing() {
    let (mut launched, _) = Launched::with_account().await;
    event_with_a_round(&launched.api(), "cup").await;
    launched.signal(Signal::SIGTERM);
    // The old one has been moved aside, and the new one is not yet in its place.
    let home = launched.data_dir().join("postgres");
    fs::create_dir_all(home.join("incoming/old/cluster")).unwrap();
    fs::write(home.join("incoming/keep-in"), "").unwrap();
    fs::rename(home.join("cluster"), home.join("incoming/cluster")).unwrap();

    launched.start(&[]);
    launched.browser().await.1.says("cup");
    assert!(!home.join("incoming").exists());
}

#[tokio::test]
async fn a_restore_or_a_quit_that_is_sent_again_later_does_nothing() {
    let (launched, browser) = Launched::with_account().await;
    let (backup, form, quit) =
        (download(&browser).await, browser.get("/computer/restore").await, browser.get("/computer").await);
    restore(&browser, &backup).await;
    event_with_a_round(&launched.api(), "cup").await;
    form.upload("Restore the backup", &AGREED, "archive", "backup.zip", &backup).await.says("out of date");
    quit.submit("Quit Adjutant", &[]).await.says("out of date");
    browser.get("/").await.says("cup");
}

#[tokio::test]
async fn a_player_who_was_erased_does_not_come_back_with_a_backup() {
    let (launched, browser) = Launched::with_account().await;
    let api = launched.api();
    let round = event_with_a_round(&api, "cup").await;
    let (backup, player) =
        (download(&browser).await, format!("/events/cup/players/{}", round["games"][0]["a"]));
    let name = api.get(&player).await.ok()["name"].clone();
    api.act(&format!("{player}/erase?force=true")).await.ok();
    restore(&browser, &backup).await;
    assert_ne!(api.get(&player).await.ok()["name"], name);
}
