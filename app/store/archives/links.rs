//! The links that came with an archive.

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::tournament::whole_event::{Digest, WholeEvent};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use crate::error::Result;
use crate::store::Conn;
use crate::store::schema::{carried_links, players};

/// No player's link is of this generation, so one that is carried under it never works.
const NO_GENERATION: i32 = 0;
/// Keeps one statement within the number of parameters that it may have.
const ROWS_AT_ONCE: usize = 10_000;

pub struct CarriedLink {
    pub player: EntryId,
    pub digest: Digest,
    pub is_revoked: bool,
}

/// Whom a link signs in: `within` that event, or else in the newest that carries it.
pub async fn holder(
    conn: &mut Conn,
    digest: &Digest,
    within: Option<EventId>,
) -> Result<Option<(EventId, EntryId)>> {
    let carriers: Vec<(i64, i64)> = carried_links::table
        .inner_join(players::table.on(players::id.eq(carried_links::player_id)))
        .filter(carried_links::digest.eq(digest.as_slice()))
        .filter(carried_links::generation.eq(players::link_generation))
        .select((carried_links::event_id, carried_links::player_id))
        .load(conn)
        .await?;
    let carriers = carriers.into_iter().map(|(event, player)| (EventId(event), EntryId(player)));
    Ok(carriers.filter(|(event, _)| within.is_none_or(|wanted| wanted == *event)).max())
}

pub async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<CarriedLink>> {
    let is_revoked = carried_links::generation.ne(players::link_generation);
    let rows: Vec<(i64, Vec<u8>, bool)> = carried_links::table
        .inner_join(players::table.on(players::id.eq(carried_links::player_id)))
        .filter(carried_links::event_id.eq(event.0))
        .select((carried_links::player_id, carried_links::digest, is_revoked))
        .load(conn)
        .await?;
    let link = |(player, digest, is_revoked): (i64, Vec<u8>, bool)| {
        Some(CarriedLink { player: EntryId(player), digest: digest.try_into().ok()?, is_revoked })
    };
    Ok(rows.into_iter().filter_map(link).collect())
}

/// A link that the event already knows stays as it is, revoked or not.
pub(super) async fn add(conn: &mut Conn, whole: &WholeEvent) -> Result<()> {
    use carried_links::{digest, event_id, generation, player_id};
    let mut rows = Vec::new();
    for player in whole.tournament.roster.all() {
        for (links, works_in) in
            [(&whole.links, player.link_generation), (&whole.erased_links, NO_GENERATION)]
        {
            let holder = (
                event_id.eq(whole.tournament.event.id.0),
                player_id.eq(player.id.0),
                generation.eq(works_in),
            );
            rows.extend(
                links.get(&player.id).into_iter().flatten().map(|link| (holder, digest.eq(link.to_vec()))),
            );
        }
    }
    for batch in rows.chunks(ROWS_AT_ONCE) {
        diesel::insert_into(carried_links::table)
            .values(batch)
            .on_conflict_do_nothing()
            .execute(conn)
            .await?;
    }
    Ok(())
}
