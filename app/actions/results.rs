//! What staff do with results.

use std::sync::Arc;

use adjutant_domain::commands::results::{LoneGame, Ruling, Seen};
use adjutant_domain::ids::GameId;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::scenario::Background;

use super::access::Staff;
use super::duties::Referee;
use super::lock::Lock;
use crate::error::Result;
use crate::store;

pub async fn rule(staff: &Staff<Referee>, id: GameId, ruling: Ruling, seen: Seen) -> Result<Game> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let (conn, event) = lock.store();
    let lone: LoneGame = store::games::get(conn, event, id).await?;
    if lone.leads_on || (staff.plays_as().is_some() && lock.event.settings.teams.is_some()) {
        let background: Arc<Background> = lock.background().await?;
        return lock.run(|change| change.rule(id, ruling, seen, &background)).await;
    }
    let (game, record) = lone.rule(&lock.event, ruling, seen, staff.staff_seated_as())?;
    if let Some(record) = record {
        store::games::save(lock.store().0, event, &[&game]).await?;
        lock.commit_for(&[game.a, game.b], record).await?;
    }
    Ok(game)
}
