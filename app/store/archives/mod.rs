//! Reading and writing an event whole, in a number of queries that hardly grows with it.

pub mod links;
pub mod marks;

use std::collections::HashMap;

use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::whole_event::WholeEvent;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::schema::{carried_links, events, list_files, players};
use super::{Conn, history, lists, pictures, scenarios, tournaments};
use crate::error::Result;

diesel::allow_tables_to_appear_in_same_query!(carried_links, players);

/// The rest of the event, but for its links. The caller's transaction must hold the event still.
pub async fn load(conn: &mut Conn, tournament: Tournament) -> Result<WholeEvent> {
    let id: EventId = tournament.event.id;
    Ok(WholeEvent {
        tournament,
        set_ups: scenarios::set_ups(conn, id).await?,
        list_settings: lists::settings(conn, id).await?.0,
        lists: lists::all(conn, id).await?,
        links: HashMap::new(),
        erased_links: HashMap::new(),
        history: history::all(conn, id).await?,
    })
}

/// Puts `whole` in the place of `current`, whose staff stay. It must have its lasting ids, of which only the
/// players' may be the same as before. Attached files are left to the caller.
pub async fn save(conn: &mut Conn, current: &Tournament, whole: WholeEvent) -> Result<()> {
    let (event, revision) = (current.event.id, whole.tournament.event.revision);
    // The old set-ups go with their games, and the old lists with their armies.
    tournaments::save(conn, current, &whole.tournament).await?;
    links::add(conn, &whole).await?;
    let WholeEvent { tournament: _, links: _, erased_links: _, set_ups, list_settings, lists, history } =
        whole;
    scenarios::save_set_ups(conn, event, set_ups).await?;
    lists::save_settings(conn, event, list_settings, revision).await?;
    lists::save_many(conn, event, lists).await?;
    history::clear(conn, event).await?;
    history::save(conn, event, history).await
}

/// The id and slug of every event.
pub async fn addresses(conn: &mut Conn) -> Result<Vec<(EventId, String)>> {
    let rows: Vec<(i64, String)> = events::table.select((events::id, events::slug)).load(conn).await?;
    Ok(rows.into_iter().map(|(id, slug)| (EventId(id), slug)).collect())
}

/// From the event's missions, or whichever of its lists has it.
pub async fn attachment(conn: &mut Conn, event: EventId, sha256: &str) -> Result<Vec<u8>> {
    if let Some(picture) = pictures::get(conn, event, sha256).await? {
        return Ok(picture);
    }
    let same =
        list_files::table.filter(list_files::event_id.eq(event.0)).filter(list_files::digest.eq(sha256));
    Ok(same.select(list_files::content).first(conn).await?)
}
