use std::sync::Arc;

use adjutant_domain::ids::EventId;
use adjutant_domain::terrain::TableMap;
use adjutant_domain::tournament::maps::{HallMap, Maps};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::columns::Json;
use super::rows::{Diff, row};
use super::schema::table_maps;
use crate::error::Result;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = table_maps)]
struct MapRow {
    number: i32,
    map: Json<Arc<TableMap>>,
    kept: bool,
    earlier: Option<Json<Arc<TableMap>>>,
    version: i64,
}

row!(MapRow in table_maps by event_id, number);

impl MapRow {
    fn new((number, laid): (&u32, &HallMap)) -> Self {
        let HallMap { map, kept, earlier, version } = laid.clone();
        Self { number: number.cast_signed(), map: Json(map), kept, earlier: earlier.map(Json), version }
    }

    fn read(self) -> (u32, HallMap) {
        let Self { number, map: Json(map), kept, earlier, version } = self;
        (
            number.cast_unsigned(),
            HallMap { map, kept, earlier: earlier.map(|Json(earlier)| earlier), version },
        )
    }
}

pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Maps> {
    let own = table_maps::table.filter(table_maps::event_id.eq(event.0));
    let rows: Vec<MapRow> = own.select(MapRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(MapRow::read).collect())
}

pub(super) async fn save(conn: &mut Conn, event: EventId, before: &Maps, after: &Maps) -> Result<()> {
    Diff::between(before.iter().map(MapRow::new), after.iter().map(MapRow::new)).apply(conn, event).await
}
