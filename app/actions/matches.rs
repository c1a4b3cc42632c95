//! What captains and staff do within one team match.

use std::sync::Arc;

use adjutant_domain::commands::matches::{MatchMove, Mover};
use adjutant_domain::ids::GameId;
use adjutant_domain::scoring::Seat;

use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::scenario::Background;
use adjutant_domain::tournament::team_match::TeamMatch;

use super::access::{Captain, Staff, Visit};
use super::duties::Referee;
use super::lock::Lock;
use crate::error::Result;

pub async fn move_as_captain(
    captain: &Captain,
    id: GameId,
    chosen: MatchMove,
    seen: Option<i64>,
) -> Result<()> {
    make_move(Lock::by_player(captain).await?, id, Mover::Captain(captain.id()), chosen, seen).await
}

pub async fn move_as_staff(
    staff: &Staff<Referee>,
    id: GameId,
    chosen: MatchMove,
    seen: Option<i64>,
) -> Result<()> {
    make_move(Lock::by_staff(staff).await?, id, Mover::Staff, chosen, seen).await
}

/// The seat whose captain the caller is.
pub fn own_seat(visit: &Visit, tournament: &Tournament, teams: &TeamMatch) -> Option<Seat> {
    tournament.captains_seat(teams, visit.player()?).ok()
}

async fn make_move(
    mut lock: Lock,
    id: GameId,
    by: Mover,
    chosen: MatchMove,
    seen: Option<i64>,
) -> Result<()> {
    let background: Arc<Background> = lock.background().await?;
    lock.run(|change| change.move_in_match(id, by, chosen, seen, &background)).await
}
