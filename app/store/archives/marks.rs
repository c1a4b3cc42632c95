//! How far an event's rounds have got, and how far they had when it was last archived.

use std::collections::BTreeMap;

use diesel::prelude::*;
use diesel::result::DatabaseErrorKind::ForeignKeyViolation;
use diesel::result::Error::DatabaseError;
use diesel_async::RunQueryDsl;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::model::ids::EventId;
use crate::store::Conn;
use crate::store::columns::Json;
use crate::store::schema::{archive_marks, games, rounds};

/// How far a published round has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Published,
    /// Only postponed games are left, so the next round can be drawn.
    AllButPostponed,
    Finished,
}

/// Round 1 first. It reads no game out, so it can follow every report.
pub async fn stages(conn: &mut Conn, event: EventId) -> Result<Vec<Stage>> {
    let of_round = games::event_id.eq(rounds::event_id).and(games::round.eq(rounds::number));
    let unfinished: Vec<(i32, Option<bool>)> = rounds::table
        .left_join(games::table.on(of_round.and(games::result.is_null())))
        .filter(rounds::event_id.eq(event).and(rounds::published))
        .select((rounds::number, games::postponed.nullable()))
        .distinct()
        .load(conn)
        .await?;
    let mut stages: BTreeMap<i32, Stage> = BTreeMap::new();
    for (round, postponed) in unfinished {
        let stage = match postponed {
            Some(false) => Stage::Published,
            Some(true) => Stage::AllButPostponed,
            None => Stage::Finished,
        };
        stages.entry(round).and_modify(|least| *least = stage.min(*least)).or_insert(stage);
    }
    Ok(stages.into_values().collect())
}

pub async fn get(conn: &mut Conn, event: EventId) -> Result<Vec<Stage>> {
    let own = archive_marks::table.find(event).select(archive_marks::stages);
    Ok(own.first::<Json<Vec<Stage>>>(conn).await.optional()?.map(|stages| stages.0).unwrap_or_default())
}

pub async fn set(conn: &mut Conn, event: EventId, stages: &[Stage]) -> Result<()> {
    let column = || archive_marks::stages.eq(Json(stages.to_vec()));
    let insert =
        diesel::insert_into(archive_marks::table).values((archive_marks::event_id.eq(event), column()));
    match insert.on_conflict(archive_marks::event_id).do_update().set(column()).execute(conn).await {
        // The event was deleted while its archive was being written.
        Ok(_) | Err(DatabaseError(ForeignKeyViolation, _)) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
