use std::sync::OnceLock;

use super::{Conn, arrangements, events, players, prizes, rounds, scenarios, tables};
use crate::error::Result;
use crate::model::event::Event;
use crate::model::roster::Roster;
use crate::model::snapshot::Snapshot;

/// Loads the rest of an event, in a number of queries that does not grow with it. The caller's
/// transaction must hold the event still.
pub async fn load(conn: &mut Conn, event: Event) -> Result<Snapshot> {
    let rounds = rounds::all(conn, event.id).await?;
    Ok(Snapshot {
        pack: events::pack(conn, event.id).await?,
        roster: Roster::new(players::all(conn, event.id).await?),
        arrangements: arrangements::all(conn, event.id).await?,
        tables: tables::all(conn, event.id).await?,
        plans: scenarios::plans(conn, event.id).await?,
        adjustments: prizes::adjustments(conn, event.id).await?,
        own_awards: prizes::awards(conn, event.id).await?,
        standings: vec![OnceLock::new(); rounds.len() + 1],
        rounds,
        event,
    })
}
