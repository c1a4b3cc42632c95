//! Rounds and results as rows.

use std::collections::HashMap;

use adjutant_domain::commands::imports::{Placing, Staging, State};
use adjutant_domain::formats::round_robin::group_letter;
use adjutant_domain::scoring::Winner;
use adjutant_domain::tournament::round::Benched;

use super::Line;
use super::words::{Status, write_winner};

const ALWAYS: [&str; 8] =
    ["Round", "Table", "Player A", "Player B", "Score A", "Score B", "Winner", "Status"];
const IF_USED: [&str; 9] = [
    "Secondary A",
    "Secondary B",
    "Points given",
    "Namesake A",
    "Namesake B",
    "Stage",
    "Group",
    "Seed A",
    "Seed B",
];
const OF_SEATS: [[&str; 3]; 2] = [["Player A", "Namesake A", "Seed A"], ["Player B", "Namesake B", "Seed B"]];

/// A header and rows that [`read`](super::read) takes back as the same lines, but for email addresses.
pub fn rows(lines: &[Line]) -> Vec<Vec<String>> {
    let records: Vec<HashMap<&str, String>> = lines.iter().map(record).collect();
    let used =
        IF_USED.into_iter().filter(|heading| records.iter().any(|record| record.contains_key(heading)));
    let headings: Vec<&str> = ALWAYS.into_iter().chain(used).collect();
    let mut rows = vec![headings.iter().map(ToString::to_string).collect()];
    for mut record in records {
        rows.push(headings.iter().map(|heading| record.remove(heading).unwrap_or_default()).collect());
    }
    rows
}

/// A line's cells, by heading.
fn record(line: &Line) -> HashMap<&'static str, String> {
    let mut cells = HashMap::from([("Round", line.round.to_string())]);
    let Staging { stage, group, seeds } = line.staging;
    cells.extend(stage.map(|stage| ("Stage", stage.to_string())));
    cells.extend(group.map(|group| ("Group", group_letter(group))));
    for ((person, seed), [name, namesake, seeded]) in
        line.placing.players().into_iter().zip(seeds).zip(OF_SEATS)
    {
        cells.insert(name, person.name.clone());
        cells.extend(person.namesake.map(|number| (namesake, number.to_string())));
        cells.extend(seed.map(|seed| (seeded, seed.to_string())));
    }
    let status: Status = match &line.placing {
        Placing::Game { table, a, b, state } => {
            cells.extend(table.map(|table| ("Table", table.to_string())));
            let (status, winner) = match *state {
                State::Open => (Status::Open, None),
                State::Postponed => (Status::Postponed, None),
                State::Unscored(winner) => (Status::Played, Some(winner)),
                State::Played { a, b, winner } => {
                    cells.extend([("Score A", a.vp.to_string()), ("Score B", b.vp.to_string())]);
                    cells.extend(a.secondary.map(|score| ("Secondary A", score.to_string())));
                    cells.extend(b.secondary.map(|score| ("Secondary B", score.to_string())));
                    (Status::Played, winner)
                }
            };
            cells.extend(winner.map(|winner| ("Winner", write_winner(winner, a, b).to_owned())));
            status
        }
        Placing::Walkover { winner, loser, has_dropped } => {
            cells.insert("Winner", write_winner(Winner::A, winner, loser).to_owned());
            if *has_dropped { Status::Retired } else { Status::ForfeitWin }
        }
        Placing::Rest { .. } => Status::Rests,
        Placing::NoGame { reason, .. } => match reason {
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
    cells.insert("Status", status.word().to_owned());
    cells
}
