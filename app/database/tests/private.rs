//! The built-in database's life: shared, killed, adopted, moved.

use std::os::unix::fs::MetadataExt;
use std::thread;

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, Uid, getpgid, getpgrp};

use super::*;

const SAVE_NOTE: &str = "CREATE TABLE note (text text); INSERT INTO note VALUES ('Żółć 戦')";

async fn has_note(pool: &Pool) -> bool {
    try_query(pool, "SELECT text FROM note").await.is_ok_and(|text| text == "Żółć 戦")
}

#[tokio::test]
async fn is_durable_and_private() {
    let folder = Folder::new();
    let database = folder.open().await;
    for (name, value) in [("server_encoding", "UTF8"), ("fsync", "on"), ("listen_addresses", "")] {
        assert_eq!(query(&database.pool(), &format!("current_setting('{name}')")).await, value);
    }
    let socket_dir = query(&database.pool(), "current_setting('unix_socket_directories')").await;
    assert_eq!(fs::metadata(folder.layout().cluster().join(socket_dir)).unwrap().mode() & 0o777, 0o700);
    assert_ne!(getpgid(folder.server_pid().map(Pid::from_raw)).unwrap(), getpgrp());
}

#[tokio::test]
async fn is_shared_until_the_last_one_leaves() {
    let folder = Folder::new();
    let (first, second) = tokio::join!(folder.open(), folder.open());
    let pid = folder.server_pid();
    execute(&first.pool(), SAVE_NOTE).await;

    first.close().await;
    assert!(has_note(&second.pool()).await);
    assert_eq!(folder.server_pid(), pid);

    second.close().await;
    assert_eq!(folder.server_pid(), None);
    assert!(has_note(&folder.open().await.pool()).await);
}

#[tokio::test]
async fn adopts_a_server_that_nobody_is_using() {
    let folder = Folder::new();
    folder.cluster().ensure_running().unwrap();
    let orphan = folder.server_pid().unwrap();

    let database = folder.open().await;
    assert_eq!(folder.server_pid(), Some(orphan));
    database.close().await;
    assert_eq!(folder.server_pid(), None);
}

#[tokio::test]
async fn a_server_left_behind_in_a_moved_folder_leaves_the_next_one_alone() {
    for name in ["data", &"long/".repeat(40)] {
        let folder = Folder::named(name);
        folder.cluster().ensure_running().unwrap();
        let left_behind = Pid::from_raw(folder.server_pid().unwrap());
        let moved = folder.data.join("postgres.old");
        fs::rename(folder.data.join("postgres"), &moved).unwrap();

        let database = folder.open().await;
        let next = folder.server_pid();
        kill(left_behind, Signal::SIGINT).unwrap();
        eventually("it stops", async || !moved.join("cluster/postmaster.pid").exists()).await;
        assert_eq!(query(&Database::open(server(database.url())).await.unwrap().pool(), "1").await, "1");
        assert!(next.is_some() && folder.server_pid() == next);
    }
}

#[tokio::test]
async fn restarts_a_killed_server_and_loses_nothing() {
    let folder = Folder::new();
    let database = folder.open().await;
    let pool = database.pool();
    execute(&pool, SAVE_NOTE).await;
    let killed = folder.server_pid().unwrap();

    kill(Pid::from_raw(killed), Signal::SIGKILL).unwrap();
    eventually("it restarts", async || folder.server_pid().is_some_and(|pid| pid != killed)).await;
    eventually("the pool recovers", async || has_note(&pool).await).await;
}

#[tokio::test]
async fn starts_when_a_stale_pid_belongs_to_another_process() {
    let (folder, bystander) = (Folder::new(), Folder::new());
    let other = bystander.open().await;
    let pid = bystander.server_pid();
    folder.cluster();
    fs::copy(bystander.layout().pid_file(), folder.layout().pid_file()).unwrap();

    folder.open().await.close().await;
    assert_eq!(bystander.server_pid(), pid);
    assert_eq!(query(&other.pool(), "1").await, "1");
}

#[tokio::test]
async fn starts_after_an_interrupted_first_start() {
    let folder = Folder::new();
    let half_made = folder.layout().home().join("unfinished-1");
    fs::create_dir(&half_made).unwrap();
    fs::write(half_made.join("PG_VERSION"), "15\n").unwrap();

    assert_eq!(query(&folder.open().await.pool(), "1").await, "1");
    assert!(!half_made.exists());
}

#[tokio::test]
async fn works_in_awkward_folders_and_gives_psql_a_url() {
    for name in ["Zoë's \"$club\" @ 100%/demo", "one, two", &"long/".repeat(40)] {
        let folder = Folder::named(name);
        let database = folder.open().await;
        execute(&database.pool(), SAVE_NOTE).await;

        let mut psql = folder.cluster().command("psql");
        let output = psql.args(["-XAtc", "SELECT count(*) FROM note", database.url()]).output().unwrap();
        assert_eq!(output.stdout, b"1\n", "{name}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(has_note(&Database::open(server(database.url())).await.unwrap().pool()).await);
    }
}

#[tokio::test]
async fn a_connection_outlives_the_runtime_that_opened_it() {
    let folder = Folder::new();
    let database = folder.open().await;
    let pool = database.pool();
    let worker = thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(query(&pool, "pg_backend_pid()"))
    });
    let backend = worker.join().unwrap();
    assert_eq!(query(&database.pool(), "pg_backend_pid()").await, backend);
}

#[tokio::test]
async fn names_the_version_that_the_data_needs() {
    let folder = Folder::new();
    folder.cluster();
    fs::write(folder.layout().cluster().join("PG_VERSION"), "99\n").unwrap();
    assert!(refusal(folder.location()).await.contains("needs PostgreSQL 99"));
}

#[tokio::test]
async fn quotes_the_server_when_it_cannot_start() {
    let folder = Folder::new();
    folder.cluster();
    fs::write(folder.layout().cluster().join("postgresql.auto.conf"), "no_such_setting = 1\n").unwrap();
    assert!(refusal(folder.location()).await.contains("no_such_setting"));
}

#[tokio::test]
async fn says_what_to_do_about_an_unusable_folder() {
    let under_a_file = Folder::named("file/data");
    fs::write(under_a_file.root.path().join("file"), "").unwrap();
    assert!(refusal(under_a_file.location()).await.contains("--data-dir"));

    let closed = Folder::new();
    fs::write(closed.root.path().join("diary"), "").unwrap();
    set_mode(closed.root.path(), 0o500);
    let message = refusal(closed.location()).await;
    assert_eq!(fs::metadata(closed.root.path()).unwrap().mode() & 0o777, 0o500);
    set_mode(closed.root.path(), 0o700);
    let cause = if Uid::effective().is_root() { "cannot enter" } else { "cannot write" };
    assert!(message.contains(cause) && message.contains("--data-dir"), "{message}");
}
