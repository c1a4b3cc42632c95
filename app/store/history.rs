use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::Json;
use super::schema::history;
use crate::error::Result;
use crate::model::history::{Difference, Entry, Record};
use crate::model::ids::EventId;

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = history)]
struct Row {
    event_id: EventId,
    revision: i64,
    made_at: DateTime<Utc>,
    actor: String,
    summary: String,
    differences: Json<Vec<Difference>>,
}

pub async fn insert(conn: &mut Conn, event: EventId, entry: Entry) -> Result<()> {
    let Entry { revision, made_at, actor, record: Record { summary, differences } } = entry;
    let row = Row { event_id: event, revision, made_at, actor, summary, differences: Json(differences) };
    diesel::insert_into(history::table).values(row).execute(conn).await?;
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
