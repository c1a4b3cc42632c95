//! How far an event's rounds have got, and how far they had when it was last archived.

use std::collections::BTreeMap;

use adjutant_domain::ids::EventId;
use diesel::prelude::*;
use diesel::result::DatabaseErrorKind::ForeignKeyViolation;
use diesel::result::Error::DatabaseError;
use diesel_async::RunQueryDsl;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::store::Conn;
use crate::store::columns::Json;
use crate::store::schema::{archive_marks, games, rounds};

/// How far a published round has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Progress {
    Published,
    /// Only postponed games are left, so the next round can be drawn.
    AllButPostponed,
    Finished,
}

/// Round 1 first. It reads no game out, so it can follow every report.
pub async fn progress(conn: &mut Conn, event: EventId) -> Result<Vec<Progress>> {
    let of_round = games::event_id.eq(rounds::event_id).and(games::round.eq(rounds::number));
    let unfinished: Vec<(i32, Option<bool>)> = rounds::table
        .left_join(games::table.on(of_round.and(games::result.is_null())))
        .filter(rounds::event_id.eq(event.0).and(rounds::published))
        .select((rounds::number, games::postponed.nullable()))
        .distinct()
        .load(conn)
        .await?;
    let mut marks: BTreeMap<i32, Progress> = BTreeMap::new();
    for (round, postponed) in unfinished {
        let progress = match postponed {
            Some(false) => Progress::Published,
            Some(true) => Progress::AllButPostponed,
            None => Progress::Finished,
        };
        marks.entry(round).and_modify(|least| *least = progress.min(*least)).or_insert(progress);
    }
    Ok(marks.into_values().collect())
}

pub async fn get(conn: &mut Conn, event: EventId) -> Result<Vec<Progress>> {
    let own = archive_marks::table.find(event.0).select(archive_marks::stages);
    Ok(own.first::<Json<Vec<Progress>>>(conn).await.optional()?.map(|marks| marks.0).unwrap_or_default())
}

pub async fn set(conn: &mut Conn, event: EventId, marks: &[Progress]) -> Result<()> {
    let column = || archive_marks::stages.eq(Json(marks.to_vec()));
    let insert =
        diesel::insert_into(archive_marks::table).values((archive_marks::event_id.eq(event.0), column()));
    match insert.on_conflict(archive_marks::event_id).do_update().set(column()).execute(conn).await {
        // The event was deleted while its archive was being written.
        Ok(_) | Err(DatabaseError(ForeignKeyViolation, _)) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
