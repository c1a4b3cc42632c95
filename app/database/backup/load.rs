//! Putting a backup in the place of Adjutant's tables, in one transaction.

use std::io::{Cursor, Read};

use anyhow::{Context, ensure};
use diesel::migration::CREATE_MIGRATIONS_TABLE;
use futures_util::SinkExt;
use tokio_postgres::Client;

use super::catalogue::{self, Sequences, quoted, quoted_list};
use super::erasures_due::ErasuresDue;
use super::file::Backup;
use super::scripts::{self, Script};

const CHUNK: u64 = 64 << 10;
/// A link is signed for a player's id. If a new player got an id that was given out after the backup was
/// made, the earlier player's link would sign in as them.
const IDS_PASSED_OVER: i64 = 100_000;

/// What outlives the data that a restore replaces.
#[derive(Default)]
pub(super) struct Legacy {
    pub erasures: Vec<Vec<u8>>,
    pub sequences: Sequences,
}

/// After an error, dropping `client` undoes everything.
pub(super) async fn load(
    client: &Client,
    backup: &mut Backup,
    legacy: Legacy,
    due: &ErasuresDue,
) -> anyhow::Result<()> {
    client.batch_execute(catalogue::PLAIN_SETTINGS).await?;
    client.batch_execute("BEGIN").await?;
    clear(client).await?;
    let (had, later): (Vec<Script>, Vec<Script>) =
        scripts::all()?.into_iter().partition(|script| backup.manifest.migrations.contains(&script.version));
    migrate(client, &had).await?;
    fill(client, &scripts::made_by(&had, "table"), backup).await?;
    advance(client, &had, &backup.manifest.sequences, 0).await?;
    migrate(client, &later).await?;
    advance(client, &scripts::all()?, &legacy.sequences, IDS_PASSED_OVER).await?;

    let add = "INSERT INTO erasures (mark) SELECT unnest($1::bytea[]) ON CONFLICT DO NOTHING RETURNING mark";
    let added = client.query(add, &[&legacy.erasures]).await?;
    let unknown: Vec<Vec<u8>> = added.iter().map(|row| row.get(0)).collect();
    if !unknown.is_empty() {
        due.add(unknown).context("cannot write to the data folder")?;
    }
    Ok(client.batch_execute("COMMIT").await?)
}

/// Without `CASCADE`, so that it fails rather than take anything of someone else's.
async fn clear(client: &Client) -> anyhow::Result<()> {
    let applied = catalogue::applied(client).await?;
    for kind in scripts::KINDS {
        let names = scripts::made_by(&applied, kind);
        if !names.is_empty() {
            client.batch_execute(&format!("DROP {kind} IF EXISTS {}", quoted_list(&names))).await?;
        }
    }
    client.batch_execute(CREATE_MIGRATIONS_TABLE).await?;
    Ok(client.batch_execute("DELETE FROM __diesel_schema_migrations").await?)
}

async fn migrate(client: &Client, scripts: &[Script]) -> anyhow::Result<()> {
    for Script { version, sql } in scripts {
        client.batch_execute(sql).await.with_context(|| format!("migration {version} failed"))?;
        // The checks that its own commit would have made. While any wait, the next cannot alter their table.
        client.batch_execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED").await?;
        client.execute("INSERT INTO __diesel_schema_migrations (version) VALUES ($1)", &[version]).await?;
    }
    Ok(())
}

/// Foreign keys are set aside meanwhile and checked at the end, so the tables can come in any order.
async fn fill(client: &Client, tables: &[String], backup: &mut Backup) -> anyhow::Result<()> {
    ensure!(backup.manifest.tables.keys().eq(tables), "the backup is damaged: it has the wrong tables");
    let foreign_keys = "SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname), \
             format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) \
         FROM pg_constraint WHERE contype = 'f' \
         AND conrelid IN (SELECT quote_ident(name)::regclass FROM unnest($1::text[]) AS name) ORDER BY oid";
    let keys = client.query(foreign_keys, &[&tables]).await?;
    for key in &keys {
        client.batch_execute(key.get(0)).await?;
    }
    for table in tables {
        let name = quoted(table);
        client.batch_execute(&format!("TRUNCATE {name}; ALTER TABLE {name} DISABLE TRIGGER USER")).await?;
        copy(client, table, backup).await.with_context(|| format!("cannot load the table {table}"))?;
        client.batch_execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED").await?;
        client.batch_execute(&format!("ALTER TABLE {name} ENABLE TRIGGER USER")).await?;
    }
    for key in &keys {
        client.batch_execute(key.get(1)).await.context("the backup's tables do not agree with each other")?;
    }
    Ok(())
}

async fn copy(client: &Client, table: &str, backup: &mut Backup) -> anyhow::Result<()> {
    let columns = backup.manifest.tables.get(table).context("the backup does not have it")?;
    let statement = format!("COPY {} ({}) FROM STDIN", quoted(table), quoted_list(columns));
    let mut sink = std::pin::pin!(client.copy_in(&statement).await?);
    let mut rows = backup.rows(table)?;
    loop {
        let mut chunk: Vec<u8> = Vec::new();
        if rows.by_ref().take(CHUNK).read_to_end(&mut chunk)? == 0 {
            break;
        }
        sink.send(Cursor::new(chunk)).await?;
    }
    sink.finish().await?;
    Ok(())
}

/// Moves each sequence to `gap` past the later of where it is and where it `was`.
async fn advance(client: &Client, applied: &[Script], was: &Sequences, gap: i64) -> anyhow::Result<()> {
    for (name, last) in catalogue::sequences(client, applied).await? {
        let next = last.max(was.get(&name).copied().unwrap_or(0)).saturating_add(gap);
        if next > 0 {
            client.execute("SELECT setval(quote_ident($1)::regclass, $2)", &[&name, &next]).await?;
        }
    }
    Ok(())
}
