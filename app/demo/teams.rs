//! The sample event's teams, and their captains' exchanges.

use adjutant_domain::commands::matches::MatchMove;
use adjutant_domain::ids::GameId;
use adjutant_domain::scoring::Seat;
use adjutant_domain::teams::{Progress, Step};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Details, Entry};
use adjutant_domain::tournament::team_match::TeamMatch;
use serde::Deserialize;
use serde_json::json;

use super::visit_as;
use crate::actions::access::{Captain, Staff};
use crate::actions::{App, matches, teams};
use crate::error::Result;
use crate::patch::Patch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Team {
    name: String,
    players: Vec<Details>,
}

pub async fn enter(staff: &Staff, all: Vec<Team>) -> Result<()> {
    for Team { name, players } in all {
        teams::add(staff, Patch::new(json!({"name": name}))?, players).await?;
    }
    Ok(())
}

/// The captains of each match take turns, until they have made so many `choices` or the exchange is over.
pub async fn exchange(app: &App, staff: &Staff, round: u32, choices: &[usize]) -> Result<()> {
    let tournament = staff.tournament().await?;
    for (teams, count) in tournament.round(round)?.team_matches().zip(choices) {
        for seat in Seat::BOTH.into_iter().cycle().take(*count) {
            let Some(captain) = tournament.roster.captain(teams.team(seat)) else { continue };
            choose(&visit_as(app, staff, captain).await?.participant()?.captain().await?, teams.id, seat)
                .await?;
        }
    }
    Ok(())
}

async fn choose(captain: &Captain, id: GameId, seat: Seat) -> Result<()> {
    let tournament = captain.tournament().await?;
    let teams: &TeamMatch = tournament.visible_teams(id, false)?;
    let progress: Progress = teams.progress();
    let Some(count) = progress.step.as_ref().map(Step::count) else { return Ok(()) };
    let mut options: Vec<usize> = progress.options(seat);
    if seat == Seat::B {
        options.reverse();
    }
    let seats: Vec<usize> = options.into_iter().take(count).map(|position| position + 1).collect();
    matches::move_as_captain(captain, id, MatchMove::Choose { seats }, Some(teams.version)).await
}

/// If possible one whose opposite number has chosen already.
pub fn awaited_captain(tournament: &Tournament) -> Option<(GameId, &Entry)> {
    let seats =
        tournament.current_round()?.team_matches().flat_map(|teams| Seat::BOTH.map(|seat| (teams, seat)));
    let (teams, seat) = seats.min_by_key(|(teams, seat)| {
        (!teams.state.exchange.has_sealed(seat.other()), teams.has_all_boards())
    })?;
    Some((teams.id, tournament.roster.captain(teams.team(seat))?))
}
