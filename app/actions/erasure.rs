//! Removing a player, or their personal details.

use std::collections::{BTreeSet, HashSet};

use super::access::{Organiser, Staff};
use super::archives::forget::{self, Traces};
use super::archives::{keeper, links, upkeep};
use super::change::Change;
use super::duties::Organise;
use super::{App, attendance, scenarios};
use crate::error::{Error, Result};
use crate::model::history::{Entry, Record, mention};
use crate::model::ids::{EventId, PlayerId};
use crate::model::player::Player;
use crate::model::snapshot::Snapshot;
use crate::model::staff::Role;
use crate::model::whole_event::Digest;
use crate::store;

/// For an entry made by mistake. Anyone who has been in a round is dropped instead.
///
/// It leaves no erasure on record, so that a download or a backup can undo the removal of the wrong player.
pub async fn remove(staff: &Staff, id: PlayerId) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let player = snapshot.roster.find(id)?;
    if let Some(round) = snapshot.rounds.iter().find(|round| round.placed().contains(&id)) {
        return Err(Error::conflict(format!(
            "{} is in round {}, so cannot be removed. Drop them instead.",
            player.name(),
            round.number
        )));
    }
    let links = every_link(&staff.app, &mut change, player).await?;
    let (conn, event) = change.store();
    store::players::delete(conn, event, id).await?;
    let history = store::history::all(conn, event).await?;
    hide_in_history(&mut change, history, &Traces::of(id)).await?;
    attendance::commit_moving_up(change, Record::new("Removed a player")).await?;
    let forgotten = upkeep::forget_removed(&staff.app, staff.event(), links).await;
    forgotten.map_err(|error| still_in_archives(error, "Delete this event’s folder there to be rid of them."))
}

/// Takes a player's personal details and army lists out of the event and the automatic archives, and keeps any
/// restore from bringing them back. Their results stay, under their entry number, and their link stops working.
pub async fn erase(staff: &Staff, id: PlayerId) -> Result<()> {
    erase_in(staff, Change::even_if_closed(staff).await?, id).await?;
    match upkeep::tidy(&staff.app).await {
        Err(error) if upkeep::has_archives(&staff.app) => {
            Err(still_in_archives(error, "Adjutant tries again every hour."))
        }
        _ => Ok(()),
    }
}

/// Erases whoever a backup has brought back. Only for the server's own command line.
pub async fn repeat(app: &App, erasures: &[Vec<u8>]) -> Result<()> {
    let mut conn = app.pool.get().await?;
    let mut back: BTreeSet<(EventId, PlayerId)> = store::erasures::carriers(&mut conn, erasures).await?;
    let erasures: HashSet<&[u8]> = erasures.iter().map(Vec::as_slice).collect();
    for (event, player, generation) in store::erasures::every_player(&mut conn).await? {
        if links::signed_so_far(app, player, generation).iter().any(|link| erasures.contains(&link[..])) {
            back.insert((event, player));
        }
    }
    for (event, player) in back {
        let slug = store::events::get(&mut conn, event).await?.slug;
        let members = store::staff::all(&mut conn, event).await?;
        let owner = members.into_iter().find(|(_, post)| post.role == Role::Owner);
        let (owner, _) = owner.ok_or_else(|| Error::internal(anyhow::anyhow!("{slug} has no owner")))?;
        let staff = Organiser::vouched_for(owner).staff_of::<Organise>(app, &slug).await?;
        let mut change = Change::even_if_closed(&staff).await?;
        change.actor = "A restored backup".to_owned();
        erase_in(&staff, change, player).await?;
    }
    keeper::tidy_or_log(app).await;
    Ok(())
}

async fn erase_in(staff: &Staff, mut change: Change, id: PlayerId) -> Result<()> {
    let snapshot = change.snapshot().await?;
    let mut player = snapshot.roster.find(id)?.clone();
    let links = every_link(&staff.app, &mut change, &player).await?;
    let (conn, event) = change.store();
    let history = store::history::all(conn, event).await?;
    let traces = traces(&snapshot, &player, &history);
    store::erasures::add(conn, &links).await?;
    store::erasures::delete_lists_and_mail(conn, event, &player).await?;

    let (details, status) = (&mut player.details, snapshot.roster.find(id)?.details.status);
    (details.name, details.club, details.email) = (forget::anonymous_name(player.entry), None, None);
    details.status = forget::status_once_erased(status, snapshot.has_played(id));
    for army in &mut details.armies {
        traces.hide_in_army(&mut army.nation, &snapshot.pack);
    }
    // After a backup has been restored, the next link may be one that they have had before.
    let erasures = store::erasures::all(conn).await?;
    while erasures.contains(&links::signed(&staff.app, id, player.link_generation)) {
        player.link_generation += 1;
    }
    store::players::update(conn, event, &player).await?;
    hide_in_notes(&mut change, &snapshot, id, &traces).await?;
    hide_in_briefings(&mut change, &snapshot, &traces).await?;
    hide_in_history(&mut change, history, &traces).await?;

    let record = Record::new(format!("Removed the personal details of {}", mention(id)));
    if player.details.status == status {
        return change.commit(record).await;
    }
    change.tell("They had not played, so they are withdrawn.");
    let [from, to] = [status, player.details.status].map(|status| Some(status.word().to_owned()));
    attendance::commit_moving_up(change, record.with("status", from, to)).await
}

/// Those that have been replaced too, since older archives know the player by them.
async fn every_link(app: &App, change: &mut Change, player: &Player) -> Result<HashSet<Digest>> {
    let (conn, event) = change.store();
    let mut carried = store::archives::links::all(conn, event).await?;
    carried.retain(|link| link.player == player.id);
    let own = links::signed_so_far(app, player.id, player.link_generation);
    Ok(carried.iter().map(|link| link.digest).chain(own).collect())
}

fn traces(snapshot: &Snapshot, player: &Player, history: &[Entry]) -> Traces {
    let mut traces = Traces::of(player.id);
    traces.add(player.details.email.iter().chain([&player.details.name]));
    for Entry { actor, record, .. } in history {
        traces.add_earlier(actor, &record.summary, &record.differences);
    }
    for other in snapshot.roster.all().iter().filter(|other| other.id != player.id) {
        traces.spare(other.name());
    }
    traces
}

/// Whatever else the organiser has typed: reasons, titles, tables and announcements.
async fn hide_in_notes(
    change: &mut Change,
    snapshot: &Snapshot,
    id: PlayerId,
    traces: &Traces,
) -> Result<()> {
    let mut hall = change.event.hall.clone();
    let (conn, event) = change.store();
    for mut adjustment in snapshot.adjustments.iter().cloned() {
        if adjustment.player == id {
            store::erasures::set_reason(conn, event, adjustment.id, forget::REMOVED_REASON).await?;
        } else if traces.hide_in(&mut adjustment.reason) {
            store::erasures::set_reason(conn, event, adjustment.id, &adjustment.reason).await?;
        }
    }
    for (award_id, mut award) in snapshot.own_awards.iter().cloned() {
        if traces.hide_in(&mut award.title) {
            store::erasures::set_title(conn, event, award_id, &award.title).await?;
        }
    }
    for (number, mut table) in snapshot.tables.clone() {
        if traces.hide_in_all(table.name.iter_mut().chain(&mut table.terrain)) {
            store::tables::save(conn, event, number, &table).await?;
        }
    }
    for announcement in &mut hall.announcements {
        traces.hide_in(&mut announcement.text);
    }
    store::events::set_hall(conn, event, &hall).await?;
    change.event.hall = hall;
    Ok(())
}

async fn hide_in_briefings(change: &mut Change, snapshot: &Snapshot, traces: &Traces) -> Result<()> {
    for (number, mut plan) in snapshot.plans.clone() {
        if !traces.hide_in_all([&mut plan.scenario.title, &mut plan.scenario.text]) {
            continue;
        }
        if let Ok(round) = snapshot.round(number) {
            scenarios::replan(change, snapshot, round, &plan.scenario).await?;
        }
        plan.version += 1;
        let (conn, event) = change.store();
        store::scenarios::save_plan(conn, event, number, plan).await?;
    }
    Ok(())
}

async fn hide_in_history(change: &mut Change, history: Vec<Entry>, traces: &Traces) -> Result<()> {
    let (conn, event) = change.store();
    for Entry { revision, actor, mut record, .. } in history {
        if traces.hide_in_history(&actor, &mut record.summary, &mut record.differences) {
            store::history::rewrite(conn, event, revision, record).await?;
        }
    }
    Ok(())
}

fn still_in_archives(error: Error, remedy: &str) -> Error {
    tracing::error!("{}", keeper::cause(error));
    Error::conflict(format!(
        "Their details are gone from the event, but the automatic archives in the data folder could not be \
         rewritten. The server’s log has the cause. {remedy}"
    ))
}
