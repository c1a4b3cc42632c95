//! Rounds and results as rows.

use std::collections::HashMap;

use adjutant_domain::commands::imports::{Placing, State};
use adjutant_domain::tournament::round::Benched;

use super::Line;
use super::words::{Status, write_winner};

const ALWAYS: [&str; 8] =
    ["Round", "Table", "Player A", "Player B", "Score A", "Score B", "Winner", "Status"];
const IF_USED: [&str; 5] = ["Secondary A", "Secondary B", "Points given", "Namesake A", "Namesake B"];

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
    let (player, status) = match &line.placing {
        Placing::Game { table, a, b, state } => {
            cells.insert("Player B", b.name.clone());
            cells.extend(b.namesake.map(|number| ("Namesake B", number.to_string())));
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
            (a, status)
        }
        Placing::NoGame { player, reason } => match reason {
            Benched::Bye { .. } | Benched::AwardedBye => (player, Status::Bye),
            Benched::SitsOut => (player, Status::SitsOut),
            Benched::NoShow => (player, Status::Absent),
            Benched::ForfeitWin => (player, Status::ForfeitWin),
            Benched::Credit { points } => {
                cells.insert("Points given", points.to_string());
                (player, Status::PointsGiven)
            }
        },
    };
    cells.extend([("Player A", player.name.clone()), ("Status", status.word().to_owned())]);
    cells.extend(player.namesake.map(|number| ("Namesake A", number.to_string())));
    cells
}
