//! Databases that will not do, and a terminal that closes.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use nix::sys::signal::Signal;
use tempfile::TempDir;

use super::{is_back, scores};
use crate::support::*;

struct Pooler {
    url: String,
    process: Child,
    _folder: TempDir,
}

impl Pooler {
    async fn before(database_url: &str, mode: &str) -> Self {
        let (config, folder) = (database_url.parse::<tokio_postgres::Config>().unwrap(), scratch_folder());
        let tokio_postgres::config::Host::Unix(socket) = &config.get_hosts()[0] else { unreachable!() };
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let (file, name) = (folder.path().join("pgbouncer.ini"), config.get_dbname().unwrap());
        let settings = format!(
            "[databases]\n{name} = host={} user=adjutant\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\n",
            socket.display()
        );
        fs::write(&file, settings).unwrap();
        let mut command = Command::new("pgbouncer");
        command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        if nix::unistd::geteuid().is_root() {
            use std::os::unix::fs::MetadataExt;
            use std::os::unix::process::CommandExt;
            command.uid(socket.metadata().unwrap().uid());
        }
        let process =
            command.arg(&file).stderr(Stdio::null()).spawn().expect("no pgbouncer: run scripts/test");
        let pooler =
            Self { url: format!("postgresql://adjutant@127.0.0.1:{port}/{name}"), process, _folder: folder };
        eventually("PgBouncer listens", async || TcpStream::connect(("127.0.0.1", port)).is_ok()).await;
        pooler
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[tokio::test]
async fn pgbouncer_is_refused_in_transaction_mode_and_works_in_session_mode() {
    let database = new_database().await;
    let pooler = Pooler::before(&database, "transaction").await;
    let refusal = run(adjutant().args(["database-url", "--database-url", &pooler.url]), "").unwrap_err();
    assert_has(refusal, "behind a pooler in transaction mode");

    let pooler = Pooler::before(&database, "session").await;
    let mut server = Server::on(&pooler.url, &[]);
    server.token = server.add_organiser(ORGANISER);
    let event = Event::on(server, json!({}), "AB").await;
    event.play(1, "AB").await;
    assert_eq!(event.totals().await, "A8 B2");
}

#[tokio::test]
async fn a_read_only_database_is_named_and_can_still_be_read() {
    let as_admin = new_database().await;
    let (admin, name) = (connect(&as_admin).await, as_admin.rsplit('/').next().unwrap());
    admin.batch_execute("CREATE ROLE scribe LOGIN; GRANT CREATE ON SCHEMA public TO scribe").await.unwrap();
    let mut server = Server::on(&as_admin.replacen("adjutant@", "scribe@", 1), &[]);
    server.token = server.add_organiser(ORGANISER);
    let event = Event::on(server, json!({}), "AB").await;
    event.pair(1, "AB").await;
    let (reports, visitor) = (format!("{}/reports", event.game_path(1, "A").await), event.server.visitor());

    let by_setting = |on| format!("ALTER DATABASE {name} SET default_transaction_read_only = {on}");
    let rights = "INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public";
    let by_rights = (format!("REVOKE {rights} FROM scribe"), format!("GRANT {rights} TO scribe"));
    for (forbid, allow) in [(by_setting("on"), by_setting("off")), by_rights] {
        admin.batch_execute(&forbid).await.unwrap();
        let reconnect = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'scribe'";
        admin.batch_execute(reconnect).await.unwrap();
        eventually("it notices", async || visitor.get("/health").await.html.contains("read-only")).await;
        assert_eq!(visitor.get("/health").await.status, 503);
        event.post(&reports, scores(7, 2)).await.refused(503, "read-only");
        event.as_player("A").post(&reports, scores(7, 2)).await.refused(503, "read-only");
        let new = json!({"slug": "new", "name": "New", "ruleset": "spearhead"});
        event.server.api().post("/events", new).await.refused(503, "read-only");
        let sign_in = visitor.get("/sign-in").await;
        let refused = sign_in.submit("Sign in", &[("email", ORGANISER), ("password", PASSWORD)]).await;
        assert_eq!(refused.says("read-only").status, 503);
        event.get("/archive").await.ok();

        admin.batch_execute(&allow).await.unwrap();
        is_back(&event.server).await;
        event.post("/announcements", json!({"text": allow})).await.ok();
    }
}

#[tokio::test]
async fn closing_the_terminal_stops_the_built_in_database() {
    let mut server = Server::with_own_database();
    let pid_file = server.folder.path().join("postgres/cluster/postmaster.pid");
    assert!(pid_file.exists());
    assert!(server.stop(Signal::SIGHUP).success());
    assert!(!pid_file.exists());
}
