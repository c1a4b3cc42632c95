//! The team matches that the rows of a file make. The rows name players, and a match follows from their teams.

use std::collections::BTreeMap;

use super::results::{GameChange, Placing, ResultRow};
use super::{Applied, Effect, State};
use crate::ids::{EntryId, NewIds};
use crate::refusal::{Refusal, Result};
use crate::scoring::{Seat, Winner};
use crate::teams::Exchange;
use crate::tournament::Tournament;
use crate::tournament::draw::Pair;
use crate::tournament::entry::Entry;
use crate::tournament::matches::Match;
use crate::tournament::round::Round;
use crate::tournament::team_match::{Spot, TeamMatch};

/// What a file says of one match.
struct Said {
    row: usize,
    teams: Pair,
    games: Vec<(Pair, Option<u32>)>,
    /// Whether a row names the two teams themselves, and the team that it names as the winner.
    own_row: Option<Option<EntryId>>,
}

/// Gives `round` the matches and boards that the rows need. Returns the rows that are left: the players' games,
/// and the teams that have no match.
pub(super) fn take_rows(
    tournament: &Tournament,
    round: &mut Round,
    rows: &[ResultRow],
    imported: &mut Applied<GameChange>,
    ids: &mut NewIds,
) -> Result<Vec<ResultRow>> {
    if tournament.event.settings.teams.is_none() {
        return Ok(rows.to_vec());
    }
    let (mut left, mut matches, mut forfeits): (Vec<ResultRow>, Vec<Said>, Vec<Spot>) = Default::default();
    for row in rows {
        let is_of_players: bool =
            row.placing.players().iter().any(|id| tournament.roster.team(**id).is_err());
        match row.placing {
            Placing::Game { .. } => {
                note_game(tournament, &mut matches, row).map_err(|fault| Refusal::in_row(row.row, fault))?
            }
            Placing::Walkover { winner, loser, .. } if is_of_players => {
                forfeits.extend([Spot::Plays(winner), Spot::Missing(loser)])
            }
            Placing::NoGame { player, reason } if is_of_players => {
                forfeits.push(if reason.is_bye() { Spot::Plays(player) } else { Spot::Missing(player) });
            }
            _ => {}
        }
        if is_of_players == matches!(row.placing, Placing::Game { .. }) {
            left.push(row.clone());
        }
    }
    for said in &matches {
        let change: Option<(Effect, GameChange)> = make_match(tournament, round, said, &forfeits, ids)
            .map_err(|fault| Refusal::in_row(said.row, fault))?;
        imported.rows.extend(change);
    }
    Ok(left)
}

fn note_game(tournament: &Tournament, matches: &mut Vec<Said>, row: &ResultRow) -> Result<()> {
    let Placing::Game { table, a, b, ref state } = row.placing else { return Ok(()) };
    let team_of = |id: EntryId| -> Result<EntryId> {
        let entry: &Entry = tournament.roster.entrant_of(tournament.roster.named(id)?);
        entry.is_team().then_some(entry.id).ok_or_else(|| {
            Refusal::invalid(format!("{} is in no team. Put them in one first.", entry.name()))
        })
    };
    let teams: Pair = Pair { a: team_of(a)?, b: team_of(b)? };
    if teams.a == teams.b {
        let (names, team) = (tournament.roster.names(&[a, b]), tournament.roster.name(teams.a));
        return Err(Refusal::invalid(format!(
            "{names} both play for {team}. A game is between one player of each team."
        )));
    }
    let known =
        matches.iter().position(|said| said.teams == teams || said.teams == Pair { a: teams.b, b: teams.a });
    if known.is_none() {
        matches.push(Said { row: row.row, teams, games: Vec::new(), own_row: None });
    }
    let index: usize = known.unwrap_or(matches.len() - 1);
    if teams == (Pair { a, b }) {
        let winner: Option<Seat> =
            if let State::Played(given, _) = state { given.winner.and_then(Winner::seat) } else { None };
        matches[index].own_row = Some(winner.map(|seat| seat.pick(a, b)));
    } else {
        matches[index].games.push((Pair { a, b }, table));
    }
    Ok(())
}

/// Returns what has become of the match's own row, if it has one.
fn make_match(
    tournament: &Tournament,
    round: &mut Round,
    said: &Said,
    forfeits: &[Spot],
    ids: &mut NewIds,
) -> Result<Option<(Effect, GameChange)>> {
    let Pair { a, b } = said.teams;
    let is_new: bool = !round.match_of(a).is_some_and(|(met, _)| met.has(b));
    if is_new {
        if let Some(team) = [a, b].into_iter().find(|team| round.placed().contains(team)) {
            return Err(Refusal::invalid(format!(
                "Round {} already has {} placed differently. Correct the row, or repair or delete the round first.",
                round.number,
                tournament.roster.name(team)
            )));
        }
        [a, b].into_iter().try_for_each(|team| tournament.roster.with_place(team).map(drop))?;
        round.matches.extend(tournament.seated(round, &[said.teams], ids));
    }
    let (maker, number) = (tournament.match_maker(round), round.number);
    let Some(teams) = round.team_matches_mut().find(|teams| teams.seat_of(a).is_some()) else {
        return Ok(None);
    };
    let is_played = |(pair, _): &(Pair, Option<u32>)| {
        teams.games.iter().any(|game| game.seat_of(pair.a).and(game.seat_of(pair.b)).is_some())
    };
    if (is_new && !said.games.is_empty()) || !said.games.iter().all(is_played) {
        if !is_new && !teams.state.boards.is_empty() {
            let names: String = tournament.roster.names(&[a, b]);
            return Err(Refusal::invalid(format!(
                "{names} already have other games in round {number}. Correct the rows, or the match on its page."
            )));
        }
        seat_forfeits(tournament, teams, forfeits, said);
        let games: Vec<Pair> = said.games.iter().map(|(pair, _)| *pair).collect();
        let positions: Vec<[usize; 2]> = tournament.positions_for(teams, &games)?;
        (teams.state.boards, teams.state.exchange, teams.state.proposal) =
            (Vec::new(), Exchange::default(), None);
        maker.set_boards(teams, &positions, ids);
    }
    let named: Option<Seat> = said.own_row.flatten().and_then(|team| teams.seat_of(team));
    let has_new_winner: bool = named.is_some() && teams.state.winner != named;
    teams.state.winner = named.or(teams.state.winner);
    if is_new {
        take_tables(round, said);
    }
    let effect: Effect = match (is_new, has_new_winner) {
        (true, _) => Effect::Added,
        (_, true) => Effect::Updated,
        _ => Effect::Unchanged,
    };
    let [a, b] = [a, b].map(|team| tournament.roster.name(team).to_owned());
    let result: String = said
        .own_row
        .flatten()
        .map_or_else(|| "A match".to_owned(), |team| format!("Won by {}", tournament.roster.name(team)));
    let change: GameChange =
        GameChange { row: said.row, round: number, table: None, a, b: Some(b), result, was: None };
    Ok(said.own_row.map(|_| (effect, change)))
}

/// Each squad becomes those whom the file names for it, whatever has become of them since. If the file leaves out
/// someone who could have played, the squad stays as it is, and the match is refused for lacking their game.
fn seat_forfeits(tournament: &Tournament, teams: &mut TeamMatch, forfeits: &[Spot], said: &Said) {
    let in_games = said.games.iter().flat_map(|(pair, _)| [pair.a, pair.b]).map(Spot::Plays);
    let named: Vec<Spot> = in_games.chain(forfeits.iter().copied()).collect();
    for seat in Seat::BOTH {
        let mut squad: Vec<Spot> = Vec::new();
        for member in tournament.roster.members(teams.team(seat)) {
            squad.extend(named.iter().find(|spot| spot.player() == Some(member.id)));
        }
        let is_short: bool =
            squad.len() < teams.size() && squad.len() < tournament.roster.available(teams.team(seat)).count();
        if !is_short && squad.len() <= teams.size() {
            squad.resize(teams.size(), Spot::Empty);
            teams.squad_mut(seat).copy_from_slice(&squad);
        }
    }
}

/// Moves each game of a new match to the table that its row names, unless another match has a game there.
fn take_tables(round: &mut Round, said: &Said) {
    let wanted: BTreeMap<u32, EntryId> =
        said.games.iter().filter_map(|(pair, table)| Some(((*table)?, pair.a))).collect();
    for (to, player) in wanted {
        let from: Option<u32> =
            round.games().find(|game| game.seat_of(player).is_some()).map(|game| game.table);
        let is_held = |met: &Match| !met.has(said.teams.a) && met.games().iter().any(|game| game.table == to);
        let Some(from) = from.filter(|_| !round.matches.iter().any(is_held)) else { continue };
        round.swap_tables(&[(from, to), (to, from)].into());
    }
}
