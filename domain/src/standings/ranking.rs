//! Orders players by points or by wins, then splits each level group by one tiebreak after another.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::ledger::Ledger;
use super::{Adjustment, Figure, Line, PlacedBy, Row, give_places};
use crate::EntryNumber;
use crate::scoring::{RankBy, Tiebreak};

pub(super) fn rank(players: &[EntryNumber], adjustments: &[Adjustment], ledger: &Ledger<'_>) -> Vec<Row> {
    let mut by_player: HashMap<EntryNumber, Vec<Adjustment>> = HashMap::new();
    for adjustment in adjustments {
        by_player.entry(adjustment.entry).or_default().push(*adjustment);
    }
    let mut rows: Vec<Row> = Vec::with_capacity(players.len());
    for &entry in players {
        rows.push(unplaced(entry, &by_player.remove(&entry).unwrap_or_default(), ledger));
    }
    rows.sort_by_key(|row| (Reverse(row.lead), row.entry));

    for tiebreak in &ledger.scorer.scoring.tiebreaks {
        for group in rows.chunk_by_mut(are_level) {
            let entries: Vec<EntryNumber> = group.iter().map(|row| row.entry).collect();
            for (row, figure) in group.iter_mut().zip(ledger.figures(tiebreak, &entries)) {
                row.tiebreaks.push(if *tiebreak == Tiebreak::Points {
                    Figure(i128::from(row.points).into())
                } else {
                    figure
                });
            }
            group.sort_by_key(|row| Reverse(row.tiebreaks.last().map(|figure| figure.merit(tiebreak))));
        }
    }

    give_places(&mut rows, are_level);
    rows
}

fn unplaced(entry: EntryNumber, adjustments: &[Adjustment], ledger: &Ledger<'_>) -> Row {
    let lines: Vec<Line> = ledger.lines(entry).copied().collect();
    let mut running: Vec<i64> = Vec::with_capacity(lines.len());
    let mut total: i64 = 0;
    for (line, round) in lines.iter().zip(1_usize..) {
        let shown_here = adjustments.iter().filter(|one| (one.round as usize).clamp(1, lines.len()) == round);
        total += i64::from(line.points()) + shown_here.map(|one| i64::from(one.points)).sum::<i64>();
        running.push(total);
    }
    let adjusted: i64 = adjustments.iter().map(|one| i64::from(one.points)).sum();
    let points = ledger.points(entry) + adjusted;
    Row {
        entry,
        place: 0,
        shares_place: false,
        points,
        lead: if ledger.scorer.scoring.rank_by == RankBy::Wins { ledger.wins(entry) } else { points },
        counters: ledger.counters(entry),
        lines,
        adjusted,
        running,
        tiebreaks: Vec::new(),
        stage: 1,
        placed_by: PlacedBy::Points,
    }
}

fn are_level(one: &Row, other: &Row) -> bool {
    one.lead == other.lead && one.tiebreaks == other.tiebreaks
}
