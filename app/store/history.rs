use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Jsonb, Text, Timestamptz};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::{Json, column};
use super::notices::CHANNEL;
use super::prepared::Prepared;
use super::schema::history;
use crate::error::Result;
use crate::model::history::{Difference, Entry, Record};
use crate::model::ids::EventId;

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = history)]
pub(super) struct Row {
    event_id: EventId,
    revision: i64,
    made_at: DateTime<Utc>,
    actor: String,
    summary: String,
    differences: Json<Vec<Difference>>,
}

impl Row {
    pub(super) fn new(event_id: EventId, entry: Entry) -> Self {
        let Entry { revision, made_at, actor, record: Record { summary, differences } } = entry;
        Self { event_id, revision, made_at, actor, summary, differences: Json(differences) }
    }
}

pub async fn insert(conn: &mut Conn, event: EventId, entry: Entry) -> Result<()> {
    diesel::insert_into(history::table).values(Row::new(event, entry)).execute(conn).await?;
    Ok(())
}

/// Ends a change: saves its entries, brings the event's revision up to the last of them, and sends the
/// notice. One statement does all three, since every report waits for each round trip.
pub async fn conclude(conn: &mut Conn, event: EventId, entries: &[Entry], notice: &str) -> Result<()> {
    let statement = diesel::sql_query(
        "WITH saved AS (INSERT INTO history (event_id, revision, made_at, actor, summary, differences) \
                        SELECT $1, * FROM unnest($2, $3, $4, $5, $6)), \
              raised AS (UPDATE events SET revision = $2[cardinality($2)] WHERE id = $1 AND cardinality($2) > 1) \
         SELECT pg_notify($7, $8)",
    )
    .bind::<BigInt, _>(event)
    .bind::<Array<BigInt>, _>(column(entries, |entry| entry.revision))
    .bind::<Array<Timestamptz>, _>(column(entries, |entry| entry.made_at))
    .bind::<Array<Text>, _>(column(entries, |entry| &entry.actor))
    .bind::<Array<Text>, _>(column(entries, |entry| &entry.record.summary))
    .bind::<Array<Jsonb>, _>(column(entries, |entry| Json(&entry.record.differences)))
    .bind::<Text, _>(CHANNEL)
    .bind::<Text, _>(notice);
    Prepared(statement).execute(conn).await?;
    Ok(())
}

/// The latest entries from before a revision, newest first.
pub async fn page(conn: &mut Conn, event: EventId, before: i64, most: i64) -> Result<Vec<Entry>> {
    let own = history::table.filter(history::event_id.eq(event)).filter(history::revision.lt(before));
    let rows: Vec<Row> =
        own.order(history::revision.desc()).limit(most).select(Row::as_select()).load(conn).await?;
    let entry = |Row { revision, made_at, actor, summary, differences, .. }: Row| Entry {
        revision,
        made_at,
        actor,
        record: Record { summary, differences: differences.0 },
    };
    Ok(rows.into_iter().map(entry).collect())
}

/// Oldest first.
pub async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Entry>> {
    let mut entries = page(conn, event, i64::MAX, i64::MAX).await?;
    entries.reverse();
    Ok(entries)
}

pub async fn rewrite(conn: &mut Conn, event: EventId, revision: i64, record: Record) -> Result<()> {
    diesel::update(history::table.find((event, revision)))
        .set((history::summary.eq(record.summary), history::differences.eq(Json(record.differences))))
        .execute(conn)
        .await?;
    Ok(())
}

/// Deletes the entry for `revision`, if a new one is about to say exactly the same.
pub async fn forget_repeat(
    conn: &mut Conn,
    event: EventId,
    revision: i64,
    actor: &str,
    summary: &str,
) -> Result<()> {
    let entry = history::table.find((event, revision));
    diesel::delete(entry.filter(history::actor.eq(actor)).filter(history::summary.eq(summary)))
        .execute(conn)
        .await?;
    Ok(())
}
