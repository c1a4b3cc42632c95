//! Players' private links and short codes, and getting them to the players.

use std::net::IpAddr;

use adjutant_domain::commands::{Mail, News};
use adjutant_domain::history::Record;
use adjutant_domain::ids::EntryId;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;

use super::access::{Participant, Staff, Visit};
use super::lock::Lock;
use super::secrets::{claimed_entry, claimed_player, same_secret, tidy_code};
use crate::error::{Error, Result};
use crate::store;
use crate::store::outbox::Letter;

/// The secret of a player's private link.
pub fn token(staff: &Staff, player: &Entry) -> String {
    token_of(staff, player)
}

pub fn own_token(participant: &Participant, player: &Entry) -> Option<String> {
    (participant.id() == player.id).then(|| token_of(participant, player))
}

/// What a player types to sign in when their link's address no longer works.
pub fn code(staff: &Staff, player: &Entry) -> String {
    staff.app.key.player_code(player)
}

/// The secret of the link by which players join a team. It is for the organisers, and the team's own captain.
pub fn team_token(visit: &Visit, tournament: &Tournament, team: &Entry) -> Option<String> {
    let is_captain: bool =
        visit.player().and_then(|own| tournament.roster.led_by(own)).is_some_and(|own| own.id == team.id);
    (visit.is_organiser() || is_captain).then(|| visit.app.key.team_token(team))
}

/// The team that such a link is for.
pub fn invited_to<'a>(visit: &Visit, tournament: &'a Tournament, token: &str) -> Result<&'a Entry> {
    let team: Option<&Entry> = claimed_player(token).and_then(|id| tournament.roster.team(id).ok());
    team.filter(|team| same_secret(token, &visit.app.key.team_token(team))).ok_or_else(|| {
        Error::not_found(
            "This link is incomplete, or has been replaced. Ask whoever sent it for the new one.",
        )
    })
}

/// Exchanges a short code for the secret of its player's link.
pub async fn redeem(visit: &Visit, from: IpAddr, typed: &str) -> Result<String> {
    let tournament = visit.tournament().await?;
    let player = claimed_entry(typed)
        .and_then(|entry| tournament.roster.entered_as(entry))
        .filter(|entry| !entry.is_team());
    let target = format!("{} {:?}", tournament.event.id, player.map(|player| player.id));
    let mut guesses = visit.app.limits.guesses.lock().await;
    guesses.check(from, &target)?;
    match player
        .filter(|player| same_secret(&tidy_code(typed), &tidy_code(&visit.app.key.player_code(player))))
    {
        Some(player) => Ok(token_of(visit, player)),
        None => {
            guesses.count_failure(from, &target);
            Err(Error::invalid(
                "That is not one of this event’s codes. Copy it from your slip: it is like 12-KXMQRT.",
            )
            .at("code"))
        }
    }
}

/// Says nothing of whether the address is entered.
pub async fn mail_lost_link(visit: &Visit, from: IpAddr, email: &str) -> Result<()> {
    let key = text::email_key(email)?;
    visit.app.mailer()?;
    visit.app.limits.check_mail(from, &key)?;
    let tournament = visit.tournament().await?;
    let entered =
        tournament.roster.all().iter().find(|player| player.details.email_key().as_ref() == Some(&key));
    let mut transaction = visit.app.transaction().await?;
    if let Some(player) = entered {
        let letter: Letter = Letter::to_player(tournament.event.id, player.id, Mail::News(News::LinkAgain));
        visit.app.queue_mail(transaction.conn(), &letter).await?;
    }
    visit.app.commit(transaction).await
}

pub async fn renew(staff: &Staff, id: EntryId) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let (conn, event) = lock.store();
    let before: Entry = store::players::get(conn, event, id).await?;
    let mut player: Entry = before.clone();
    let record: Record = player.renew_link();
    store::players::save(conn, event, &[before], &[player]).await?;
    lock.commit_for(&[id], record).await
}

pub(super) fn token_of(visit: &Visit, player: &Entry) -> String {
    visit.app.key.player_token(player.id, player.link_generation)
}
