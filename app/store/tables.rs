use std::collections::BTreeMap;

use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::table::Table;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::rows::{Diff, row};
use super::schema::hall_tables;
use crate::error::Result;

type Tables = BTreeMap<u32, Table>;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = hall_tables)]
struct TableRow {
    number: i32,
    name: Option<String>,
    terrain: Option<String>,
    closed: bool,
}

row!(TableRow in hall_tables by event_id, number);

impl TableRow {
    fn new((number, table): (&u32, &Table)) -> Self {
        let Table { name, terrain, closed } = table.clone();
        Self { number: number.cast_signed(), name, terrain, closed }
    }

    fn read(self) -> (u32, Table) {
        let Self { number, name, terrain, closed } = self;
        (number.cast_unsigned(), Table { name, terrain, closed })
    }
}

pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Tables> {
    let own = hall_tables::table.filter(hall_tables::event_id.eq(event.0));
    let rows: Vec<TableRow> = own.select(TableRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(TableRow::read).collect())
}

pub(super) async fn save(conn: &mut Conn, event: EventId, before: &Tables, after: &Tables) -> Result<()> {
    Diff::between(before.iter().map(TableRow::new), after.iter().map(TableRow::new)).apply(conn, event).await
}
