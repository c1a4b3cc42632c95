//! Reading and writing an event whole, in a number of queries that hardly grows with it.

mod fill;
pub mod links;
pub mod marks;

use std::collections::{BTreeMap, HashMap};

use diesel::prelude::*;
use diesel_async::RunQueryDsl;
pub use fill::fill;

use super::schema::{
    adjustments, armies, arrangements, awards, carried_links, hall_tables, history, list_files,
    list_settings, players, round_plans, rounds,
};
use super::{Conn, lists, scenarios, snapshots};
use crate::error::Result;
use crate::model::event::Event;
use crate::model::ids::{ArmyId, EventId, PlayerId};
use crate::model::whole_event::WholeEvent;

diesel::allow_tables_to_appear_in_same_query!(armies, carried_links, players);

/// Its links are only those that the event carries. The caller's transaction must hold the event still.
pub async fn load(conn: &mut Conn, event: Event) -> Result<WholeEvent> {
    let id = event.id;
    let mut history = super::history::page(conn, id, i64::MAX, i64::MAX).await?;
    history.reverse();
    Ok(WholeEvent {
        snapshot: snapshots::load(conn, event).await?,
        set_ups: scenarios::set_ups(conn, id).await?,
        list_settings: lists::settings(conn, id).await?.0,
        lists: lists::all(conn, id).await?,
        attachments: attachments(conn, id).await?,
        links: links::working(conn, id).await?,
        history,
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

async fn attachments(conn: &mut Conn, event: EventId) -> Result<HashMap<ArmyId, BTreeMap<String, Vec<u8>>>> {
    let own = list_files::table.filter(list_files::event_id.eq(event));
    let rows: Vec<(ArmyId, String, Vec<u8>)> =
        own.select((list_files::army_id, list_files::digest, list_files::content)).load(conn).await?;
    let mut files: HashMap<ArmyId, BTreeMap<String, Vec<u8>>> = HashMap::new();
    for (army, digest, content) in rows {
        files.entry(army).or_default().insert(digest, content);
    }
    Ok(files)
}
