use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::{adjustments, awards};
use crate::error::Result;
use crate::model::ids::{AdjustmentId, AwardId, EventId, PlayerId};
use crate::model::prizes::{Adjustment, OwnAward};

pub(super) async fn adjustments(conn: &mut Conn, event: EventId) -> Result<Vec<Adjustment>> {
    use adjustments::{event_id, id, player_id, points, reason, round};
    let own = adjustments::table.filter(event_id.eq(event)).order(id);
    let rows: Vec<(AdjustmentId, PlayerId, i32, i32, String)> =
        own.select((id, player_id, round, points, reason)).load(conn).await?;
    let adjustment = |row: (AdjustmentId, PlayerId, i32, i32, String)| Adjustment {
        id: row.0,
        player: row.1,
        round: row.2.cast_unsigned(),
        points: row.3,
        reason: row.4,
    };
    Ok(rows.into_iter().map(adjustment).collect())
}

pub async fn insert_adjustment(
    conn: &mut Conn,
    event: EventId,
    player: PlayerId,
    round: u32,
    points: i32,
    reason: &str,
) -> Result<()> {
    diesel::insert_into(adjustments::table)
        .values((
            adjustments::event_id.eq(event),
            adjustments::player_id.eq(player),
            adjustments::round.eq(round.cast_signed()),
            adjustments::points.eq(points),
            adjustments::reason.eq(reason),
        ))
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn delete_adjustment(conn: &mut Conn, event: EventId, id: AdjustmentId) -> Result<()> {
    diesel::delete(adjustments::table.find(id).filter(adjustments::event_id.eq(event))).execute(conn).await?;
    Ok(())
}

pub(super) async fn awards(conn: &mut Conn, event: EventId) -> Result<Vec<(AwardId, OwnAward)>> {
    let own = awards::table.filter(awards::event_id.eq(event)).order(awards::id);
    let rows: Vec<(AwardId, String, PlayerId)> =
        own.select((awards::id, awards::title, awards::player_id)).load(conn).await?;
    Ok(rows.into_iter().map(|(id, title, player)| (id, OwnAward { title, player })).collect())
}

pub async fn insert_award(conn: &mut Conn, event: EventId, award: &OwnAward) -> Result<()> {
    let values =
        (awards::event_id.eq(event), awards::title.eq(&award.title), awards::player_id.eq(award.player));
    diesel::insert_into(awards::table).values(values).execute(conn).await?;
    Ok(())
}

pub async fn delete_award(conn: &mut Conn, event: EventId, id: AwardId) -> Result<()> {
    diesel::delete(awards::table.find(id).filter(awards::event_id.eq(event))).execute(conn).await?;
    Ok(())
}
