//! The program, its database and its log on a small disk that fills up.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::Command;

use reqwest::Method;

use super::{is_back, scores};
use crate::support::*;

/// Runs where no other process sees its mounts, so that the disk goes when the program does.
const ON_A_SMALL_DISK: &str = r#"
    set -e
    mount -t tmpfs -o size=128m,mode=755 tmpfs "$ADJUTANT_DATA_DIR"
    echo "$PASSWORD" | "$0" organiser add "$ORGANISER" >/dev/null
    "$0" organiser token "$ORGANISER" >"$ADJUTANT_DATA_DIR/token"
    "$0" database-url >"$ADJUTANT_DATA_DIR/url"
    head -c 4096 /dev/zero >"$ADJUTANT_DATA_DIR/log"
    exec "$0" serve "$@" 2>>"$ADJUTANT_DATA_DIR/log"
"#;

fn with_own_mounts() -> Command {
    let mut unshare = without_settings(Command::new("unshare"));
    if !nix::unistd::geteuid().is_root() {
        unshare.args(["--map-current-user", "--keep-caps"]);
    }
    unshare.arg("--mount");
    unshare
}

/// The program, and the way into its disk from outside.
fn on_a_small_disk() -> (Server, PathBuf) {
    let (folder, mut command) = (scratch_folder(), with_own_mounts());
    command.args(["sh", "-c", ON_A_SMALL_DISK, env!("CARGO_BIN_EXE_adjutant")]);
    command.env("ADJUTANT_DATA_DIR", folder.path()).envs([("ORGANISER", ORGANISER), ("PASSWORD", PASSWORD)]);
    let mut server = Server::launch(&mut command, folder);
    let root = format!("/proc/{}/root/", server.pid());
    let disk = PathBuf::from(format!("{root}{}", server.folder.path().display()));
    let read = |name| fs::read_to_string(disk.join(name)).unwrap().trim().to_owned();
    server.token = read("token");
    server.database_url = read("url").replacen("%2F", &root.replace('/', "%2F"), 1);
    (server, disk)
}

#[tokio::test]
async fn a_full_disk_is_named_and_damages_nothing() {
    assert!(
        with_own_mounts().arg("true").status().is_ok_and(|status| status.success()),
        "this system does not let a user mount a disk. Run the tests as root, or with `-- --skip full_disk`"
    );
    let (server, disk) = on_a_small_disk();
    let event = Event::on(server, json!({}), "ABCD").await;
    event.pair(1, "AB CD").await;
    event.post(&format!("{}/reports", event.game_path(1, "A").await), scores(7, 2)).await.ok();
    let last_report = format!("{}/reports", event.game_path(1, "C").await);
    let roster: String = (0..1000).map(|number| format!("Player {number}\n")).collect();

    let filled = io::copy(&mut io::repeat(0), &mut File::create(disk.join("filler")).unwrap());
    assert_eq!(filled.unwrap_err().kind(), ErrorKind::StorageFull);
    event.send(Method::POST, "/players/import", roster.clone()).await.refused(503, "disk is full");
    assert_eq!(event.totals().await, "A7 B2 C0 D0", "what is saved can still be read");

    // With no room for the next file of its log, PostgreSQL stops altogether.
    let database = connect(&event.server.database_url).await;
    eventually("PostgreSQL stops", async || {
        let write = "SELECT pg_switch_wal(), pg_logical_emit_message(true, 'test', 'test')";
        database.batch_execute(write).await.is_err()
    })
    .await;
    eventually("the program names the cause", async || {
        let answer = event.post(&last_report, scores(5, 4)).await;
        assert_eq!(answer.status, 503, "{}", answer.text());
        answer.text().contains("disk is full")
    })
    .await;

    fs::remove_file(disk.join("filler")).unwrap();
    is_back(&event.server).await;
    event.post(&last_report, scores(5, 4)).await.ok();
    assert_eq!(event.totals().await, "A7 C5 D4 B2");
    assert_eq!(event.send(Method::POST, "/players/import", roster).await.ok()["added"], 1000);
    let check = "CREATE EXTENSION amcheck; \
                 SELECT bt_index_check(indexrelid, true) FROM pg_index JOIN pg_class ON oid = indrelid \
                 WHERE relnamespace = 'public'::regnamespace";
    connect(&event.server.database_url).await.batch_execute(check).await.unwrap();
}
