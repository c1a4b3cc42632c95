use std::collections::BTreeMap;

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::hall_tables;
use crate::error::Result;
use crate::model::ids::EventId;
use crate::model::table::Table;

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = hall_tables)]
struct Row {
    event_id: EventId,
    number: i32,
    name: Option<String>,
    terrain: Option<String>,
    closed: bool,
}

pub async fn all(conn: &mut Conn, event: EventId) -> Result<BTreeMap<u32, Table>> {
    let own = hall_tables::table.filter(hall_tables::event_id.eq(event));
    let rows: Vec<Row> = own.select(Row::as_select()).load(conn).await?;
    let table = |Row { number, name, terrain, closed, .. }: Row| {
        (number.cast_unsigned(), Table { name, terrain, closed })
    };
    Ok(rows.into_iter().map(table).collect())
}

pub async fn save(conn: &mut Conn, event: EventId, number: u32, table: &Table) -> Result<()> {
    let number = number.cast_signed();
    diesel::delete(hall_tables::table.find((event, number))).execute(conn).await?;
    if *table != Table::default() {
        let Table { name, terrain, closed } = table.clone();
        let row = Row { event_id: event, number, name, terrain, closed };
        diesel::insert_into(hall_tables::table).values(row).execute(conn).await?;
    }
    Ok(())
}
