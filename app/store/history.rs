use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::Json;
use super::notices::{CHANNEL, pg_notify};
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

/// One statement does both, since every report pays for each round trip.
pub async fn insert_and_notify(conn: &mut Conn, event: EventId, entry: Entry, notice: &str) -> Result<()> {
    let insert = diesel::insert_into(history::table).values(Row::new(event, entry));
    insert.returning(pg_notify(CHANNEL, notice)).execute(conn).await?;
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

/// Rewrites the differences of every entry whose summary contains `mention`.
pub async fn rewrite(
    conn: &mut Conn,
    event: EventId,
    mention: &str,
    rewrite: impl Fn(&mut Vec<Difference>),
) -> Result<()> {
    let own = history::table
        .filter(history::event_id.eq(event))
        .filter(history::summary.like(format!("%{mention}%")));
    let rows: Vec<(i64, Json<Vec<Difference>>)> =
        own.select((history::revision, history::differences)).load(conn).await?;
    for (revision, Json(mut differences)) in rows {
        rewrite(&mut differences);
        diesel::update(history::table.find((event, revision)))
            .set(history::differences.eq(Json(differences)))
            .execute(conn)
            .await?;
    }
    Ok(())
}
