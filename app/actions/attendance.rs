//! Who is really here: the waiting list, checking in, and leaving.

use super::access::{Participant, Staff, Visit};
use super::change::Change;
use super::links;
use crate::error::{Error, Result};
use crate::model::history::{Record, mention};
use crate::model::ids::PlayerId;
use crate::model::places::Places;
use crate::model::player::{Player, PlayerStatus};
use crate::model::round::Place;
use crate::store;

pub async fn check_in(participant: &Participant) -> Result<()> {
    let mut change = Change::by_player(participant).await?;
    let is_open = change.event.settings.check_in;
    let (conn, event) = change.store();
    let mut player = store::players::get(conn, event, participant.id()).await?;
    if player.details.checked_in {
        return Ok(());
    }
    if !is_open || !player.is_active() {
        return Err(Error::conflict("You cannot check yourself in just now. See the organiser."));
    }
    player.details.checked_in = true;
    store::players::update(conn, event, &player).await?;
    change.tell_only([player.id]);
    change.commit(Record::new("Checked in")).await
}

/// Withdraws before the event, or drops between its rounds.
pub async fn leave(participant: &Participant) -> Result<()> {
    let mut change = Change::by_player(participant).await?;
    let snapshot = change.snapshot().await?;
    let mut player = snapshot.roster.find(participant.id())?.clone();
    if matches!(player.details.status, PlayerStatus::Dropped | PlayerStatus::Withdrawn) {
        return Ok(());
    }
    if let Some(Place::Table(game, _)) = snapshot.published().last().map(|round| round.place_of(player.id))
        && game.reports.is_awaited()
        && !game.has_reports()
    {
        return Err(Error::conflict(
            "You have a game in this round. Report its result first, or see the organiser.",
        ));
    }
    let has_played = snapshot.has_played(player.id);
    player.details.status = PlayerStatus::on_leaving(has_played);
    let (conn, event) = change.store();
    store::players::update(conn, event, &player).await?;
    commit_moving_up(
        participant,
        change,
        Record::new(if has_played { "Dropped" } else { "Withdrew" }),
        Some(player.id),
    )
    .await
}

/// Ends check-in. Whoever has not come is withdrawn, or if `assume_present` is checked in all the same.
/// The waiting list stays as it is: only the organiser knows who on it is in the hall.
pub async fn settle_absentees(staff: &Staff, assume_present: bool) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let mut absentees: Vec<Player> = snapshot.absentees().into_iter().cloned().collect();
    for player in &mut absentees {
        if assume_present {
            player.details.checked_in = true;
        } else {
            player.details.status = PlayerStatus::on_leaving(snapshot.has_played(player.id));
        }
    }
    let (conn, event) = change.store();
    store::players::update_marks(conn, event, &absentees).await?;
    change.event.settings.check_in = false;
    change.save_event().await?;
    let settled = if assume_present { "taken to be here" } else { "absent" };
    change.commit(Record::new("Closed check-in").listing(settled, &absentees)).await
}

/// Commits a change that may have freed a place, having given it to whoever has waited longest.
/// `edited` is a player whose status the change has just set, and so is left as it is.
pub(super) async fn commit_moving_up(
    visit: &Visit,
    mut change: Change,
    mut record: Record,
    edited: Option<PlayerId>,
) -> Result<()> {
    let registration = change.event.settings.registration.clone();
    let was_capped = visit.event().settings.registration.is_capped();
    let mut moved: Vec<Player> = Vec::new();
    if registration.is_capped() || was_capped {
        let pack = change.pack().await?;
        let (conn, event) = change.store();
        if !store::rounds::any_published(conn, event).await? {
            let players = store::players::all(conn, event).await?;
            let others = players.iter().filter(|player| Some(player.id) != edited);
            moved =
                Places::new(&registration, &pack, &players).move_up(others).into_iter().cloned().collect();
        }
    }
    for player in &mut moved {
        player.details.status = PlayerStatus::Active;
        record = record.with(mention(player.id), Some("waiting".to_owned()), Some("has a place".to_owned()));
    }
    let (conn, event) = change.store();
    store::players::update_marks(conn, event, &moved).await?;
    for player in &moved {
        let news = "A place has come free, and you are off the waiting list.";
        links::mail(&mut change, player, "You have a place", news).await?;
    }
    change.commit(record).await
}
