//! `adjutant backup` and `adjutant restore`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use nix::sys::signal::Signal;

use crate::archives::{eventful, eventful_on};
use crate::support::*;

/// A command on the built-in database of a data folder, or on `url`. Gives what it said, whether or not it worked.
pub fn command(data: &Path, url: Option<&str>, verb: &str, file: &Path) -> Result<String, String> {
    let mut command = adjutant();
    command.arg(verb).arg(file).arg("--data-dir").arg(data).envs(url.map(|url| ("DATABASE_URL", url)));
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    if output.status.success() { Ok(said) } else { Err(said) }
}

pub fn on_server(server: &Server, verb: &str, file: &Path) -> Result<String, String> {
    command(server.folder.path(), Some(&server.database_url), verb, file)
}

pub fn on_built_in(server: &Server, verb: &str, file: &Path) -> Result<String, String> {
    command(server.folder.path(), None, verb, file)
}

/// Starts it again, and waits until the client has let go of its connections to the last one.
pub async fn restart(event: &mut Event) {
    event.server.restart();
    eventually("it answers", async || event.try_post("/nowhere", json!({})).await.is_some()).await;
}

/// Every row of every table, as text.
pub async fn contents(url: &str) -> BTreeMap<String, String> {
    let (database, mut tables) = (connect(url).await, BTreeMap::new());
    let names = "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^__'";
    for row in database.query(names, &[]).await.unwrap() {
        let table: String = row.get(0);
        let rows =
            format!("SELECT coalesce(string_agg(t::text, E'\\n' ORDER BY t::text), '') FROM {table} t");
        tables.insert(table, database.query_one(&rows, &[]).await.unwrap().get(0));
    }
    tables
}

/// Every column, constraint, index and trigger.
async fn shape(url: &str) -> String {
    let all = "SELECT string_agg(line, E'\\n' ORDER BY line) FROM (
        SELECT concat(table_name, column_name, data_type) FROM information_schema.columns WHERE table_schema = 'public'
        UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
        UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION SELECT concat(pg_get_triggerdef(oid), tgenabled) FROM pg_trigger WHERE NOT tgisinternal) AS lines (line)";
    connect(url).await.query_one(all, &[]).await.unwrap().get(0)
}

fn named_in(said: &str, part: &str) -> PathBuf {
    said.split_whitespace().find(|word| word.contains(part)).unwrap_or_else(|| panic!("{said}")).into()
}

/// A copy of a backup, with one entry edited.
fn edited(backup: &Path, entry: &str, edit: impl Fn(String) -> String) -> PathBuf {
    let path = backup.with_extension("edited");
    let mut original = zip::ZipArchive::new(File::open(backup).unwrap()).unwrap();
    let mut copy = zip::ZipWriter::new(File::create(&path).unwrap());
    for index in 0..original.len() {
        let (mut file, mut text) = (original.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        let name = String::from_utf8(file.name_raw().to_vec()).unwrap();
        copy.start_file(&name, zip::write::SimpleFileOptions::default()).unwrap();
        copy.write_all(if name == entry { edit(text) } else { text }.as_bytes()).unwrap();
    }
    copy.finish().unwrap();
    path
}

#[tokio::test]
async fn the_built_in_database_goes_back_to_a_backup_and_forward_again() {
    let (mut event, folder) = (eventful_on(Server::with_own_database()).await, scratch_folder());
    let file = folder.path().join("saturday");
    on_built_in(&event.server, "backup", &file).unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let before = event.get("/archive").await.ok();
    event.add(json!({"name": "Latecomer"})).await;
    assert_has(on_built_in(&event.server, "restore", &file).unwrap_err(), "Stop every Adjutant");

    event.server.stop(Signal::SIGTERM);
    let said = on_built_in(&event.server, "restore", &file).unwrap();
    let home = event.server.folder.path().join("postgres");
    assert!(!home.join("cluster/postmaster.pid").exists() && !home.join("restoring").exists());
    restart(&mut event).await;
    assert_eq!(event.get("/archive").await.ok(), before);
    event.as_player("A").get("/me").await.ok();
    event.add(json!({"name": "Newcomer"})).await;
    event.as_player("Latecomer").get("/me").await.refused(401, "not valid");

    event.server.stop(Signal::SIGTERM);
    on_built_in(&event.server, "backup", &file).unwrap();
    on_built_in(&event.server, "restore", &named_in(&said, "before-restore")).unwrap();
    restart(&mut event).await;
    event.as_player("Latecomer").get("/me").await.ok();
}

#[tokio::test]
async fn a_built_in_database_that_cannot_be_read_is_set_aside() {
    let (mut event, folder) =
        (Event::on(Server::with_own_database(), json!({}), "AB").await, scratch_folder());
    event.play(1, "AB").await;
    let (file, cluster) = (folder.path().join("backup"), event.server.folder.path().join("postgres/cluster"));
    on_built_in(&event.server, "backup", &file).unwrap();
    for (part, content) in [("PG_VERSION", "9\n"), ("global/pg_control", "damaged")] {
        event.server.stop(Signal::SIGTERM);
        fs::write(cluster.join(part), content).unwrap();
        let said = on_built_in(&event.server, "restore", &file).unwrap();
        assert_eq!(
            fs::read_to_string(named_in(&said, "replaced-").join("cluster").join(part)).unwrap(),
            content
        );
        restart(&mut event).await;
        assert_eq!(event.totals().await, "A8 B2");
    }
}

#[tokio::test]
async fn every_row_moves_to_a_shared_server_whose_other_tables_are_left_alone() {
    let (mut event, folder) = (eventful().await, scratch_folder());
    let file = folder.path().join("backup");
    event.server.stop(Signal::SIGTERM);
    on_server(&event.server, "backup", &file).unwrap();

    let as_admin = new_database().await;
    let others = "CREATE ROLE tenant LOGIN; GRANT CREATE ON SCHEMA public TO tenant; \
                  CREATE TABLE secrets (text text); INSERT INTO secrets VALUES ('not ours'); \
                  SET ROLE tenant; CREATE TABLE diary (id serial, text text); INSERT INTO diary (text) VALUES ('hers')";
    connect(&as_admin).await.batch_execute(others).await.unwrap();
    let url = as_admin.replacen("adjutant@", "tenant@", 1);
    assert_has(command(folder.path(), Some(&url), "backup", &file).unwrap_err(), "never used this database");
    let mut expected = contents(&event.server.database_url).await;
    expected
        .extend([("secrets", "(\"not ours\")"), ("diary", "(1,hers)")].map(|(a, b)| (a.into(), b.into())));

    assert_lacks(command(folder.path(), Some(&url), "restore", &file).unwrap(), "before-restore");
    assert_eq!(contents(&as_admin).await, expected);
    let said = command(folder.path(), Some(&url), "restore", &file).unwrap();
    assert_eq!(contents(&as_admin).await, expected);

    let again = new_database().await;
    let mut piped = adjutant();
    piped.args(["restore", "-", "--database-url", &again, "--data-dir"]).arg(folder.path());
    assert!(piped.stdin(File::open(named_in(&said, "before-restore")).unwrap()).status().unwrap().success());
    assert_eq!(contents(&again).await, contents(&event.server.database_url).await);
    assert_eq!(shape(&again).await, shape(&event.server.database_url).await);

    let mut moved = Server::on(&url, &[]);
    moved.token.clone_from(&event.server.token);
    moved.api().post("/events/trial/players", json!({"name": "F"})).await.ok();
    moved.api().with_token(Some(event.token("A"))).get("/events/trial/me").await.ok();
    assert_has(on_server(&moved, "restore", &file).unwrap_err(), "Stop every Adjutant");
}

#[tokio::test]
async fn a_backup_of_the_first_release_is_brought_up_to_date() {
    let (old, new, folder) = (crate::released::database().await, new_database().await, scratch_folder());
    let (file, untouched) = (folder.path().join("backup"), shape(&old).await);
    command(folder.path(), Some(&old), "backup", &file).unwrap();
    assert_eq!(shape(&old).await, untouched);

    command(folder.path(), Some(&new), "restore", &file).unwrap();
    run(adjutant().args(["database-url", "--database-url", &old]), "").unwrap();
    assert_eq!((shape(&new).await, contents(&new).await), (shape(&old).await, contents(&old).await));
    Server::on(&new, &[]).visitor().get("/e/tin-moon-open/standings").await.says("Final standings");
}

#[tokio::test]
async fn a_damaged_or_newer_backup_changes_nothing() {
    let (mut event, folder) = (Event::of("AB").await, scratch_folder());
    let (file, spoiled) = (folder.path().join("backup"), folder.path().join("spoiled"));
    on_server(&event.server, "backup", &file).unwrap();
    event.play(1, "AB").await;
    event.server.stop(Signal::SIGTERM);
    let (before, bytes) = (contents(&event.server.database_url).await, fs::read(&file).unwrap());
    let refusal = |file: &Path| on_server(&event.server, "restore", file).unwrap_err();

    let mut zip = zip::ZipArchive::new(File::open(&file).unwrap()).unwrap();
    let start = zip.by_name("tables/players.tsv").unwrap().data_start().unwrap();
    let mut flipped = bytes.clone();
    flipped[usize::try_from(start).unwrap() + 9] ^= 1;
    for content in [&b""[..], b"{}", &bytes[..bytes.len() / 2], &flipped] {
        fs::write(&spoiled, content).unwrap();
        assert_has(refusal(&spoiled), "damaged or cut short");
    }
    assert_has(refusal(&folder.path().join("absent")), "cannot read");
    let newer = |text: String| text.replace("\"migrations\": [", "\"migrations\": [\"99990101\",");
    assert_has(refusal(&edited(&file, "manifest.json", newer)), "newer Adjutant");
    assert_has(refusal(&edited(&file, "tables/events.tsv", |_| String::new())), "do not agree");
    assert_has(refusal(&edited(&file, "tables/staff.tsv", |_| "x\n".to_owned())), "table staff");
    assert_eq!(contents(&event.server.database_url).await, before);
}

#[tokio::test]
async fn erasures_that_a_restore_left_undone_are_made_at_the_next_start() {
    for is_built_in in [true, false] {
        let server = if is_built_in { Server::with_own_database() } else { Server::start().await };
        let (mut event, folder) = (Event::on(server, json!({}), "AB").await, scratch_folder());
        let (data, url) = (event.server.folder.path().to_owned(), event.server.database_url.clone());
        let (url, file) = ((!is_built_in).then_some(url.as_str()), folder.path().join("backup"));
        event.play(1, "AB").await;
        command(&data, url, "backup", &file).unwrap();
        let player = format!("/players/{}", event.id("A"));
        event.act(&format!("{player}/erase")).await.ok();
        event.server.stop(Signal::SIGTERM);

        // The restore stops where a crash would: the backup is loaded, and nobody is erased yet.
        let name = if is_built_in { "erasures-due.json" } else { "erasures-due-on-server.json" };
        let (note, hidden) = (data.join(name), data.join("hidden"));
        let ownerless = edited(&file, "tables/staff.tsv", |text| text.replace("owner", "organiser"));
        assert_has(command(&data, url, "restore", &ownerless).unwrap_err(), "could not be erased again");
        fs::rename(&note, &hidden).unwrap();
        restart(&mut event).await;
        assert_eq!(event.get(&player).await.ok()["name"], "A");
        connect(&event.server.database_url)
            .await
            .batch_execute("UPDATE staff SET role = 'owner'")
            .await
            .unwrap();
        event.server.stop(Signal::SIGTERM);
        fs::rename(&hidden, &note).unwrap();

        restart(&mut event).await;
        assert_eq!(event.get(&player).await.ok()["name"], "Player 1");
        assert!(!note.exists());
    }
}

#[tokio::test]
async fn a_backup_that_fails_spoils_no_earlier_one() {
    let (server, folder, empty) = (Server::start().await, scratch_folder(), scratch_folder());
    let file = folder.path().join("backup");
    on_server(&server, "backup", &file).unwrap();
    let earlier = fs::read(&file).unwrap();
    connect(&server.database_url).await.batch_execute("ALTER TABLE staff RENAME TO gone").await.unwrap();
    assert_has(on_server(&server, "backup", &file).unwrap_err(), "no backup was written");
    assert_has(command(empty.path(), None, "backup", &file).unwrap_err(), "there is no database");
    assert_has(on_server(&server, "backup", folder.path()).unwrap_err(), "is not a file");
    assert_eq!((fs::read(&file).unwrap(), folder.path().read_dir().unwrap().count()), (earlier, 1));
}

#[tokio::test]
async fn mail_that_was_waiting_is_not_in_a_backup() {
    let (mut event, folder) = (Event::of("A").await, scratch_folder());
    event.server.stop(Signal::SIGTERM);
    crate::erasure::put_in_outbox(&event, "A").await;
    let file = folder.path().join("backup");
    on_server(&event.server, "backup", &file).unwrap();
    on_server(&event.server, "restore", &file).unwrap();
    assert_eq!(contents(&event.server.database_url).await["outbox"], "");
}
