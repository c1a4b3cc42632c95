//! The published rounds, with their results.

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;

use adjutant_domain::commands::imports::{Placement, Staging, State};
use adjutant_domain::ids::EntryId;
use adjutant_domain::reporting::Reports;
use adjutant_domain::scoring::{Given, Scorer, Winner};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::lineup::Lineup;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::membership::EntryKind;
use adjutant_domain::tournament::round::{Benched, Round};
use adjutant_domain::tournament::team_match::{Spot, TeamMatch};

use super::in_file_order;
use crate::files::results::{self, Person, Team};
use crate::files::spreadsheet;

/// Anyone may have them, so namesakes are told apart by number and not by email.
pub fn games(tournament: &Tournament) -> Vec<u8> {
    let people: HashMap<EntryId, Person> = people(tournament);
    let person = |id: &EntryId| -> Result<Person, Infallible> {
        let removed = || Person { name: tournament.roster.name(*id).to_owned(), ..Person::default() };
        Ok(people.get(id).cloned().unwrap_or_else(removed))
    };
    let mut lines: Vec<results::Line> = Vec::new();
    for round in tournament.published() {
        let lineup: Option<&Lineup> = tournament.lineup(round.stage);
        let stage: Option<u32> = (tournament.event.settings.formats().len() > 1).then_some(round.stage);
        for placement in placements(tournament, round) {
            let mut staging: Staging = Staging { stage, ..Staging::default() };
            for (id, seed) in placement.players().into_iter().zip(&mut staging.seeds) {
                let entrant: EntryId = tournament.roster.drawn_as(*id);
                *seed = lineup.and_then(|lineup| lineup.seed_of(entrant));
                staging.group =
                    lineup.filter(|lineup| lineup.has_groups()).and_then(|lineup| lineup.group_of(entrant));
            }
            let Ok(placement) = placement.naming(person);
            lines.push(results::Line { row: 0, round: round.number, placement, staging });
        }
    }
    spreadsheet::write(results::rows(&lines, &tournament.event.settings.scoring, tournament.entrants()))
}

/// How the file names each entry. Only those are numbered whom neither name nor team tells apart.
fn people(tournament: &Tournament) -> HashMap<EntryId, Person> {
    let roster = &tournament.roster;
    let mut alike: HashMap<(String, Option<EntryId>, bool), Vec<&Entry>> = HashMap::new();
    for entry in in_file_order(roster).into_iter().chain(roster.all().iter().filter(|own| own.is_team())) {
        alike
            .entry((spreadsheet::identity(entry.name()), entry.team(), entry.is_team()))
            .or_default()
            .push(entry);
    }
    let mut people: HashMap<EntryId, Person> = HashMap::new();
    for namesakes in alike.into_values() {
        for (entry, number) in namesakes.iter().zip(1..) {
            let team: Team = match roster.team_of(entry) {
                Some(team) => Team::Theirs(team.name().to_owned()),
                None if entry.kind == EntryKind::Team => Team::Itself,
                None => Team::Unsaid,
            };
            let namesake: Option<u32> = (namesakes.len() > 1).then_some(number);
            people.insert(entry.id, Person { name: entry.name().to_owned(), email: None, namesake, team });
        }
    }
    people
}

fn placements(tournament: &Tournament, round: &Round) -> Vec<Placement<EntryId>> {
    let mut placements: Vec<Placement<EntryId>> = Vec::new();
    for met in &round.matches {
        match met {
            Match::OneGame(game) => placements.push(of_game(tournament, game)),
            Match::Teams(teams) => placements.extend(of_match(tournament, teams)),
        }
    }
    let losers: HashSet<EntryId> = round.walkovers().map(|(_, loser)| loser).collect();
    let mut bench: Vec<(EntryId, Benched)> = round.bench.clone();
    bench.retain(|(player, _)| !losers.contains(player));
    // An event that is made from the file has its players in another order, but must give the same file.
    bench.sort_by_key(|(player, _)| tournament.roster.name(*player));
    for (player, reason) in bench {
        placements.push(match reason {
            Benched::Walkover { over } => {
                let has_dropped: bool = round.benched(over) == Some(Benched::Retired);
                Placement::Walkover { winner: player, loser: over, has_dropped }
            }
            _ => Placement::NoGame { player, reason },
        });
    }
    placements.extend(of_benched_squads(tournament, round));
    // Without a row, someone who has had no game yet would be missing from their group.
    if let Some(lineup) =
        round.lineup.as_ref().filter(|_| tournament.format_of(round).round_robin().is_some())
    {
        let placed: HashSet<EntryId> =
            tournament.published_of(round.stage).iter().flat_map(Round::placed).collect();
        placements.extend(
            lineup
                .players()
                .filter(|player| !placed.contains(player))
                .map(|player| Placement::Rest { player }),
        );
    }
    // Nor may a round be missing, whose only game went with a player who was removed.
    if placements.is_empty() {
        let first = tournament.lineup(round.stage).and_then(|lineup| lineup.players().next());
        placements.extend(first.map(|player| Placement::Rest { player }));
    }
    placements
}

/// A team's bye or absence counts for its first players, unless rows name others.
fn of_benched_squads(tournament: &Tournament, round: &Round) -> Vec<Placement<EntryId>> {
    let mut named: Vec<(EntryId, Benched)> = Vec::new();
    for (team, squad) in &round.benched_squads {
        let is_bye: bool = round.benched(*team).is_some_and(Benched::is_bye);
        let reason: Benched = if is_bye { Benched::AwardedBye } else { Benched::NoShow };
        let first: Vec<EntryId> = tournament.first_choice(*team);
        if first.len() != squad.len() || first.iter().any(|player| !squad.contains(player)) {
            named.extend(squad.iter().map(|player| (*player, reason)));
        }
    }
    named.sort_by_key(|(player, _)| tournament.roster.name(*player));
    named.into_iter().map(|(player, reason)| Placement::NoGame { player, reason }).collect()
}

fn of_game(tournament: &Tournament, game: &Game) -> Placement<EntryId> {
    let state: State = state(&game.reports, tournament.event.settings.scorer());
    Placement::Game { table: game.at_table(), a: game.a, b: game.b, state }
}

/// A match has a row of its own only where its games do not say it all.
fn of_match(tournament: &Tournament, teams: &TeamMatch) -> Vec<Placement<EntryId>> {
    let is_level: bool = tournament.match_score(teams).is_some_and(|score| score.is_level_knockout);
    let winner: Option<Winner> =
        teams.state.winner.filter(|_| is_level).map(|seat| seat.pick(Winner::A, Winner::B));
    let mut placements: Vec<Placement<EntryId>> = Vec::new();
    if winner.is_some() || teams.games.len() < teams.size() {
        let table: Option<u32> =
            teams.state.tables.first().copied().filter(|_| teams.state.details.kind.has_table());
        let state: State = match winner {
            Some(_) => State::Played(Given { winner, ..Given::default() }, None),
            None => State::Open,
        };
        placements.push(Placement::Game { table, a: teams.a, b: teams.b, state });
    }
    // No file can bring back half of an exchange, so what that has fixed waits until it has a result.
    let games = teams.games.iter().filter(|game| teams.has_all_boards() || game.reports.outcome().is_some());
    placements.extend(games.map(|game| of_game(tournament, game)));
    let forfeits = teams.forfeits().filter(|_| teams.has_all_boards());
    let mut forfeits: Vec<Placement<EntryId>> =
        forfeits.flat_map(|board| of_forfeit(teams.spots_at(board))).collect();
    // Their rows have no tables, by which to keep their order.
    forfeits
        .sort_by_key(|placement| placement.players().first().map(|first| tournament.roster.name(**first)));
    placements.extend(forfeits);
    placements
}

fn of_forfeit(spots: [Spot; 2]) -> Vec<Placement<EntryId>> {
    let winner: Option<EntryId> = spots.iter().find_map(|spot| spot.present());
    let row = |spot: &Spot| -> Option<Placement<EntryId>> {
        let (player, has_dropped): (EntryId, bool) = (spot.player()?, matches!(spot, Spot::Left(_)));
        match winner {
            None if has_dropped => Some(Placement::NoGame { player, reason: Benched::Retired }),
            None => Some(Placement::NoGame { player, reason: Benched::NoShow }),
            Some(winner) if winner != player => {
                Some(Placement::Walkover { winner, loser: player, has_dropped })
            }
            Some(_) => spots
                .contains(&Spot::Empty)
                .then_some(Placement::NoGame { player, reason: Benched::ForfeitWin }),
        }
    };
    spots.iter().filter_map(row).collect()
}

fn state(reports: &Reports, scorer: Scorer<'_>) -> State {
    match reports.outcome() {
        Some(outcome) => State::Played(scorer.given(outcome), reports.set_points().cloned()),
        None if reports.postponed => State::Postponed,
        None => State::Open,
    }
}
