//! A backup's file: a zip of a manifest, and of each table's rows as `COPY` gives them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use tokio_postgres::Client;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::catalogue::{self, Sequences, quoted, quoted_list};
use super::scripts;
use crate::database::advice::advise;
use crate::database::migrate;
use crate::disk::Unfinished;

const FORMAT: &str = "adjutant-backup-1";
const MANIFEST: &str = "manifest.json";
const LARGEST_MANIFEST: u64 = 1 << 20;
/// Mail that was waiting has since been sent or gone out of date, so a restore must not send it.
const LEFT_EMPTY: &str = "outbox";
const DAMAGED: &str = "that is not an Adjutant backup, or it is damaged or cut short. Nothing was restored. \
     Copy it again, or choose another";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: String,
    /// The version that wrote it.
    adjutant: String,
    pub migrations: Vec<String>,
    /// Each table's columns.
    pub tables: BTreeMap<String, Vec<String>>,
    pub sequences: Sequences,
}

/// A backup that is whole, and of a schema that this version knows.
pub struct Backup {
    zip: ZipArchive<File>,
    pub(super) manifest: Manifest,
}

impl Backup {
    pub fn open(file: File) -> anyhow::Result<Self> {
        let backup = Self::read_through(file).map_err(|cause| {
            tracing::debug!("the backup cannot be read: {cause:#}");
            advise(DAMAGED, ". For one event's archive, use `adjutant archive restore`")
        })?;
        let Manifest { format, adjutant, migrations, .. } = &backup.manifest;
        let known: Vec<String> = scripts::all()?.into_iter().map(|script| script.version).collect();
        ensure!(
            format == FORMAT && migrations.iter().all(|version| known.contains(version)),
            "that backup comes from a newer Adjutant (version {adjutant}). Nothing was restored. \
             Upgrade Adjutant here, and restore it again"
        );
        Ok(backup)
    }

    /// Reading an entry to its end tests its checksum.
    fn read_through(file: File) -> anyhow::Result<Self> {
        let mut zip = ZipArchive::new(file)?;
        let manifest: Manifest = serde_json::from_reader(zip.by_name(MANIFEST)?.take(LARGEST_MANIFEST))?;
        for table in manifest.tables.keys() {
            io::copy(&mut zip.by_name(&entry(table))?, &mut io::sink())?;
        }
        Ok(Self { zip, manifest })
    }

    pub(super) fn rows(&mut self, table: &str) -> anyhow::Result<impl Read + '_> {
        Ok(self.zip.by_name(&entry(table))?)
    }
}

fn entry(table: &str) -> String {
    format!("tables/{table}.tsv")
}

/// Writes a file that only this user can read. Until it is whole, an earlier file at `path` stays as it is.
pub(super) async fn write(client: &Client, path: &Path) -> anyhow::Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    ensure!(
        !path.exists() || path.is_file(),
        "{} is not a file. Give the backup a file's name",
        path.display()
    );
    let mut unfinished: Unfinished = Unfinished::begin(path).with_context(cannot_write)?;
    let written: anyhow::Result<()> = dump(client, unfinished.file.as_file_mut()).await;
    written.with_context(|| format!("no backup was written to {}", path.display()))?;
    unfinished.finish().with_context(cannot_write)
}

async fn dump(client: &Client, file: &mut File) -> anyhow::Result<()> {
    client.batch_execute(catalogue::PLAIN_SETTINGS).await?;
    // A table that a migration rewrote would look empty from an earlier snapshot.
    client.execute("SELECT pg_advisory_lock_shared($1)", &[&migrate::LOCK]).await?;
    client.batch_execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
    let applied = catalogue::applied(client).await?;
    ensure!(!applied.is_empty(), "Adjutant has never used this database. Check its URL");

    let options = SimpleFileOptions::default().large_file(true).unix_permissions(0o600);
    let mut zip = ZipWriter::new(BufWriter::new(file));
    let mut tables: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for table in scripts::made_by(&applied, "table") {
        let columns = catalogue::columns(client, &table).await?;
        zip.start_file(entry(&table), options)?;
        if table != LEFT_EMPTY {
            let copy = format!("COPY {} ({}) TO STDOUT", quoted(&table), quoted_list(&columns));
            let mut rows = std::pin::pin!(client.copy_out(&copy).await?);
            while let Some(row) = rows.try_next().await? {
                zip.write_all(&row)?;
            }
        }
        tables.insert(table, columns);
    }
    let manifest = Manifest {
        format: FORMAT.to_owned(),
        adjutant: env!("CARGO_PKG_VERSION").to_owned(),
        sequences: catalogue::sequences(client, &applied).await?,
        migrations: applied.into_iter().map(|script| script.version).collect(),
        tables,
    };
    client.batch_execute("COMMIT").await?;
    zip.start_file(MANIFEST, options)?;
    zip.write_all(&serde_json::to_vec_pretty(&manifest)?)?;
    Ok(zip.finish()?.flush()?)
}
