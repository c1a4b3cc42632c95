use adjutant_domain::history::{Act, Actor, EventDeed, Logged, Record, Worded, WordedDifference};
use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::event::Event;
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::columns::Json;
use super::notices::CHANNEL;
use super::prepared::Prepared;
use super::rows::{self, row};
use super::schema::history;
use crate::error::{Error, Result};

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = history)]
struct HistoryRow {
    revision: i64,
    made_at: DateTime<Utc>,
    coded: Option<Json<Act>>,
    /// A row from before the history had codes has these three instead.
    actor: Option<String>,
    summary: Option<String>,
    differences: Option<Json<Vec<WordedDifference>>>,
}

row!(HistoryRow in history by event_id, revision);

impl HistoryRow {
    fn new(Logged { revision, made_at, act }: Logged) -> Self {
        Self { revision, made_at, coded: Some(Json(act)), actor: None, summary: None, differences: None }
    }

    fn read(self) -> Logged {
        let act: Act = match self.coded {
            Some(coded) => coded.0,
            None => Act::from(Worded {
                actor: self.actor.unwrap_or_default(),
                summary: self.summary.unwrap_or_default(),
                differences: self.differences.map(|json| json.0).unwrap_or_default(),
            }),
        };
        Logged { revision: self.revision, made_at: self.made_at, act }
    }
}

pub async fn save(conn: &mut Conn, event: EventId, history: Vec<Logged>) -> Result<()> {
    let rows: Vec<HistoryRow> = history.into_iter().map(HistoryRow::new).collect();
    rows::save(conn, event, &rows).await
}

/// For an event that this transaction has made, and so has no lock to log it.
pub async fn log_arrival(conn: &mut Conn, event: &Event, actor: Actor, deed: EventDeed) -> Result<()> {
    let act: Act = Act { actor, record: Record::new(deed) };
    save(conn, event.id, vec![Logged { revision: event.revision, made_at: Utc::now(), act }]).await
}

/// Ends a change: saves its history, brings the event's revision up to the last of that, and sends the
/// notice. One statement does all three, since every report waits for each round trip. Returns the revision.
pub async fn conclude(conn: &mut Conn, event: EventId, history: Vec<Logged>, notice: &str) -> Result<i64> {
    let rows: Vec<HistoryRow> = history.into_iter().map(HistoryRow::new).collect();
    let last: &HistoryRow =
        rows.last().ok_or_else(|| Error::internal(anyhow::anyhow!("a change has no record")))?;
    let statement = diesel::sql_query(format!(
        "WITH saved AS ({}), raised AS (UPDATE events SET revision = $3 WHERE id = $1 AND revision <> $3) \
         SELECT pg_notify($4, $5)",
        rows::saving(last)?
    ))
    .bind::<BigInt, _>(event.0)
    .bind::<Text, _>(rows::json(&rows)?)
    .bind::<BigInt, _>(last.revision)
    .bind::<Text, _>(CHANNEL)
    .bind::<Text, _>(notice);
    Prepared(statement).execute(conn).await?;
    Ok(last.revision)
}

/// The latest from before a revision, newest first.
pub async fn page(conn: &mut Conn, event: EventId, before: i64, most: i64) -> Result<Vec<Logged>> {
    let own = history::table.filter(history::event_id.eq(event.0)).filter(history::revision.lt(before));
    let rows: Vec<HistoryRow> =
        own.order(history::revision.desc()).limit(most).select(HistoryRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(HistoryRow::read).collect())
}

/// Oldest first.
pub async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Logged>> {
    let mut history: Vec<Logged> = page(conn, event, i64::MAX, i64::MAX).await?;
    history.reverse();
    Ok(history)
}

/// Deletes what is logged for `revision`, if it is exactly `act`.
pub async fn forget_repeat(conn: &mut Conn, event: EventId, revision: i64, act: &Act) -> Result<()> {
    let logged = history::table.find((event.0, revision));
    diesel::delete(logged.filter(history::coded.eq(Json(act)))).execute(conn).await?;
    Ok(())
}

pub(super) async fn clear(conn: &mut Conn, event: EventId) -> Result<()> {
    diesel::delete(history::table.filter(history::event_id.eq(event.0))).execute(conn).await?;
    Ok(())
}
