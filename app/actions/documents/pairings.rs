//! A round's pairings on paper.

use std::collections::HashMap;

use adjutant_domain::ids::{ArmyId, EntryId};
use adjutant_domain::scoring::Seat;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::team_match::{Board, Spot, TeamMatch};

use super::matches::{board_at, shown_table, spot_name};
use super::table_labels;
use crate::actions::access::Visit;
use crate::actions::printing::{letterhead, render};
use crate::error::Result;
use crate::print::pairings::{self, Pairings, Player};

pub async fn pairings(visit: &Visit, number: u32) -> Result<Vec<u8>> {
    let (tournament, is_staff) = (visit.tournament().await?, visit.is_staff());
    render(visit, move || {
        let sheet: Pairings = sheet(&tournament, tournament.visible_round(number, is_staff)?)?;
        Ok(pairings::render(&letterhead(&tournament), &sheet)?)
    })
    .await
}

/// It goes on the wall, so it gives no totals that are held back, whoever prints it.
pub(super) fn sheet(tournament: &Tournament, round: &Round) -> Result<Pairings> {
    let totals: HashMap<EntryId, i64> =
        if tournament.event.holds_standings() { HashMap::new() } else { tournament.totals_before(round) };
    let entrant = |id: EntryId, army: Option<ArmyId>| -> Result<Player> {
        let entrant: &Entry = tournament.roster.find(id)?;
        Ok(Player {
            name: tournament.roster.name_beside_club(entrant),
            club: entrant.club().to_owned(),
            army: tournament.army_name(entrant, army),
            points: totals.get(&id).map(i64::to_string).unwrap_or_default(),
        })
    };
    let games = round.matches.iter().map(|met| match met {
        Match::OneGame(game) => {
            let [a, b] = Seat::BOTH.map(|seat| entrant(game.player(seat), game.army(seat)));
            let (table, table_name): (String, String) = table_labels(tournament, game.at_table());
            Ok(pairings::Game { table, table_name, a: a?, b: b?, boards: Vec::new() })
        }
        Match::Teams(teams) => Ok(pairings::Game {
            table: met.table_numbers().unwrap_or_default(),
            table_name: String::new(),
            a: entrant(teams.a, None)?,
            b: entrant(teams.b, None)?,
            boards: boards(tournament, teams),
        }),
    });
    let without_game =
        tournament.without_game(round).into_iter().map(|(id, why)| Ok((entrant(id, None)?, why)));
    Ok(Pairings {
        round: tournament.round_title(round.number),
        entrants: tournament.entrants(),
        draft: !round.published,
        games: games.collect::<Result<_>>()?,
        without_game: without_game.collect::<Result<_>>()?,
    })
}

/// Those that are settled, in table order.
fn boards(tournament: &Tournament, teams: &TeamMatch) -> Vec<pairings::Game> {
    let player = |board: Board, seat: Seat| -> Player {
        let spot: Spot = teams.spot(seat, board.position(seat));
        let game: Option<&Game> = teams.game_at(board);
        let army: String = match (spot.present().and_then(|id| tournament.roster.get(id)), game) {
            (Some(player), Some(game)) => tournament.army_name(player, game.army(seat)),
            (Some(_), None) => "Wins by forfeit".to_owned(),
            (None, _) => String::new(),
        };
        Player { name: spot_name(tournament, spot), army, ..Player::default() }
    };
    let line = |board: Board| -> pairings::Game {
        let (table, table_name): (String, String) = table_labels(tournament, shown_table(teams, board.table));
        let [a, b]: [Player; 2] = Seat::BOTH.map(|seat| player(board, seat));
        pairings::Game { table, table_name, a, b, boards: Vec::new() }
    };
    teams.state.tables.iter().filter_map(|table| board_at(teams, *table)).map(line).collect()
}
