//! The links that came with an archive.

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use crate::error::Result;
use crate::model::ids::{EventId, PlayerId};
use crate::model::whole_event::Digest;
use crate::store::Conn;
use crate::store::schema::{carried_links, players};

pub struct CarriedLink {
    pub player: PlayerId,
    pub digest: Digest,
    pub is_revoked: bool,
}

/// Whom a link signs in: `within` that event, or else in the newest that carries it.
pub async fn holder(
    conn: &mut Conn,
    digest: &Digest,
    within: Option<EventId>,
) -> Result<Option<(EventId, PlayerId)>> {
    let carriers: Vec<(EventId, PlayerId)> = carried_links::table
        .inner_join(players::table.on(players::id.eq(carried_links::player_id)))
        .filter(carried_links::digest.eq(digest.as_slice()))
        .filter(carried_links::generation.eq(players::link_generation))
        .select((carried_links::event_id, carried_links::player_id))
        .load(conn)
        .await?;
    Ok(carriers.into_iter().filter(|(event, _)| within.is_none_or(|wanted| wanted == *event)).max())
}

pub async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<CarriedLink>> {
    let is_revoked = carried_links::generation.ne(players::link_generation);
    let rows: Vec<(PlayerId, Vec<u8>, bool)> = carried_links::table
        .inner_join(players::table.on(players::id.eq(carried_links::player_id)))
        .filter(carried_links::event_id.eq(event))
        .select((carried_links::player_id, carried_links::digest, is_revoked))
        .load(conn)
        .await?;
    let link = |(player, digest, is_revoked): (PlayerId, Vec<u8>, bool)| {
        Some(CarriedLink { player, digest: digest.try_into().ok()?, is_revoked })
    };
    Ok(rows.into_iter().filter_map(link).collect())
}
