//! Writing to players, and how far each message has got.

use std::collections::HashMap;
use std::sync::Arc;

use adjutant_domain::commands::Changes;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::lists::States;
use adjutant_domain::tournament::messages::{Draft, Message};
use serde::Serialize;

use super::access::{Staff, Visit};
use super::lists;
use super::lock::Lock;
use super::outbox::allowance;
use crate::error::Result;
use crate::store::outbox::Letter;
use crate::store::{self, Conn};

/// What has become of one player’s email.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Delivery {
    /// The mail server has taken it.
    Sent,
    OnItsWay,
    Failed,
    /// They had no address, or there was no mail server, or it was discarded.
    NotMailed,
}

pub struct Sent {
    pub message: Message,
    pub deliveries: Vec<(EntryId, Delivery)>,
}

impl Sent {
    pub fn with(&self, wanted: Delivery) -> Vec<EntryId> {
        self.deliveries
            .iter()
            .filter(|(_, delivery)| *delivery == wanted)
            .map(|(player, _)| *player)
            .collect()
    }
}

pub fn can_mail(visit: &Visit) -> bool {
    visit.app.mailer().is_ok()
}

/// Returns its id, and whether it had been sent already.
pub async fn send(staff: &Staff, draft: Draft) -> Result<(i64, bool)> {
    if draft.mail_only {
        staff.app.mailer()?;
    }
    let states: States = lists::states(staff).await?;
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let (id, changes): (i64, Option<Changes>) =
        lock.decide(|change| change.send_message(draft, &states)).await?;
    let emails: usize = changes.as_ref().map_or(0, |changes| changes.effects.mail.len());
    if emails > 0 && can_mail(staff) {
        let (conn, event) = lock.store();
        allowance::check_room(conn, event, emails).await?;
    }
    let is_repeat: bool = changes.is_none();
    lock.save(changes).await?;
    lock.commit().await?;
    Ok((id, is_repeat))
}

/// From the players' pages. Any of its mail that has not gone yet never does.
pub async fn remove(staff: &Staff, id: i64) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.remove_message(id)).await
}

/// Newest first.
pub async fn sent(staff: &Staff) -> Result<Vec<Sent>> {
    let tournament: Arc<Tournament> = staff.tournament().await?;
    let conn: &mut Conn = &mut *staff.app.pool.get().await?;
    let mut known: HashMap<(i64, EntryId), Delivery> = HashMap::new();
    for queued in store::outbox::of_event(conn, tournament.event.id).await? {
        if let Letter::Message { player, message, .. } = queued.letter {
            known.insert(
                (message, player),
                if queued.failure.is_some() { Delivery::Failed } else { Delivery::OnItsWay },
            );
        }
    }
    let taken: Vec<(i64, EntryId)> = store::sent_mail::of_messages(conn, tournament.event.id).await?;
    known.extend(taken.into_iter().map(|key| (key, Delivery::Sent)));
    let sent = |message: &Message| {
        let delivery =
            |player: &EntryId| (*player, *known.get(&(message.id, *player)).unwrap_or(&Delivery::NotMailed));
        Sent { deliveries: message.content.players.iter().map(delivery).collect(), message: message.clone() }
    };
    Ok(tournament.messages.iter().rev().map(sent).collect())
}
