//! Players' private links and short codes, and getting them to the players.

use std::net::IpAddr;

use super::access::{Participant, Staff, Visit};
use super::change::Change;
use super::outbox;
use super::secrets::{claimed_entry, same_secret, tidy_code};
use crate::error::{Error, Result};
use crate::model::history::{Record, mention};
use crate::model::ids::PlayerId;
use crate::model::player::Player;
use crate::model::text;
use crate::store;
use crate::store::outbox::Letter;

/// The secret of a player's private link.
pub fn token(staff: &Staff, player: &Player) -> String {
    token_of(staff, player)
}

pub fn own_token(participant: &Participant, player: &Player) -> Option<String> {
    (participant.id() == player.id).then(|| token_of(participant, player))
}

/// What a player types to sign in when their link's address no longer works.
pub fn code(staff: &Staff, player: &Player) -> String {
    staff.app.key.player_code(player)
}

/// Exchanges a short code for the secret of its player's link.
pub async fn redeem(visit: &Visit, from: IpAddr, typed: &str) -> Result<String> {
    let snapshot = visit.snapshot().await?;
    let player = claimed_entry(typed).and_then(|entry| snapshot.roster.entered_as(entry));
    let target = format!("{} {:?}", snapshot.event.id, player.map(|player| player.id));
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
    let snapshot = visit.snapshot().await?;
    let entered =
        snapshot.roster.all().iter().find(|player| player.details.email_key().as_ref() == Some(&key));
    let mut transaction = visit.app.transaction().await?;
    if let Some(player) = entered {
        let letter = letter(visit, player, "Your private link", "Here is your private link again.");
        outbox::queue(&visit.app, transaction.conn(), &letter).await?;
    }
    visit.app.commit(transaction).await
}

/// Revokes a player's link and code, and with them every phone that they have signed in.
pub async fn renew(staff: &Staff, id: PlayerId) -> Result<()> {
    let mut change = Change::even_if_closed(staff).await?;
    let (conn, event) = change.store();
    let mut player = store::players::get(conn, event, id).await?;
    player.link_generation += 1;
    store::players::update(conn, event, &player).await?;
    change.tell_only([id]);
    change.commit(Record::new(format!("Replaced the private link of {}", mention(id)))).await
}

pub(super) fn token_of(visit: &Visit, player: &Player) -> String {
    visit.app.key.player_token(player.id, player.link_generation)
}

/// Tells a player some news, with their link, if there is mail and they gave an address.
pub(super) async fn mail(change: &mut Change, player: &Player, subject: &str, news: &str) -> Result<()> {
    if player.details.email.is_none() {
        return Ok(());
    }
    let (app, letter) = (change.visit.app.clone(), letter(&change.visit, player, subject, news));
    outbox::queue(&app, change.store().0, &letter).await
}

fn letter(visit: &Visit, player: &Player, subject: &str, news: &str) -> Letter {
    Letter::News {
        event: visit.event().id,
        player: player.id,
        subject: subject.to_owned(),
        news: news.to_owned(),
    }
}
