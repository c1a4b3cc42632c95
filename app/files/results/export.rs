//! Rounds and results as rows.

use std::collections::HashMap;

use adjutant_domain::commands::imports::{Placement, Staging, State};
use adjutant_domain::formats::round_robin::group_letter;
use adjutant_domain::reporting::SetPoints;
use adjutant_domain::scoring::{Given, Scoring, Winner};
use adjutant_domain::tournament::membership::Entrants;
use adjutant_domain::tournament::round::Benched;

use super::words::{Status, stands_in, write_winner};
use super::{Line, Person, Team};

const ALWAYS: [&str; 8] =
    ["Round", "Table", "Player A", "Player B", "Score A", "Score B", "Winner", "Status"];
const IF_USED: [&str; 15] = [
    "Team A",
    "Team B",
    "Secondary A",
    "Secondary B",
    "Points given",
    "Namesake A",
    "Namesake B",
    "Stage",
    "Group",
    "Seed A",
    "Seed B",
    "Conceded by",
    "Points set A",
    "Points set B",
    "Reason for the points",
];
const OF_SEATS: [[&str; 4]; 2] =
    [["Player A", "Team A", "Namesake A", "Seed A"], ["Player B", "Team B", "Namesake B", "Seed B"]];

/// A header and rows that [`read`](super::read) takes back as the same lines, but for email addresses.
/// The counters come last, so that the other columns keep their places.
pub fn rows(lines: &[Line], scoring: &Scoring, entrants: Entrants) -> Vec<Vec<String>> {
    let records: Vec<HashMap<&str, String>> = lines.iter().map(record).collect();
    let used =
        IF_USED.into_iter().filter(|heading| records.iter().any(|record| record.contains_key(heading)));
    let headings: Vec<&str> = ALWAYS.into_iter().chain(used).collect();
    let counters =
        scoring.counters.iter().flat_map(|counter| ["A", "B"].map(|seat| format!("{} {seat}", counter.name)));
    let player: &str = if entrants == Entrants::Pairs { "Pair" } else { "Player" };
    let worded = headings.iter().map(|heading| heading.replace("Player", player));
    let mut rows: Vec<Vec<String>> = vec![worded.chain(counters).collect()];
    for (mut record, line) in records.into_iter().zip(lines) {
        let mut cells: Vec<String> =
            headings.iter().map(|heading| record.remove(heading).unwrap_or_default()).collect();
        for counter in &scoring.counters {
            cells.extend(match &line.placement {
                Placement::Game { state: State::Played(given, _), .. } => {
                    [&given.a, &given.b].map(|own| own.counters.get(&counter.id).unwrap_or(&0).to_string())
                }
                _ => Default::default(),
            });
        }
        rows.push(cells);
    }
    rows
}

/// A line's cells, by heading.
fn record(line: &Line) -> HashMap<&'static str, String> {
    let mut cells = HashMap::from([("Round", line.round.to_string())]);
    let Staging { stage, group, seeds } = line.staging;
    cells.extend(stage.map(|stage| ("Stage", stage.to_string())));
    cells.extend(group.map(|group| ("Group", group_letter(group))));
    for ((person, seed), [name, team, namesake, seeded]) in
        line.placement.players().into_iter().zip(seeds).zip(OF_SEATS)
    {
        cells.insert(if person.team == Team::Itself { team } else { name }, person.name.clone());
        if let Team::Theirs(theirs) = &person.team {
            cells.insert(team, theirs.clone());
        }
        cells.extend(person.namesake.map(|number| (namesake, number.to_string())));
        cells.extend(seed.map(|seed| (seeded, seed.to_string())));
    }
    let status: Status = match &line.placement {
        Placement::Game { table, a, b, state } => {
            cells.extend(table.map(|table| ("Table", table.to_string())));
            match state {
                State::Open => Status::Open,
                State::Postponed => Status::Postponed,
                State::Played(given, points) => {
                    add_result(&mut cells, given, points.as_ref(), a, b);
                    Status::Played
                }
            }
        }
        Placement::Walkover { winner, loser, has_dropped } => {
            cells.insert("Winner", write_winner(Winner::A, winner, loser).to_owned());
            if *has_dropped { Status::Retired } else { Status::ForfeitWin }
        }
        Placement::Rest { .. } => Status::Rests,
        Placement::NoGame { reason, .. } => match reason {
            Benched::Bye { .. } | Benched::AwardedBye => Status::Bye,
            Benched::SitsOut => Status::SitsOut,
            Benched::NoShow => Status::Absent,
            Benched::Retired => Status::Retired,
            Benched::ForfeitWin | Benched::Walkover { .. } => Status::ForfeitWin,
            Benched::Credit { points } => {
                cells.insert("Points given", points.to_string());
                Status::PointsGiven
            }
        },
    };
    if status != Status::Open || !is_plain_match(line) {
        cells.insert("Status", status.word().to_owned());
    }
    cells
}

fn add_result(
    cells: &mut HashMap<&'static str, String>,
    given: &Given,
    points: Option<&SetPoints>,
    a: &Person,
    b: &Person,
) {
    let figures: [(&'static str, Option<i32>); 4] = [
        ("Score A", given.a.vp),
        ("Score B", given.b.vp),
        ("Secondary A", given.a.secondary),
        ("Secondary B", given.b.secondary),
    ];
    for (heading, figure) in figures {
        cells.extend(figure.map(|figure| (heading, figure.to_string())));
    }
    if let Some(points) = points {
        cells.insert("Points set A", points.a.to_string());
        cells.insert("Points set B", points.b.to_string());
        cells.insert("Reason for the points", points.reason.clone());
    }
    if let Some(winner) = given.winner {
        cells.insert("Winner", write_winner(winner, a, b).to_owned());
    }
    if let Some(seat) = given.conceded {
        cells.insert("Conceded by", write_winner(seat.pick(Winner::A, Winner::B), a, b).to_owned());
    }
}

/// A match's own row does not say whether the match is over. It has a status only if a team could pass for a bye.
fn is_plain_match(line: &Line) -> bool {
    line.placement.players().iter().all(|own| own.team == Team::Itself && !stands_in(&own.name))
}
