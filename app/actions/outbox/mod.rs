//! Mail that is yet to be sent.

pub(super) mod allowance;
mod courier;
mod letters;

use adjutant_domain::ids::EntryId;
use adjutant_domain::text;
use chrono::{DateTime, Utc};
pub use courier::run;

use super::access::Staff;
use super::duties::Attend;
use crate::error::Result;
use crate::store;
use crate::store::outbox::{self, Letter};

/// A message as the desk shows it.
pub struct Unsent {
    pub id: i64,
    pub recipient: String,
    /// Set if it is for a player.
    pub player: Option<EntryId>,
    pub subject: String,
    pub queued_at: DateTime<Utc>,
    pub failure: Option<String>,
    pub is_given_up: bool,
}

/// For the desk, if any of the event's mail has failed.
pub async fn warning(staff: &Staff<Attend>) -> Result<Option<String>> {
    let failed = outbox::count_failed(&mut *staff.app.pool.get().await?, staff.event().id).await?;
    Ok((failed > 0).then(|| format!("{} could not be sent.", text::count(failed, "email"))))
}

/// Oldest first.
pub async fn unsent(staff: &Staff) -> Result<Vec<Unsent>> {
    let tournament = staff.tournament().await?;
    let conn = &mut *staff.app.pool.get().await?;
    let members = store::staff::all(conn, staff.event().id).await?;
    let mut unsent = Vec::new();
    for queued in outbox::of_event(conn, staff.event().id).await? {
        let (recipient, player) = match queued.letter {
            Letter::News { player, .. } | Letter::Message { player, .. } => {
                let email = tournament.roster.get(player).and_then(|player| player.details.email.as_deref());
                (text::joined(&[tournament.roster.name(player), email.unwrap_or_default()]), Some(player))
            }
            Letter::Appointment { account, .. } | Letter::PasswordReset { account } => {
                let Some((member, _)) = members.iter().find(|(member, _)| member.id == account) else {
                    continue;
                };
                (member.email.clone(), None)
            }
        };
        unsent.push(Unsent {
            id: queued.id,
            recipient,
            player,
            subject: letters::subject(&queued.letter, |id| tournament.message(id)).to_owned(),
            queued_at: queued.queued_at,
            failure: queued.failure,
            is_given_up: queued.due_at.is_none(),
        });
    }
    Ok(unsent)
}

/// Tries all the event's failed mail again, each at the address that its recipient now has.
pub async fn retry(staff: &Staff) -> Result<()> {
    staff.app.mailer()?;
    let mut transaction = staff.app.transaction().await?;
    outbox::retry_failed(transaction.conn(), staff.event().id).await?;
    staff.app.commit(transaction).await
}

pub async fn discard(staff: &Staff, id: i64) -> Result<()> {
    outbox::discard(&mut *staff.app.pool.get().await?, staff.event().id, id).await
}
