//! All of an event's lists at a glance.

use adjutant_domain::lists::{Status, Version};
use chrono::{DateTime, Utc};
use serde::Serialize;

use super::proofs::{owns, sees_all};
use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::off_thread;
use crate::error::Result;
use crate::model::ids::{ArmyId, PlayerId};
use crate::model::lists::{States, Terms};
use crate::model::player::Player;
use crate::model::snapshot::Snapshot;
use crate::store;

/// One army, and how far its list has got.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
#[schemars(rename = "ListEntry")]
pub struct Entry {
    pub army: ArmyId,
    pub player: PlayerId,
    /// Such as "German". May be empty.
    pub name: String,
    pub status: Status,
}

pub struct Queue {
    /// False for staff who play, who then learn only each list's status.
    pub can_read: bool,
    /// Those of players who have not dropped, the longest wait first and then by name.
    pub lists: Vec<Queued>,
}

pub struct Queued {
    pub entry: Entry,
    pub submitted_at: Option<DateTime<Utc>>,
    /// In the latest submission, and not waived.
    pub errors: usize,
}

/// Each army's status, for the desk.
pub async fn states<D>(staff: &Staff<D>) -> Result<States> {
    load_states(staff).await
}

/// A player's own armies. Empty if the event uses no lists and they have begun none.
/// Every phone asks at once, so it does not read the other armies.
pub async fn own(participant: &Participant) -> Result<Vec<Entry>> {
    let (snapshot, event) = (participant.snapshot().await?, participant.event());
    let player = snapshot.roster.find(participant.id())?;
    let armies: Vec<ArmyId> = player.armies().map(|(army, _)| army).collect();
    let conn = &mut *participant.app.pool.get().await?;
    let (settings, _) = store::lists::settings(conn, event.id).await?;
    let states = States::new(event, &settings, store::lists::some_statuses(conn, event.id, &armies).await?);
    let mut own: Vec<Entry> = entries(&snapshot, &states, player).collect();
    if !states.in_use && own.iter().all(|entry| entry.status == Status::Missing) {
        own.clear();
    }
    Ok(own)
}

/// The armies whose status the caller may know, by their players' names.
pub async fn index(visit: &Visit) -> Result<(States, Vec<Entry>)> {
    let (snapshot, states) = (visit.snapshot().await?, load_states(visit).await?);
    let is_known = |entry: &Entry| {
        let is_revealed = states.revealed && matches!(entry.status, Status::Submitted | Status::Approved);
        is_revealed || visit.is_staff() || owns(visit, entry.player)
    };
    let all = snapshot.roster.by_name().into_iter().flat_map(|player| entries(&snapshot, &states, player));
    let known: Vec<Entry> = all.filter(is_known).collect();
    Ok((states, known))
}

pub async fn queue<D>(staff: &Staff<D>) -> Result<Queue> {
    let (snapshot, states, can_read) =
        (staff.snapshot().await?, load_states(staff).await?, sees_all(staff).await?);
    let (settings, lists) = {
        let (conn, event) = (&mut *staff.app.pool.get().await?, staff.event().id);
        (store::lists::settings(conn, event).await?.0, store::lists::all(conn, event).await?)
    };
    off_thread(move || {
        // The queue leads to the settings, so it must show even if they need mending.
        let terms = Terms::new(&snapshot, &settings).ok().filter(|_| can_read);
        let queued = |entry: Entry| {
            let latest: Option<&Version> = lists.get(&entry.army).and_then(|list| list.approval.latest());
            let errors = latest
                .zip(terms.as_ref())
                .and_then(|(latest, terms)| latest.unwaived_errors(&terms.rules).ok());
            let submitted_at =
                latest.map(|latest| latest.submitted_at).filter(|_| entry.status == Status::Submitted);
            Queued { entry, submitted_at, errors: errors.map_or(0, |errors| errors.len()) }
        };
        let players = snapshot.roster.by_name().into_iter().filter(|player| player.is_active());
        let mut lists: Vec<Queued> =
            players.flat_map(|player| entries(&snapshot, &states, player)).map(queued).collect();
        lists.sort_by_key(|list| (list.submitted_at.is_none(), list.submitted_at));
        Ok(Queue { can_read, lists })
    })
    .await
}

async fn load_states(visit: &Visit) -> Result<States> {
    let (conn, event) = (&mut *visit.app.pool.get().await?, visit.event());
    let (settings, _) = store::lists::settings(conn, event.id).await?;
    Ok(States::new(event, &settings, store::lists::statuses(conn, event.id).await?))
}

fn entries(snapshot: &Snapshot, states: &States, player: &Player) -> impl Iterator<Item = Entry> {
    player.armies().map(|(army, entered)| Entry {
        army,
        player: player.id,
        name: entered.name(&snapshot.pack),
        status: states.of(army),
    })
}
