//! Who is really here: the waiting list, checking in, and leaving.

use chrono::Utc;

use super::access::{Participant, Staff};
use super::change::Change;
use super::{links, players};
use crate::error::{Error, Result};
use crate::model::history::{Record, mention};
use crate::model::places::Places;
use crate::model::player::{Player, PlayerStatus};
use crate::model::roster::Roster;
use crate::model::round::Place;
use crate::model::text;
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
    player.set_status(PlayerStatus::on_leaving(has_played), snapshot.roster.next_number());
    let (conn, event) = change.store();
    store::players::update(conn, event, &player).await?;
    commit_moving_up(change, Record::new(if has_played { "Dropped" } else { "Withdrew" })).await
}

/// Ends check-in. Whoever has not come is withdrawn, or if `assume_present` is checked in all the same.
/// The waiting list stays as it is: only the organiser knows who on it is in the hall.
pub async fn settle_absentees(staff: &Staff, assume_present: bool) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    // A page that was left open, or a request that is sent again, must not take out those who have entered since.
    if !change.event.settings.check_in {
        return Ok(());
    }
    let snapshot = change.snapshot().await?;
    let mut absentees: Vec<Player> = snapshot.absentees().into_iter().cloned().collect();
    for player in &mut absentees {
        if assume_present {
            player.details.checked_in = true;
        } else {
            player.details.status = PlayerStatus::on_leaving(snapshot.has_played(player.id));
            player.queue_number = None;
        }
    }
    let (conn, event) = change.store();
    store::players::update_marks(conn, event, &absentees).await?;
    change.event.settings.check_in = false;
    change.save_event().await?;
    if !assume_present && !absentees.is_empty() {
        change.tell(format!("Out of the draw: {}.", text::list(absentees.iter().map(Player::name))));
    }
    let settled = if assume_present { "taken to be here" } else { "absent" };
    change.commit(Record::new("Closed check-in").listing(settled, &absentees)).await
}

/// For a check-in that is being opened: the ticks of an earlier one go.
pub(super) async fn start_afresh(change: &mut Change, record: Record) -> Result<Record> {
    let snapshot = change.snapshot().await?;
    change.event.hall.has_had_check_in = true;
    change.save_hall().await?;
    if !snapshot.has_old_ticks() {
        return Ok(record);
    }
    let mut ticked: Vec<Player> =
        snapshot.roster.all().iter().filter(|player| player.details.checked_in).cloned().collect();
    for player in &mut ticked {
        player.details.checked_in = false;
    }
    let (conn, event) = change.store();
    store::players::update_marks(conn, event, &ticked).await?;
    change.tell("The ticks of the last check-in are cleared.");
    Ok(record.listing("to check in again", &ticked))
}

/// Someone who withdrew signs up again, behind everyone who is waiting.
pub async fn rejoin(participant: &Participant) -> Result<PlayerStatus> {
    let mut change = Change::by_player(participant).await?;
    let snapshot = change.snapshot().await?;
    let mut player = snapshot.roster.find(participant.id())?.clone();
    if player.details.status != PlayerStatus::Withdrawn {
        return Err(Error::conflict(format!("You are already entered, as {}.", player.name())));
    }
    change.event.check_takes_sign_ups(Utc::now())?;
    if player.details.spare {
        return Err(Error::conflict("You were the spare player. Ask the organiser to reinstate you."));
    }
    if player.details.email.is_none() && players::has_namesake(&snapshot.roster, player.name()) {
        return Err(Error::conflict(format!(
            "{} has been entered since you withdrew. If that is you, open the newer link. If not, see the organiser.",
            player.name()
        )));
    }
    player.set_status(snapshot.places().status_of_newcomer(&player.details), snapshot.roster.next_number());
    let (conn, event) = change.store();
    store::players::update(conn, event, &player).await?;
    change.commit(Record::new("Signed up again")).await?;
    Ok(player.details.status)
}

/// Commits a change that may have freed places, having given them to whoever has waited longest. The change must
/// have taken its snapshot.
pub(super) async fn commit_moving_up(mut change: Change, mut record: Record) -> Result<()> {
    let before = change.snapshot().await?;
    if before.roster.waiting().is_empty() || !before.published().is_empty() {
        return change.commit(record).await;
    }
    let registration = change.event.settings.registration.clone();
    let (conn, event) = change.store();
    let roster = Roster::new(store::players::all(conn, event).await?);
    let freed = Places::new(&registration, &before.pack, &roster).freed_since(before.places());
    let mut moved: Vec<Player> = freed.into_iter().cloned().collect();
    for player in &mut moved {
        player.set_status(PlayerStatus::Active, roster.next_number());
        record = record.with(mention(player.id), Some("waiting".to_owned()), Some("has a place".to_owned()));
    }
    store::players::update_marks(conn, event, &moved).await?;
    for player in &moved {
        mail_place(&mut change, player).await?;
    }
    if !moved.is_empty() {
        change.tell(format!(
            "A place has gone to {}, from the waiting list.",
            text::list(moved.iter().map(Player::name))
        ));
    }
    change.commit(record).await
}

pub(super) async fn mail_place(change: &mut Change, player: &Player) -> Result<()> {
    links::mail(
        change,
        player,
        "You have a place",
        "A place has come free, and you are off the waiting list.",
    )
    .await
}
