//! All of an event's lists at a glance.

use std::collections::{HashMap, HashSet};

use adjutant_domain::ids::{ArmyId, EntryId};
use adjutant_domain::lists::Status;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::lists::States;
use serde::Serialize;

use super::proofs::owns;
use crate::actions::access::{Participant, Staff, Visit};
use crate::error::Result;
use crate::store;
use crate::store::lists::Pending;

/// One army, and how far its list has got.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
#[schemars(rename = "ListEntry")]
pub struct ListedArmy {
    pub army: ArmyId,
    pub player: EntryId,
    /// Such as "German". May be empty.
    pub name: String,
    pub status: Status,
}

/// One of a player's own lists, with what they may still have to do about it.
pub struct OwnList {
    pub listed: ListedArmy,
    /// Whether it has been edited since it was last submitted.
    pub has_unsubmitted_changes: bool,
    pub is_reopened: bool,
}

/// Each army's status, for the desk.
pub async fn states<D>(staff: &Staff<D>) -> Result<States> {
    load_states(staff).await
}

/// A player's own armies. Empty if the event uses no lists and they have begun none.
pub async fn own(participant: &Participant) -> Result<Vec<OwnList>> {
    let (states, mut own) = load_own(participant).await?;
    if !states.in_use && own.iter().all(|list| list.listed.status == Status::Missing) {
        own.clear();
    }
    Ok(own)
}

/// A player's own armies, whether or not the event uses lists.
pub async fn all_own(participant: &Participant) -> Result<Vec<OwnList>> {
    Ok(load_own(participant).await?.1)
}

/// The armies whose status the caller may know, by their players' names.
pub async fn index(visit: &Visit) -> Result<(States, Vec<ListedArmy>)> {
    let (tournament, states) = (visit.tournament().await?, load_states(visit).await?);
    let is_known = |listed: &ListedArmy| {
        let is_revealed = states.revealed && listed.status.is_handed_in();
        is_revealed || visit.is_staff() || owns(visit, listed.player)
    };
    let all = tournament
        .roster
        .players_by_name()
        .into_iter()
        .flat_map(|player| listed_armies(&tournament, &states, player));
    let known: Vec<ListedArmy> = all.filter(is_known).collect();
    Ok((states, known))
}

/// Those of `armies` whose lists everyone can read. With `None`, those of the whole event.
pub async fn revealed(visit: &Visit, armies: Option<&[ArmyId]>) -> Result<HashSet<ArmyId>> {
    let (conn, event) = (&mut *visit.app.pool.get().await?, visit.event().id);
    if !store::lists::settings(conn, event).await?.0.revealed {
        return Ok(HashSet::new());
    }
    let statuses: HashMap<ArmyId, Status> = match armies {
        Some(armies) => store::lists::some_statuses(conn, event, armies).await?,
        None => store::lists::statuses(conn, event).await?,
    };
    Ok(statuses.into_iter().filter(|(_, status)| status.is_handed_in()).map(|(army, _)| army).collect())
}

/// Every phone asks at once, so it does not read the other armies.
async fn load_own(participant: &Participant) -> Result<(States, Vec<OwnList>)> {
    let (tournament, event) = (participant.tournament().await?, participant.event());
    let player = tournament.roster.find(participant.id())?;
    let mut armies: Vec<ArmyId> = player.armies().map(|(army, _)| army).collect();
    let conn = &mut *participant.app.pool.get().await?;
    let (settings, _) = store::lists::settings(conn, event.id).await?;
    let states = States::new(event, &settings, store::lists::some_statuses(conn, event.id, &armies).await?);
    // A list that was never begun can be reopened too, but only a deadline gives that a meaning.
    armies.retain(|army| states.of(*army) != Status::Missing || event.settings.lists_due_at.is_some());
    let pending = if armies.is_empty() {
        HashMap::new()
    } else {
        store::lists::pending(conn, event.id, &armies).await?
    };

    let mut own: Vec<OwnList> = Vec::new();
    for listed in listed_armies(&tournament, &states, player) {
        let Pending { has_draft, is_reopened } = pending.get(&listed.army).copied().unwrap_or_default();
        let has_unsubmitted_changes = has_draft && listed.status != Status::Draft;
        own.push(OwnList { listed, has_unsubmitted_changes, is_reopened });
    }
    Ok((states, own))
}

async fn load_states(visit: &Visit) -> Result<States> {
    let (conn, event) = (&mut *visit.app.pool.get().await?, visit.event());
    let (settings, _) = store::lists::settings(conn, event.id).await?;
    Ok(States::new(event, &settings, store::lists::statuses(conn, event.id).await?))
}

pub(super) fn listed_armies(
    tournament: &Tournament,
    states: &States,
    player: &Entry,
) -> impl Iterator<Item = ListedArmy> {
    player.armies().filter(|_| player.plays()).map(|(army, entered)| ListedArmy {
        army,
        player: player.id,
        name: entered.name(&tournament.pack),
        status: states.of(army),
    })
}
