use adjutant_domain::ids::{ArrangementId, EntryId, EventId};
use adjutant_domain::tournament::arrangement::Arrangement;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::rows::{Diff, row};
use super::schema::arrangements;
use crate::error::Result;

type Arranged = (ArrangementId, Arrangement);

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = arrangements)]
struct ArrangementRow {
    id: i64,
    kind: String,
    round: Option<i32>,
    a: i64,
    b: Option<i64>,
    table_number: Option<i32>,
}

row!(ArrangementRow in arrangements by id);

impl ArrangementRow {
    fn new(&(id, arrangement): &Arranged) -> Self {
        let (kind, a, b, table) = match arrangement {
            Arrangement::Bye { player, .. } => ("bye", player, None, None),
            Arrangement::SitOut { player, .. } => ("sit-out", player, None, None),
            Arrangement::Game { a, b, table, .. } => ("game", a, Some(b), table),
            Arrangement::Apart { a, b } => ("apart", a, Some(b), None),
        };
        Self {
            id: id.0,
            kind: kind.to_owned(),
            round: arrangement.round().map(u32::cast_signed),
            a: a.0,
            b: b.map(|b| b.0),
            table_number: table.map(u32::cast_signed),
        }
    }

    fn read(self) -> Option<Arranged> {
        let (a, b) = (EntryId(self.a), self.b.map(EntryId));
        let (round, table) = (self.round.map(i32::cast_unsigned), self.table_number.map(i32::cast_unsigned));
        let arrangement: Arrangement = match self.kind.as_str() {
            "bye" => Arrangement::Bye { round: round?, player: a },
            "sit-out" => Arrangement::SitOut { round: round?, player: a },
            "game" => Arrangement::Game { round: round?, a, b: b?, table },
            "apart" => Arrangement::Apart { a, b: b? },
            _ => return None,
        };
        Some((ArrangementId(self.id), arrangement))
    }
}

pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Arranged>> {
    let own = arrangements::table.filter(arrangements::event_id.eq(event.0));
    let ordered = own.order((arrangements::round, arrangements::id));
    let rows: Vec<ArrangementRow> = ordered.select(ArrangementRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().filter_map(ArrangementRow::read).collect())
}

pub(super) async fn save(
    conn: &mut Conn,
    event: EventId,
    before: &[Arranged],
    after: &[Arranged],
) -> Result<()> {
    Diff::between(before.iter().map(ArrangementRow::new), after.iter().map(ArrangementRow::new))
        .apply(conn, event)
        .await
}
