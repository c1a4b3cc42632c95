//! CSV that a spreadsheet program opens as it was meant.

use std::collections::HashMap;

use adjutant_domain::commands::imports::{GivenScore, Placing, State};
use adjutant_domain::ids::PlayerId;
use adjutant_domain::reporting::Reports;
use adjutant_domain::scoring::Verdict;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::player::{Army, Player};
use adjutant_domain::tournament::standings::Standings;

use super::results::{self, Person};
use super::{roster, spreadsheet};

pub fn standings(standings: &Standings<'_>) -> Vec<u8> {
    let mut heading: Vec<String> = ["Place", "Player", "Club", "Army"].map(str::to_owned).into();
    heading.extend((1..=standings.after).map(|round| format!("Round {round}")));
    heading.extend(["Points", "Won", "Drawn", "Lost"].map(str::to_owned));
    heading.extend(standings.tiebreaks().iter().map(|tiebreak| tiebreak.title().to_owned()));
    heading.extend(["Bonus and penalty", "Status"].map(str::to_owned));
    let rows = standings.rows().map(|(player, row)| {
        let army = player.army_names(&standings.tournament.pack);
        let mut cells = vec![row.place.to_string(), player.name().to_owned(), player.club().to_owned(), army];
        cells.extend(row.lines.iter().map(|line| line.points().to_string()));
        cells.push(row.points.to_string());
        cells.extend(
            [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| row.count(verdict).to_string()),
        );
        cells.extend(row.tiebreaks.iter().map(|figure| figure.rounded(4).to_string()));
        cells.extend([row.adjusted.to_string(), player.details.status.word().to_owned()]);
        cells
    });
    spreadsheet::write([heading].into_iter().chain(rows))
}

pub fn players(tournament: &Tournament) -> Vec<u8> {
    let pack = &tournament.pack;
    let army = |army: &Army| {
        let nation = army.nation.as_deref().map(|id| pack.nation_name(id).to_owned());
        (nation, army.side.as_deref().map(|id| pack.side_name(id).to_owned()))
    };
    let line = |Player { details, .. }: &Player| roster::Line {
        row: 0,
        name: details.name.clone(),
        club: details.club.clone(),
        email: details.email.clone(),
        armies: details.armies.iter().map(army).collect(),
        status: Some(details.status),
        has_cancelled: false,
        spare: Some(details.spare),
        paid: Some(details.paid),
        seeding: details.seeding,
        fixed_table: details.fixed_table,
        bye_volunteer: Some(details.bye_volunteer),
    };
    spreadsheet::write(roster::rows(&tournament.roster.all().iter().map(line).collect::<Vec<roster::Line>>()))
}

/// The published rounds. Anyone may have them, so namesakes are told apart by number and not by email.
pub fn games(tournament: &Tournament) -> Vec<u8> {
    let mut numbers: HashMap<PlayerId, u32> = HashMap::new();
    for players in namesakes(tournament.roster.all()).into_values().filter(|players| players.len() > 1) {
        numbers.extend(players.iter().map(|player| player.id).zip(1..));
    }
    let person = |id: PlayerId| Person {
        name: tournament.roster.name(id).to_owned(),
        email: None,
        namesake: numbers.get(&id).copied(),
    };
    let mut lines: Vec<results::Line> = Vec::new();
    for round in tournament.published() {
        let games = round.games().map(|game| Placing::Game {
            table: Some(game.table),
            a: person(game.a),
            b: person(game.b),
            state: state(&game.reports),
        });
        let bench = round.bench.iter().map(|&(id, reason)| Placing::NoGame { player: person(id), reason });
        lines.extend(games.chain(bench).map(|placing| results::Line {
            row: 0,
            round: round.number,
            placing,
        }));
    }
    spreadsheet::write(results::rows(&lines))
}

/// The players of each name, in the order in which a file numbers them.
pub fn namesakes(players: &[Player]) -> HashMap<String, Vec<&Player>> {
    let mut named: HashMap<String, Vec<&Player>> = HashMap::new();
    for player in players {
        named.entry(spreadsheet::identity(player.name())).or_default().push(player);
    }
    named
}

fn state(reports: &Reports) -> State {
    let Some(outcome) = reports.outcome() else {
        return if reports.postponed { State::Postponed } else { State::Open };
    };
    let has_secondary = (outcome.a.secondary, outcome.b.secondary) != (0, 0);
    let [a, b] = [outcome.a, outcome.b]
        .map(|score| GivenScore { vp: score.vp, secondary: has_secondary.then_some(score.secondary) });
    State::Played { a, b, winner: outcome.winner_overridden().then_some(outcome.winner) }
}
