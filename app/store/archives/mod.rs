//! Reading and writing an event whole, in a number of queries that hardly grows with it.

mod fill;
pub mod links;
pub mod marks;

use std::collections::HashMap;

use diesel::prelude::*;
use diesel_async::RunQueryDsl;
pub use fill::fill;

use super::schema::{
    adjustments, armies, arrangements, awards, carried_links, events, hall_tables, history, list_files,
    list_settings, players, round_plans, rounds,
};
use super::{Conn, lists, scenarios, snapshots};
use crate::error::Result;
use crate::model::event::Event;
use crate::model::ids::{ArmyId, EventId, PlayerId};
use crate::model::whole_event::WholeEvent;

diesel::allow_tables_to_appear_in_same_query!(armies, carried_links, players);

/// It comes with no links. The caller's transaction must hold the event still.
pub async fn load(conn: &mut Conn, event: Event) -> Result<WholeEvent> {
    let id = event.id;
    Ok(WholeEvent {
        snapshot: snapshots::load(conn, event).await?,
        set_ups: scenarios::set_ups(conn, id).await?,
        list_settings: lists::settings(conn, id).await?.0,
        lists: lists::all(conn, id).await?,
        links: HashMap::new(),
        erased_links: HashMap::new(),
        history: super::history::all(conn, id).await?,
    })
}

/// Deletes all that is in an event but its staff and the `kept` players, who wait to be [filled](fill) in.
pub async fn empty(conn: &mut Conn, event: EventId, kept: &[PlayerId]) -> Result<()> {
    macro_rules! delete_from {
        ($($table:ident),*) => {
            $(diesel::delete($table::table.filter($table::event_id.eq(event))).execute(conn).await?;)*
        };
    }
    // Games, the bench and set-ups go with their rounds, and lists and their files with their armies.
    delete_from!(rounds, armies, arrangements, adjustments, awards);
    delete_from!(hall_tables, round_plans, list_settings, history);
    let own = players::table.filter(players::event_id.eq(event));
    diesel::delete(own.filter(players::id.ne_all(kept))).execute(conn).await?;
    // An address may have passed from one player to another.
    diesel::update(own).set(players::email_key.eq(None::<String>)).execute(conn).await?;
    Ok(())
}

/// The id and slug of every event.
pub async fn addresses(conn: &mut Conn) -> Result<Vec<(EventId, String)>> {
    Ok(events::table.select((events::id, events::slug)).load(conn).await?)
}

/// From whichever of the event's lists has it.
pub async fn attachment(conn: &mut Conn, event: EventId, sha256: &str) -> Result<Vec<u8>> {
    let same = list_files::table.filter(list_files::event_id.eq(event)).filter(list_files::digest.eq(sha256));
    Ok(same.select(list_files::content).first(conn).await?)
}

pub async fn add_attachment(
    conn: &mut Conn,
    event: EventId,
    army: ArmyId,
    sha256: &str,
    content: &[u8],
) -> Result<()> {
    let owner = (list_files::event_id.eq(event), list_files::army_id.eq(army));
    let row = (owner, list_files::digest.eq(sha256), list_files::content.eq(content));
    diesel::insert_into(list_files::table).values(row).execute(conn).await?;
    Ok(())
}
