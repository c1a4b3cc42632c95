//! What happens to the real program when the things under it fail.

mod crashes;
#[cfg(target_os = "linux")]
mod full_disk;
mod hosting;
mod midway;
mod outages;
mod processes;
mod rush;

use tokio_postgres::Client;

use crate::support::*;

const GAMES: usize = 60;

/// Stops every change at its last statement, with all else saved but not committed, until this is dropped.
struct Stall(Client);

impl Stall {
    async fn begin(server: &Server) -> Self {
        let database = connect(&server.database_url).await;
        database.batch_execute("BEGIN; LOCK TABLE history IN SHARE MODE").await.unwrap();
        Self(database)
    }

    async fn holds_a_change(&self) {
        let waiting = "SELECT 1 FROM pg_locks WHERE relation = 'history'::regclass AND NOT granted \
                       AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
        eventually("a change reaches the history", async || {
            !self.0.query(waiting, &[]).await.unwrap().is_empty()
        })
        .await;
    }
}

async fn full_hall(server: Server) -> Event {
    let mut event = Event::on(server, json!({}), "").await;
    for number in 0..GAMES * 2 {
        event.add(json!({"name": format!("Player {number}")})).await;
    }
    event
}

async fn is_back(server: &Server) {
    eventually("the database is back", async || server.visitor().get("/health").await.status == 200).await;
}

fn scores(a: i64, b: i64) -> Value {
    json!({"a": {"vp": a}, "b": {"vp": b}})
}
