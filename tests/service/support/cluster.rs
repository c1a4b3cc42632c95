//! One PostgreSQL for all the tests: the program's own, kept running by an Adjutant that does nothing else.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use tempfile::TempDir;

use super::{adjutant, run};

/// Statics never drop, so a shell waits for its input to close, which it does however the tests end.
/// It stops PostgreSQL abruptly, since flushing hundreds of throwaway databases to disk takes minutes.
const WATCHDOG: &str = r#"
    "$0" serve --bind 127.0.0.1:0 --data-dir "$1/data" &
    exec >/dev/null 2>&1
    read -r _
    kill -KILL $!; wait
    kill -QUIT "$(head -n 1 "$1/data/postgres/cluster/postmaster.pid")"
    sleep 2; rm -rf "$1"
"#;

static CLUSTER: LazyLock<(String, Child)> = LazyLock::new(|| {
    let folder = scratch_folder().keep();
    let mut watchdog = Command::new("sh")
        .args(["-c", WATCHDOG, env!("CARGO_BIN_EXE_adjutant")])
        .arg(&folder)
        .env_remove("DATABASE_URL")
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watchdog.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("Adjutant is at")), "PostgreSQL did not start");
    (run(adjutant().arg("database-url").arg("--data-dir").arg(folder.join("data")), "").unwrap(), watchdog)
});

/// A folder that PostgreSQL can reach when the tests run as root.
pub fn scratch_folder() -> TempDir {
    let folder = tempfile::Builder::new().prefix("adjutant-test-").tempdir().unwrap();
    std::fs::set_permissions(folder.path(), std::fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

/// The URL of an empty database.
pub async fn new_database() -> String {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let name = format!("test_{}", MADE.fetch_add(1, Ordering::Relaxed));
    connect(&CLUSTER.0).await.batch_execute(&format!("CREATE DATABASE {name}")).await.unwrap();
    format!("{}/{name}", CLUSTER.0.rsplit_once('/').unwrap().0)
}

pub async fn connect(url: &str) -> tokio_postgres::Client {
    let (client, connection) = tokio_postgres::connect(url, tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}
