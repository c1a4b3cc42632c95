use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::arrangements;
use crate::error::Result;
use crate::model::arrangement::Arrangement;
use crate::model::ids::{ArrangementId, EventId, PlayerId};

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = arrangements)]
pub(super) struct Row {
    kind: String,
    round: Option<i32>,
    pub a: PlayerId,
    pub b: Option<PlayerId>,
    table_number: Option<i32>,
}

impl Row {
    pub(super) fn new(arrangement: Arrangement) -> Self {
        let (kind, a, b, table) = match arrangement {
            Arrangement::Bye { player, .. } => ("bye", player, None, None),
            Arrangement::SitOut { player, .. } => ("sit-out", player, None, None),
            Arrangement::Game { a, b, table, .. } => ("game", a, Some(b), table),
            Arrangement::Apart { a, b } => ("apart", a, Some(b), None),
        };
        let round = arrangement.round().map(u32::cast_signed);
        Self { kind: kind.to_owned(), round, a, b, table_number: table.map(u32::cast_signed) }
    }

    fn read(self) -> Option<Arrangement> {
        let Self { a, b, .. } = self;
        let (round, table) = (self.round.map(i32::cast_unsigned), self.table_number.map(i32::cast_unsigned));
        match self.kind.as_str() {
            "bye" => Some(Arrangement::Bye { round: round?, player: a }),
            "sit-out" => Some(Arrangement::SitOut { round: round?, player: a }),
            "game" => Some(Arrangement::Game { round: round?, a, b: b?, table }),
            "apart" => Some(Arrangement::Apart { a, b: b? }),
            _ => None,
        }
    }
}

pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<(ArrangementId, Arrangement)>> {
    let own = arrangements::table.filter(arrangements::event_id.eq(event));
    let ordered = own.order((arrangements::round, arrangements::id));
    let rows: Vec<(ArrangementId, Row)> =
        ordered.select((arrangements::id, Row::as_select())).load(conn).await?;
    Ok(rows.into_iter().filter_map(|(id, row)| Some((id, row.read()?))).collect())
}

pub async fn insert(conn: &mut Conn, event: EventId, arrangement: Arrangement) -> Result<ArrangementId> {
    let values = (arrangements::event_id.eq(event), Row::new(arrangement));
    Ok(diesel::insert_into(arrangements::table)
        .values(values)
        .returning(arrangements::id)
        .get_result(conn)
        .await?)
}

/// What was deleted, if it was there.
pub async fn delete(conn: &mut Conn, event: EventId, id: ArrangementId) -> Result<Option<Arrangement>> {
    let delete = diesel::delete(arrangements::table.find(id).filter(arrangements::event_id.eq(event)));
    Ok(delete.returning(Row::as_returning()).get_result(conn).await.optional()?.and_then(Row::read))
}
