//! Bonus and penalty points, soft scores, awards and statistics.

use adjutant_domain::commands::prizes::SoftScores;
use adjutant_domain::ids::{AdjustmentId, AwardId, EntryId};
use adjutant_domain::tournament::awards::Award;
use adjutant_domain::tournament::prizes::OwnAward;
use adjutant_domain::tournament::statistics::Statistics;

use super::access::{Staff, Visit};
use super::lock::Lock;
use crate::error::{Error, Result};
use crate::store;

pub async fn adjust(staff: &Staff, player: EntryId, points: i32, reason: &str) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.adjust(player, points, reason.to_owned())).await
}

pub async fn cancel_adjustment(staff: &Staff, id: AdjustmentId) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.cancel_adjustment(id)).await
}

pub async fn set_soft_scores(staff: &Staff, scores: Vec<SoftScores>) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.set_soft_scores(scores)).await
}

pub async fn give_award(staff: &Staff, award: OwnAward) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.give_award(award)).await
}

pub async fn remove_award(staff: &Staff, id: AwardId) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.remove_award(id)).await
}

/// Staff see them at any time, and the public once the event is closed.
pub async fn awards(visit: &Visit) -> Result<Vec<Award>> {
    if !visit.is_staff() && !visit.event().closed {
        return Err(Error::not_found("The awards are announced when the event closes."));
    }
    Ok(visit.tournament().await?.awards())
}

pub async fn statistics(visit: &Visit) -> Result<Statistics> {
    let tournament = visit.with_standings().await?;
    let set_ups = store::scenarios::set_ups(&mut *visit.app.pool.get().await?, tournament.event.id).await?;
    Ok(tournament.statistics(&set_ups))
}
