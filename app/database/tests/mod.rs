//! Tests against real PostgreSQL, each with a cluster of its own.

mod migrations;
mod private;
mod server;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use diesel::dsl::sql;
use diesel::sql_types::Text;
use diesel_async::{RunQueryDsl, SimpleAsyncConnection};
use tempfile::TempDir;

use super::private::{Cluster, Layout};
use super::{Database, Location, Pool};

/// A data folder that does not exist yet. However a test ends, its server is stopped.
pub(super) struct Folder {
    root: TempDir,
    data: PathBuf,
}

impl Folder {
    pub(super) fn new() -> Self {
        Self::named("data")
    }

    fn named(name: &str) -> Self {
        // Not the user's own temporary folder, which may be closed to PostgreSQL's user.
        let root = tempfile::tempdir_in("/tmp").unwrap();
        set_mode(root.path(), 0o755);
        Self { data: root.path().join(name), root }
    }

    fn location(&self) -> Location {
        Location::Private(self.data.clone())
    }

    pub(super) async fn open(&self) -> Database {
        Database::open(self.location()).await.unwrap()
    }

    fn layout(&self) -> Layout {
        Layout::create(&self.data).unwrap()
    }

    fn cluster(&self) -> Cluster {
        Cluster::open(self.layout()).unwrap()
    }

    fn server_pid(&self) -> Option<i32> {
        fs::read_to_string(self.layout().pid_file()).ok()?.lines().next()?.parse().ok()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if self.data.join("postgres/cluster").exists()
            && let Ok(cluster) = Layout::create(&self.data).and_then(Cluster::open)
        {
            let _ = cluster.stop();
        }
    }
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

fn server(url: &str) -> Location {
    Location::Server { url: url.to_owned(), ca_file: None }
}

/// The whole message with which opening fails.
async fn refusal(location: Location) -> String {
    format!("{:#}", Database::open(location).await.err().expect("it should not have opened"))
}

async fn execute(pool: &Pool, statements: &str) {
    pool.get().await.unwrap().batch_execute(statements).await.unwrap();
}

async fn try_query(pool: &Pool, query: &str) -> anyhow::Result<String> {
    let mut connection = pool.get().await?;
    Ok(diesel::select(sql::<Text>(&format!("({query})::text"))).get_result(&mut connection).await?)
}

/// The one value that a query gives, as text.
pub(super) async fn query(pool: &Pool, query: &str) -> String {
    try_query(pool, query).await.unwrap()
}

async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let began = Instant::now();
    while !holds().await {
        assert!(began.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
