//! Rounds and results as rows.

use super::words::{Status, write_winner};
use super::{Line, Person, Placing, Reason, State};

/// The first columns are always written; the others only if a row has something for them.
const HEADINGS: [&str; 15] = [
    "Round",
    "Table",
    "Player A",
    "Player B",
    "Score A",
    "Score B",
    "Winner",
    "Status",
    "Secondary A",
    "Secondary B",
    "Points given",
    "Email A",
    "Email B",
    "Namesake A",
    "Namesake B",
];
const ALWAYS: usize = 8;

/// A header and rows that [`read`](super::read) takes back as the same lines.
pub fn rows(lines: &[Line]) -> Vec<Vec<String>> {
    let rows: Vec<_> = lines.iter().map(row).collect();
    let used = |column: usize| rows.iter().any(|row| !row[column].is_empty());
    // A lone secondary column would be read as holding both players' scores.
    let wanted = |column: &usize| match HEADINGS[*column] {
        "Secondary A" => used(*column) || used(column + 1),
        "Secondary B" => used(*column) || used(column - 1),
        _ => *column < ALWAYS || used(*column),
    };
    let columns: Vec<usize> = (0..HEADINGS.len()).filter(wanted).collect();
    let header = HEADINGS.map(str::to_owned);
    [&header]
        .into_iter()
        .chain(&rows)
        .map(|row| columns.iter().map(|it| row[*it].clone()).collect())
        .collect()
}

fn row(line: &Line) -> [String; HEADINGS.len()] {
    let (mut table, mut opponent, mut scores, mut winner, mut credit) = (None, None, None, None, None);
    let (player, status) = match &line.placing {
        Placing::Game { table: number, a, b, state } => {
            (table, opponent) = (*number, Some(b));
            let status = match *state {
                State::Open => Status::Open,
                State::Postponed => Status::Postponed,
                State::Played { a: first, b: second, winner: named } => {
                    (scores, winner) = (Some((first, second)), named.map(|named| write_winner(named, a, b)));
                    Status::Played
                }
            };
            (a, status)
        }
        Placing::NoGame { player, reason } => {
            let status = match *reason {
                Reason::Bye => Status::Bye,
                Reason::SitsOut => Status::SitsOut,
                Reason::Absent => Status::Absent,
                Reason::ForfeitWin => Status::ForfeitWin,
                Reason::PointsGiven(points) => {
                    credit = Some(points);
                    Status::PointsGiven
                }
            };
            (player, status)
        }
    };
    [
        line.round.to_string(),
        text(table),
        player.name.clone(),
        text(opponent.map(|person: &Person| &person.name)),
        text(scores.map(|(a, _)| a.vp)),
        text(scores.map(|(_, b)| b.vp)),
        text(winner),
        status.word().to_owned(),
        text(scores.and_then(|(a, _)| a.secondary)),
        text(scores.and_then(|(_, b)| b.secondary)),
        text(credit),
        text(player.email.as_ref()),
        text(opponent.and_then(|person| person.email.as_ref())),
        text(player.namesake),
        text(opponent.and_then(|person| person.namesake)),
    ]
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
