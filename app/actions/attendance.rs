//! Who is really here: checking in, leaving and coming back.

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::entry::{Entry, EntryStatus};

use super::access::{Participant, Staff};
use super::lock::Lock;
use crate::error::Result;
use crate::store;

/// A whole hall does this at once, so it loads only the one entry. Any player of a team checks it in.
pub async fn check_in(participant: &Participant) -> Result<()> {
    let mut lock: Lock = Lock::by_player(participant).await?;
    let (conn, event) = lock.store();
    let mut before: Entry = store::players::get(conn, event, participant.id()).await?;
    if let Some(team) = before.team().filter(|_| before.is_active()) {
        before = store::players::get(conn, event, team).await?;
    }
    let id: EntryId = before.id;
    let mut player: Entry = before.clone();
    let Some(record) = player.check_in(&lock.event)? else { return Ok(()) };
    store::players::save(lock.store().0, event, &[before], &[player]).await?;
    lock.commit_for(&[id], record).await
}

pub async fn leave(participant: &Participant) -> Result<()> {
    Lock::by_player(participant).await?.run(|change| change.leave(participant.id())).await
}

pub async fn rejoin(participant: &Participant) -> Result<EntryStatus> {
    Lock::by_player(participant).await?.run(|change| change.rejoin(participant.id())).await
}

pub async fn settle_absentees(staff: &Staff, assume_present: bool) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.settle_absentees(assume_present)).await
}
