//! What holds for every match between two teams. Its games are checked like any others.

use std::collections::HashSet;

use super::check::entered;
use crate::ids::EntryId;
use crate::refusal::{Result, require};
use crate::scoring::Seat;
use crate::tournament::Tournament;
use crate::tournament::entry::Entry;
use crate::tournament::round::Round;
use crate::tournament::team_match::{MatchState, TeamMatch};

pub(super) fn check(tournament: &Tournament, teams: &TeamMatch) -> Result<()> {
    let MatchState { tables, boards, exchange, proposal, .. } = &teams.state;
    let size: usize = tournament.event.settings.games_in_a_match();
    let has_tables: bool = tables.len() == size && tables.is_sorted_by(|one, next| one < next);
    require(has_tables, "tables", format_args!("A match has {size} tables, in rising order."))?;
    for seat in Seat::BOTH {
        require(teams.squad(seat).len() == size, "squads", format_args!("A squad has {size} spots."))?;
        let players: Vec<EntryId> = teams.squad(seat).iter().filter_map(|spot| spot.player()).collect();
        check_squad(tournament, teams.team(seat), &players)?;
    }

    let positions: Vec<[usize; 2]> = teams.positions();
    let used: HashSet<u32> =
        boards.iter().map(|board| board.table).filter(|table| tables.contains(table)).collect();
    require(used.len() == boards.len(), "boards", "Each board has one of the match’s tables to itself.")?;
    require(are_distinct(&positions, size), "boards", "A spot is at one board.")?;
    require(exchange.is_sound(size), "exchange", "These choices do not follow the exchange.")?;
    let is_entered: bool = teams.has_all_boards() && *exchange == Default::default();
    require(
        is_entered || positions == exchange.progress(size).games,
        "boards",
        "These are not the exchange’s.",
    )?;
    let is_whole = |positions: &[[usize; 2]]| positions.len() == size && are_distinct(positions, size);
    require(
        proposal.as_ref().is_none_or(|own| is_whole(&own.positions)),
        "proposal",
        "It gives each spot one game.",
    )?;

    let is_played = |board| {
        teams.game_at(board).map(|game| (game.a, game.b)) == teams.pair_at(board).map(|pair| (pair.a, pair.b))
    };
    let has_games: bool =
        boards.iter().copied().all(is_played) && teams.games.len() + teams.forfeits().count() == boards.len();
    require(has_games, "boards", "The round’s games at these tables are not those of the boards.")
}

pub(super) fn check_benched_squads(tournament: &Tournament, round: &Round) -> Result<()> {
    let mut listed: HashSet<EntryId> = HashSet::new();
    for (team, squad) in &round.benched_squads {
        let is_due: bool =
            round.benched(*team).is_some_and(|why| why.scores_players()) && listed.insert(*team);
        require(is_due, "benched_squads", "Only a team with a bye or an absence has one, and only once.")?;
        let size: usize = tournament.event.settings.teams.as_ref().map_or(0, |rules| rules.size as usize);
        require(squad.len() <= size, "benched_squads", format_args!("A squad has {size} spots."))?;
        check_squad(tournament, *team, squad)?;
    }
    Ok(())
}

fn check_squad(tournament: &Tournament, team: EntryId, players: &[EntryId]) -> Result<()> {
    for (index, id) in players.iter().enumerate() {
        let player: &Entry = entered(&tournament.roster, "squads", *id)?;
        let name: &str = player.name();
        require(player.team() == Some(team), "squads", format_args!("{name} is not in this team."))?;
        require(!players[..index].contains(id), "squads", format_args!("{name} is in the squad twice."))?;
    }
    Ok(())
}

fn are_distinct(positions: &[[usize; 2]], size: usize) -> bool {
    [0, 1].into_iter().all(|side| {
        let own = positions.iter().map(|both| both[side]).filter(|position| *position < size);
        own.collect::<HashSet<usize>>().len() == positions.len()
    })
}
