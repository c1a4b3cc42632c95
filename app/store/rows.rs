//! The one way to save an event's records: in bulk, with the columns that their row's struct has.
//!
//! Rows travel as one JSON array, keyed by column. So a statement is the same however many there are, and no
//! list of columns is written by hand.

use std::collections::HashMap;

use adjutant_domain::ids::EventId;
use diesel::sql_types::{BigInt, Text};
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::prepared::Prepared;
use crate::error::{Error, Result};

/// A row of a table within an event, with every column but `event_id`.
pub(super) trait Row: Serialize + PartialEq {
    const TABLE: &str;
    /// The columns of the table's primary key.
    const KEY: &[&str];

    /// Tells the rows of one event apart.
    fn key(&self) -> Vec<i64>;
}

/// Names a [`Row`]'s table, and the columns of that table's primary key.
macro_rules! row {
    ($row:ident in $table:ident by event_id $(, $own:ident)*) => {
        row!($row, $table, ["event_id" $(, stringify!($own))*], $($own)*);
    };
    ($row:ident in $table:ident by $($own:ident),+) => {
        row!($row, $table, [$(stringify!($own)),+], $($own)+);
    };
    ($row:ident, $table:ident, $key:expr, $($own:ident)*) => {
        impl super::rows::Row for $row {
            const TABLE: &str = stringify!($table);
            const KEY: &[&str] = &$key;

            fn key(&self) -> Vec<i64> {
                vec![$(self.$own.into()),*]
            }
        }
    };
}

pub(super) use row;

/// What makes one version of some rows into another.
pub(super) struct Diff<R> {
    gone: Vec<R>,
    /// Those that are new, or not as they were.
    changed: Vec<R>,
}

impl<R: Row> Diff<R> {
    pub fn between(before: impl IntoIterator<Item = R>, after: impl IntoIterator<Item = R>) -> Self {
        let mut earlier: HashMap<Vec<i64>, R> = before.into_iter().map(|row| (row.key(), row)).collect();
        let mut changed: Vec<R> = Vec::new();
        for row in after {
            if earlier.remove(&row.key()).as_ref() != Some(&row) {
                changed.push(row);
            }
        }
        Self { gone: earlier.into_values().collect(), changed }
    }

    pub async fn apply(self, conn: &mut Conn, event: EventId) -> Result<()> {
        delete(conn, event, &self.gone).await?;
        save(conn, event, &self.changed).await
    }
}

/// Inserts the rows, or replaces those with the same keys.
pub(super) async fn save<R: Row>(conn: &mut Conn, event: EventId, rows: &[R]) -> Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    execute(conn, saving(first)?, event, rows).await
}

async fn delete<R: Row>(conn: &mut Conn, event: EventId, rows: &[R]) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let (table, key) = (R::TABLE, own_key::<R>().join(", "));
    let statement: String = format!(
        "DELETE FROM {table} WHERE event_id = $1 \
         AND ({key}) IN (SELECT {key} FROM json_populate_recordset(NULL::{table}, $2::json))"
    );
    execute(conn, statement, event, rows).await
}

/// The statement that saves rows like `row`. It takes the event's id as `$1`, and their [`json`] as `$2`.
pub(super) fn saving<R: Row>(row: &R) -> Result<String> {
    let fields = serde_json::to_value(row).map_err(Error::internal)?;
    let columns: Vec<&str> =
        fields.as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    let replaced = columns.iter().filter(|column| !R::KEY.contains(column));
    let replacements: Vec<String> = replaced.map(|column| format!("{column} = excluded.{column}")).collect();
    let (table, key, columns, replacements) =
        (R::TABLE, R::KEY.join(", "), columns.join(", "), replacements.join(", "));
    Ok(format!(
        "INSERT INTO {table} (event_id, {columns}) OVERRIDING SYSTEM VALUE \
         SELECT $1, {columns} FROM json_populate_recordset(NULL::{table}, $2::json) \
         ON CONFLICT ({key}) DO UPDATE SET {replacements} WHERE {table}.event_id = $1"
    ))
}

pub(super) fn json<R: Row>(rows: &[R]) -> Result<String> {
    serde_json::to_string(rows).map_err(Error::internal)
}

fn own_key<R: Row>() -> Vec<&'static str> {
    R::KEY.iter().copied().filter(|column| *column != "event_id").collect()
}

async fn execute<R: Row>(conn: &mut Conn, statement: String, event: EventId, rows: &[R]) -> Result<()> {
    let query = diesel::sql_query(statement).bind::<BigInt, _>(event.0).bind::<Text, _>(json(rows)?);
    Prepared(query).execute(conn).await?;
    Ok(())
}
