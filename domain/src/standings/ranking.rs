//! Orders players by points, then splits each level group by one tiebreak after another.

use std::cmp::Reverse;

use super::Row;
use super::ledger::Ledger;
use crate::Entry;
use crate::scoring::Scoring;

pub(super) fn rank(scoring: &Scoring, players: &[Entry], ledger: &Ledger<'_>) -> Vec<Row> {
    let mut rows: Vec<Row> = players
        .iter()
        .map(|&entry| Row {
            entry,
            place: 0,
            shares_place: false,
            points: ledger.points(entry) + ledger.adjustments(entry).iter().sum::<i64>(),
            adjustments: ledger.adjustments(entry),
            lines: ledger.lines(entry).to_vec(),
            tiebreaks: Vec::with_capacity(scoring.tiebreaks.len()),
        })
        .collect();
    rows.sort_by_key(|row| (Reverse(row.points), row.entry));

    for tiebreak in &scoring.tiebreaks {
        for group in rows.chunk_by_mut(are_level) {
            let entries: Vec<Entry> = group.iter().map(|row| row.entry).collect();
            for (row, figure) in group.iter_mut().zip(ledger.figures(*tiebreak, &entries)) {
                row.tiebreaks.push(figure);
            }
            group.sort_by(|above, below| below.tiebreaks.last().cmp(&above.tiebreaks.last()));
        }
    }

    let mut next_place: u32 = 1;
    for group in rows.chunk_by_mut(are_level) {
        let (place, shared) = (next_place, group.len() > 1);
        for row in group {
            (row.place, row.shares_place) = (place, shared);
            next_place += 1;
        }
    }
    rows
}

fn are_level(one: &Row, other: &Row) -> bool {
    one.points == other.points && one.tiebreaks == other.tiebreaks
}
