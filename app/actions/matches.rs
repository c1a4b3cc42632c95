//! What captains and staff do within one team match.

use std::sync::Arc;

use adjutant_domain::commands::matches::{MatchMove, Mover};
use adjutant_domain::ids::GameId;
use adjutant_domain::scoring::Seat;
use adjutant_domain::teams::Choice;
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

/// What the caller has chosen and the other captain has yet to answer. An organiser can open any player's link, so
/// it is not shown in a browser that is signed in as staff, unless they have said that they are this captain.
pub fn own_choice<'a>(visit: &Visit, tournament: &Tournament, teams: &'a TeamMatch) -> Option<&'a Choice> {
    let is_own_link: bool = !visit.is_staff() || visit.plays_as() == visit.player();
    teams.state.exchange.sealed_by(own_seat(visit, tournament, teams).filter(|_| is_own_link)?)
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
