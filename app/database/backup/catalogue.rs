//! What a database holds of Adjutant's.

use std::collections::BTreeMap;

use anyhow::ensure;
use tokio_postgres::Client;

use super::scripts::{self, Script};
use crate::database::advice::advise;

/// The last number that each sequence gave, by the sequence's name.
pub(super) type Sequences = BTreeMap<String, i64>;

/// Values are written the same way on every server, and no limit that was meant for pages cuts the work short.
pub(super) const PLAIN_SETTINGS: &str = "SET DateStyle = ISO; SET IntervalStyle = postgres; \
     SET extra_float_digits = 3; SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0";

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub(super) fn quoted_list(names: &[String]) -> String {
    names.iter().map(|name| quoted(name)).collect::<Vec<String>>().join(", ")
}

async fn has_table(client: &Client, table: &str) -> anyhow::Result<bool> {
    Ok(client.query_one("SELECT to_regclass($1::text) IS NOT NULL", &[&table]).await?.get(0))
}

/// The migrations that the database has had. There are none if Adjutant has never used it.
pub(super) async fn applied(client: &Client) -> anyhow::Result<Vec<Script>> {
    if !has_table(client, "__diesel_schema_migrations").await? {
        return Ok(Vec::new());
    }
    let rows = client.query("SELECT version FROM __diesel_schema_migrations", &[]).await?;
    let versions: Vec<String> = rows.iter().map(|row| row.get(0)).collect();
    let mut known = scripts::all()?;
    known.retain(|script| versions.contains(&script.version));
    ensure!(
        known.len() == versions.len(),
        advise(
            "this database has been used by a newer Adjutant, whose tables this one does not know. Use that version, or restore",
            " into an empty database"
        )
    );
    Ok(known)
}

pub(super) async fn columns(client: &Client, table: &str) -> anyhow::Result<Vec<String>> {
    let stored = "SELECT attname::text FROM pg_attribute WHERE attrelid = quote_ident($1)::regclass \
                  AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum";
    Ok(client.query(stored, &[&table]).await?.iter().map(|row| row.get(0)).collect())
}

/// Those that `applied` made, alone or for a column. One that has given no number has 0.
pub(super) async fn sequences(client: &Client, applied: &[Script]) -> anyhow::Result<Sequences> {
    let names = [scripts::made_by(applied, "table"), scripts::made_by(applied, "sequence")].concat();
    let own = "WITH own AS (SELECT to_regclass(quote_ident(name)) AS oid FROM unnest($1::text[]) AS name) \
               SELECT relname::text, coalesce(pg_sequence_last_value(oid), 0) FROM pg_class \
               WHERE relkind = 'S' AND (oid IN (SELECT oid FROM own) OR oid IN ( \
                   SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass \
                   AND refclassid = 'pg_class'::regclass AND refobjid IN (SELECT oid FROM own)))";
    Ok(client.query(own, &[&names]).await?.iter().map(|row| (row.get(0), row.get(1))).collect())
}

pub(super) async fn erasures(client: &Client) -> anyhow::Result<Vec<Vec<u8>>> {
    if !has_table(client, "erasures").await? {
        return Ok(Vec::new());
    }
    Ok(client.query("SELECT mark FROM erasures", &[]).await?.iter().map(|row| row.get(0)).collect())
}
