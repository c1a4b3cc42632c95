//! Loading and saving a tournament, in a number of queries that does not grow with it.

use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::roster::Roster;

use super::{
    Conn, arrangements, events, maps, messages, pictures, players, prizes, rounds, scenarios, tables,
};
use crate::error::{Error, Result};

/// Loads the rest of an event. The caller's transaction must hold the event still.
pub async fn load(conn: &mut Conn, event: Event) -> Result<Tournament> {
    Ok(Tournament {
        pack: events::pack(conn, event.id).await?,
        roster: Roster::new(players::all(conn, event.id).await?),
        rounds: rounds::all(conn, event.id).await?,
        arrangements: arrangements::all(conn, event.id).await?,
        tables: tables::all(conn, event.id).await?,
        maps: maps::all(conn, event.id).await?,
        plans: scenarios::plans(conn, event.id).await?,
        adjustments: prizes::adjustments(conn, event.id).await?,
        own_awards: prizes::awards(conn, event.id).await?,
        messages: messages::all(conn, event.id).await?,
        ranked: Default::default(),
        event,
    })
}

/// Saves whatever makes `after` differ from `before`. Its new records must have their lasting ids.
pub async fn save(conn: &mut Conn, before: &Tournament, after: &Tournament) -> Result<()> {
    let Tournament {
        event,
        pack,
        roster,
        rounds,
        arrangements,
        tables,
        maps,
        plans,
        adjustments,
        own_awards,
        messages,
        ranked: _,
    } = after;
    // The lock has raised the revision already.
    if *event != (Event { revision: event.revision, ..before.event.clone() }) {
        events::save(conn, event).await?;
    }
    if pack.source() != before.pack.source() {
        events::set_pack(conn, event.id, pack).await?;
    }
    players::save(
        conn,
        event.id,
        &before.roster.differing_from(roster),
        &roster.differing_from(&before.roster),
    )
    .await?;
    rounds::save(conn, event.id, &before.rounds, rounds).await?;
    arrangements::save(conn, event.id, &before.arrangements, arrangements).await?;
    tables::save(conn, event.id, &before.tables, tables).await?;
    maps::save(conn, event.id, &before.maps, maps).await?;
    scenarios::save_plans(conn, event.id, &before.plans, plans).await?;
    messages::save(conn, event.id, &before.messages, messages).await?;
    pictures::delete_unused(conn, before, after).await?;
    prizes::save_adjustments(conn, event.id, &before.adjustments, adjustments).await?;
    prizes::save_awards(conn, event.id, &before.own_awards, own_awards).await
}

/// Fails unless the database now gives exactly `saved`.
pub async fn check_saved(conn: &mut Conn, saved: &Tournament) -> Result<()> {
    let event: Event = events::get(conn, saved.event.id).await?;
    if load(conn, event).await? == *saved {
        return Ok(());
    }
    Err(Error::internal(anyhow::anyhow!("the tournament that was saved does not load again as it was")))
}
