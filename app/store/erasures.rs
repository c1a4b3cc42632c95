//! The players who have been erased. Each is known by the digests of the links that they had.

use std::collections::{BTreeSet, HashSet};

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::whole_event::Digest;
use diesel::prelude::*;
use diesel::sql_types::{Array, Binary};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::{army_lists, carried_links, erasures, outbox, players};
use crate::error::Result;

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
pub async fn delete_lists_and_mail(conn: &mut Conn, event: EventId, player: &Entry) -> Result<()> {
    let armies: Vec<i64> = player.armies().map(|(id, _)| id.0).collect();
    let lists = army_lists::table.filter(army_lists::event_id.eq(event.0));
    diesel::delete(lists.filter(army_lists::army_id.eq_any(armies))).execute(conn).await?;
    diesel::delete(outbox::table.filter(outbox::player_id.eq(player.id.0))).execute(conn).await?;
    Ok(())
}

/// In every event, with the generation of their link.
pub async fn every_player(conn: &mut Conn) -> Result<Vec<(EventId, EntryId, i32)>> {
    let rows: Vec<(i64, i64, i32)> =
        players::table.select((players::event_id, players::id, players::link_generation)).load(conn).await?;
    Ok(rows
        .into_iter()
        .map(|(event, player, generation)| (EventId(event), EntryId(player), generation))
        .collect())
}

/// The players, in any event, who came from an archive with one of these links.
pub async fn carriers(conn: &mut Conn, links: &[Vec<u8>]) -> Result<BTreeSet<(EventId, EntryId)>> {
    let carried = carried_links::table.filter(carried_links::digest.eq_any(links));
    let found: Vec<(i64, i64)> =
        carried.select((carried_links::event_id, carried_links::player_id)).load(conn).await?;
    Ok(found.into_iter().map(|(event, player)| (EventId(event), EntryId(player))).collect())
}
