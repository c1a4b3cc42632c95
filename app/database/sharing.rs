//! Who else is at the database: other Adjutants, a restore, or a pooler that shares connections out.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use diesel::dsl::sql;
use diesel::sql_types::Bool;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use tokio_postgres::{Client, SimpleQueryMessage};

use super::address::Address;

/// The advisory lock that every connection shares, and that a restore takes for itself.
const IN_USE: i64 = i64::from_be_bytes(*b"adj-uses");
const RESTORING: &str = "a backup is being restored to this database. Try again when that has finished";
pub(super) const STILL_IN_USE: &str = "Adjutant is using this database, so nothing was restored. \
     Stop every Adjutant that serves from it, and restore again";

pub(super) async fn join(connection: &mut AsyncPgConnection) -> anyhow::Result<()> {
    let lock = sql::<Bool>(&format!("pg_try_advisory_lock_shared({IN_USE})"));
    let is_free: bool = diesel::select(lock).get_result(connection).await?;
    ensure!(is_free, RESTORING);
    Ok(())
}

pub(super) async fn join_plainly(client: &Client) -> anyhow::Result<()> {
    let is_free: bool = client.query_one("SELECT pg_try_advisory_lock_shared($1)", &[&IN_USE]).await?.get(0);
    ensure!(is_free, RESTORING);
    Ok(())
}

/// Keeps every other Adjutant out until `client` is dropped. One that ran on would show what it remembers.
pub(super) async fn shut_others_out(client: &Client) -> anyhow::Result<()> {
    // The connections of one that has just stopped take a moment to close.
    for _ in 0..10 {
        if client.query_one("SELECT pg_try_advisory_lock($1)", &[&IN_USE]).await?.get(0) {
            return Ok(());
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    bail!(STILL_IN_USE)
}

/// Such a pooler either gives two connections the same session, or gives one connection two.
pub(super) async fn refuse_transaction_pooler(address: &Address) -> anyhow::Result<()> {
    let (one, other) = (address.connect_plainly().await?, address.connect_plainly().await?);
    let first = session(&one).await?;
    ensure!(
        session(&one).await? == first && session(&other).await? != first,
        "{address} is behind a pooler in transaction mode, such as PgBouncer, where saving would fail and \
         live pages would not update. Give Adjutant the server's own address, or set pool_mode = session"
    );
    Ok(())
}

/// Prepares no statement, since such a pooler would lose it.
async fn session(client: &Client) -> anyhow::Result<String> {
    for message in client.simple_query("SELECT pg_backend_pid()").await? {
        if let SimpleQueryMessage::Row(row) = message {
            return row.get(0).map(str::to_owned).context("the database gave no process id");
        }
    }
    bail!("the database gave no process id")
}
