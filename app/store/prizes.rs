use adjutant_domain::ids::{AdjustmentId, AwardId, EntryId, EventId};
use adjutant_domain::tournament::prizes::{Adjustment, OwnAward};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::rows::{Diff, row};
use super::schema::{adjustments, awards};
use crate::error::Result;

type Adjusted = (AdjustmentId, Adjustment);
type Awarded = (AwardId, OwnAward);

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = adjustments)]
struct AdjustmentRow {
    id: i64,
    player_id: i64,
    stage: i32,
    round: i32,
    points: i32,
    reason: String,
}

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = awards)]
struct AwardRow {
    id: i64,
    player_id: i64,
    title: String,
}

row!(AdjustmentRow in adjustments by id);
row!(AwardRow in awards by id);

impl AdjustmentRow {
    fn new((id, adjustment): &Adjusted) -> Self {
        let Adjustment { player, stage, round, points, reason } = adjustment.clone();
        Self {
            id: id.0,
            player_id: player.0,
            stage: stage.cast_signed(),
            round: round.cast_signed(),
            points,
            reason,
        }
    }

    fn read(self) -> Adjusted {
        let Self { id, player_id, stage, round, points, reason } = self;
        (
            AdjustmentId(id),
            Adjustment {
                player: EntryId(player_id),
                stage: stage.cast_unsigned(),
                round: round.cast_unsigned(),
                points,
                reason,
            },
        )
    }
}

impl AwardRow {
    fn new((id, OwnAward { title, player }): &Awarded) -> Self {
        Self { id: id.0, player_id: player.0, title: title.clone() }
    }

    fn read(self) -> Awarded {
        (AwardId(self.id), OwnAward { title: self.title, player: EntryId(self.player_id) })
    }
}

pub(super) async fn adjustments(conn: &mut Conn, event: EventId) -> Result<Vec<Adjusted>> {
    let own = adjustments::table.filter(adjustments::event_id.eq(event.0)).order(adjustments::id);
    let rows: Vec<AdjustmentRow> = own.select(AdjustmentRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(AdjustmentRow::read).collect())
}

pub(super) async fn awards(conn: &mut Conn, event: EventId) -> Result<Vec<Awarded>> {
    let own = awards::table.filter(awards::event_id.eq(event.0)).order(awards::id);
    let rows: Vec<AwardRow> = own.select(AwardRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(AwardRow::read).collect())
}

pub(super) async fn save_adjustments(
    conn: &mut Conn,
    event: EventId,
    before: &[Adjusted],
    after: &[Adjusted],
) -> Result<()> {
    Diff::between(before.iter().map(AdjustmentRow::new), after.iter().map(AdjustmentRow::new))
        .apply(conn, event)
        .await
}

pub(super) async fn save_awards(
    conn: &mut Conn,
    event: EventId,
    before: &[Awarded],
    after: &[Awarded],
) -> Result<()> {
    Diff::between(before.iter().map(AwardRow::new), after.iter().map(AwardRow::new)).apply(conn, event).await
}
