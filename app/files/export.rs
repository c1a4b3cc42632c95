//! CSV that a spreadsheet program opens as it was meant.

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;

use adjutant_domain::commands::imports::{Placing, Staging, State};
use adjutant_domain::ids::EntryId;
use adjutant_domain::reporting::Reports;
use adjutant_domain::scoring::{Scorer, Verdict};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Army, Entry};
use adjutant_domain::tournament::lineup::Lineup;
use adjutant_domain::tournament::round::{Benched, Round};
use adjutant_domain::tournament::standings::{Figures, Standings};

use super::results::{self, Person};
use super::{roster, spreadsheet};

/// Columns that only some events have come last, so that the others keep their places.
pub fn standings(standings: &Standings<'_>, figures: Figures) -> Vec<u8> {
    let has_results: bool = standings.has_groups() || !standings.is_by_points();
    let mut heading: Vec<String> = ["Place", "Player", "Club", "Army"].map(str::to_owned).into();
    heading.extend(standings.rounds.iter().map(|round| format!("Round {}", round.number)));
    heading.extend(["Points", "Won", "Drawn", "Lost"].map(str::to_owned));
    heading.extend(standings.tiebreaks().iter().map(|tiebreak| tiebreak.title(standings.scoring())));
    heading.extend(["Bonus and penalty", "Status", "Played"].map(str::to_owned));
    heading.extend(["Stage", "Result"].map(str::to_owned).into_iter().filter(|_| has_results));
    let counters = standings.other_counters();
    heading.extend(counters.iter().map(|(_, counter)| counter.name.clone()));
    let rows = standings.rows().map(|(player, row)| {
        let army = standings.tournament.army_names(player);
        let mut cells = vec![row.place.to_string(), player.name().to_owned(), player.club().to_owned(), army];
        cells.extend(row.lines.iter().map(|line| match figures {
            Figures::Points => line.points().to_string(),
            Figures::RawScores => line.raw_score().map(|score| score.to_string()).unwrap_or_default(),
        }));
        cells.push(row.points.to_string());
        cells.extend(
            [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| row.count(verdict).to_string()),
        );
        let tiebreaks = row.tiebreaks.iter().take(standings.tiebreaks().len());
        cells.extend(tiebreaks.map(|figure| figure.rounded(4).to_string()));
        cells.extend([
            row.adjusted.to_string(),
            player.details.status.word().to_owned(),
            row.played().to_string(),
        ]);
        if has_results {
            cells.extend([row.stage.to_string(), standings.result(row)]);
        }
        cells.extend(counters.iter().map(|(index, _)| row.counters[*index].to_string()));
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
    let line = |Entry { details, .. }: &Entry| roster::Line {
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
    let mut numbers: HashMap<EntryId, u32> = HashMap::new();
    for players in namesakes(tournament.roster.all()).into_values().filter(|players| players.len() > 1) {
        numbers.extend(players.iter().map(|player| player.id).zip(1..));
    }
    let person = |id: EntryId| Person {
        name: tournament.roster.name(id).to_owned(),
        email: None,
        namesake: numbers.get(&id).copied(),
    };
    let mut lines: Vec<results::Line> = Vec::new();
    for round in tournament.published() {
        let lineup: Option<&Lineup> = tournament.lineup(round.stage);
        let stage: Option<u32> = (tournament.event.settings.formats().len() > 1).then_some(round.stage);
        for placing in placings(tournament, round) {
            let mut staging: Staging = Staging { stage, ..Staging::default() };
            for (player, seed) in placing.players().into_iter().zip(&mut staging.seeds) {
                *seed = lineup.and_then(|lineup| lineup.seed_of(*player));
                staging.group =
                    lineup.filter(|lineup| lineup.has_groups()).and_then(|lineup| lineup.group_of(*player));
            }
            let Ok(placing) = placing.naming(|id| Ok::<Person, Infallible>(person(*id)));
            lines.push(results::Line { row: 0, round: round.number, placing, staging });
        }
    }
    spreadsheet::write(results::rows(&lines, &tournament.event.settings.scoring))
}

fn placings(tournament: &Tournament, round: &Round) -> Vec<Placing<EntryId>> {
    let mut placings: Vec<Placing<EntryId>> = Vec::new();
    for game in round.games() {
        placings.push(Placing::Game {
            table: game.at_table(),
            a: game.a,
            b: game.b,
            state: state(&game.reports, tournament.event.settings.scorer()),
        });
    }
    let losers: HashSet<EntryId> = round.walkovers().map(|(_, loser)| loser).collect();
    let mut bench: Vec<(EntryId, Benched)> = round.bench.clone();
    bench.retain(|(player, _)| !losers.contains(player));
    // An event that is made from the file has its players in another order, but must give the same file.
    bench.sort_by_key(|(player, _)| tournament.roster.name(*player));
    for (player, reason) in bench {
        placings.push(match reason {
            Benched::Walkover { over } => {
                let has_dropped: bool = round.benched(over) == Some(Benched::Retired);
                Placing::Walkover { winner: player, loser: over, has_dropped }
            }
            _ => Placing::NoGame { player, reason },
        });
    }
    // Without a row, someone who has had no game yet would be missing from their group.
    if let Some(lineup) =
        round.lineup.as_ref().filter(|_| tournament.format_of(round).round_robin().is_some())
    {
        let placed: HashSet<EntryId> =
            tournament.published_of(round.stage).iter().flat_map(Round::placed).collect();
        placings.extend(
            lineup.players().filter(|player| !placed.contains(player)).map(|player| Placing::Rest { player }),
        );
    }
    // Nor may a round be missing, whose only game went with a player who was removed.
    if placings.is_empty() {
        let first = tournament.lineup(round.stage).and_then(|lineup| lineup.players().next());
        placings.extend(first.map(|player| Placing::Rest { player }));
    }
    placings
}

/// The players of each name, in the order in which a file numbers them.
pub fn namesakes(players: &[Entry]) -> HashMap<String, Vec<&Entry>> {
    let mut named: HashMap<String, Vec<&Entry>> = HashMap::new();
    for player in players {
        named.entry(spreadsheet::identity(player.name())).or_default().push(player);
    }
    named
}

fn state(reports: &Reports, scorer: Scorer<'_>) -> State {
    match reports.outcome() {
        Some(outcome) => State::Played(scorer.given(outcome), reports.set_points().cloned()),
        None if reports.postponed => State::Postponed,
        None => State::Open,
    }
}
