//! The players who have been erased. Each is known by the digests of the links that they had.

use std::collections::{BTreeSet, HashSet};

use diesel::prelude::*;
use diesel::sql_types::{Array, Binary};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::{adjustments, army_lists, awards, carried_links, erasures, outbox, players};
use crate::error::Result;
use crate::model::ids::{AdjustmentId, ArmyId, AwardId, EventId, PlayerId};
use crate::model::player::Player;
use crate::model::whole_event::Digest;

pub async fn all(conn: &mut Conn) -> Result<HashSet<Digest>> {
    let marks: Vec<Vec<u8>> = erasures::table.select(erasures::mark).load(conn).await?;
    Ok(marks.into_iter().filter_map(|mark| mark.try_into().ok()).collect())
}

/// Returns how many are new.
pub async fn add(conn: &mut Conn, links: &HashSet<Digest>) -> Result<usize> {
    let marks: Vec<&[u8]> = links.iter().map(Digest::as_slice).collect();
    let insert = diesel::sql_query("INSERT INTO erasures (mark) SELECT unnest($1) ON CONFLICT DO NOTHING");
    Ok(insert.bind::<Array<Binary>, _>(marks).execute(conn).await?)
}

/// Attached files go with their lists.
pub async fn delete_lists_and_mail(conn: &mut Conn, event: EventId, player: &Player) -> Result<()> {
    let armies: Vec<ArmyId> = player.armies().map(|(id, _)| id).collect();
    let lists = army_lists::table.filter(army_lists::event_id.eq(event));
    diesel::delete(lists.filter(army_lists::army_id.eq_any(armies))).execute(conn).await?;
    diesel::delete(outbox::table.filter(outbox::player_id.eq(player.id))).execute(conn).await?;
    Ok(())
}

pub async fn set_reason(conn: &mut Conn, event: EventId, id: AdjustmentId, reason: &str) -> Result<()> {
    let own = adjustments::table.find(id).filter(adjustments::event_id.eq(event));
    diesel::update(own).set(adjustments::reason.eq(reason)).execute(conn).await?;
    Ok(())
}

pub async fn set_title(conn: &mut Conn, event: EventId, id: AwardId, title: &str) -> Result<()> {
    let own = awards::table.find(id).filter(awards::event_id.eq(event));
    diesel::update(own).set(awards::title.eq(title)).execute(conn).await?;
    Ok(())
}

/// In every event, with the generation of their link.
pub async fn every_player(conn: &mut Conn) -> Result<Vec<(EventId, PlayerId, i32)>> {
    Ok(players::table.select((players::event_id, players::id, players::link_generation)).load(conn).await?)
}

/// The players, in any event, who came from an archive with one of these links.
pub async fn carriers(conn: &mut Conn, links: &[Vec<u8>]) -> Result<BTreeSet<(EventId, PlayerId)>> {
    let carried = carried_links::table.filter(carried_links::digest.eq_any(links));
    let found: Vec<(EventId, PlayerId)> =
        carried.select((carried_links::event_id, carried_links::player_id)).load(conn).await?;
    Ok(found.into_iter().collect())
}
