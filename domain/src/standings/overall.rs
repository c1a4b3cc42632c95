//! An event's standings, from those of its stages.

use std::collections::{HashMap, HashSet};

use super::{Line, Row, give_places};
use crate::EntryNumber;

/// Those who reached the last stage, in its order, and then the rest in the order of the last stage that they
/// played. Each row has the rounds and points of every stage, and the tiebreaks of its last.
///
/// `stages` are in the order of play, each with its number of rounds.
pub fn overall(stages: &[(&[Row], usize)]) -> Vec<Row> {
    let mut listed: HashSet<EntryNumber> = HashSet::new();
    let mut rows: Vec<Row> = Vec::new();
    for (stage_rows, _) in stages.iter().rev() {
        rows.extend(stage_rows.iter().filter(|row| listed.insert(row.entry)).cloned());
    }
    give_places(&mut rows, |one, other| (one.stage, one.place) == (other.stage, other.place));

    for row in &mut rows {
        (row.points, row.adjusted, row.lines, row.running) = (0, 0, Vec::new(), Vec::new());
        row.counters.fill(0);
    }
    for &(stage_rows, rounds) in stages {
        let by_entry: HashMap<EntryNumber, &Row> = stage_rows.iter().map(|row| (row.entry, row)).collect();
        for row in &mut rows {
            add_stage(row, by_entry.get(&row.entry).copied(), rounds);
        }
    }
    rows
}

fn add_stage(row: &mut Row, in_stage: Option<&Row>, rounds: usize) {
    let Some(in_stage) = in_stage else {
        row.lines.extend(vec![Line::Blank; rounds]);
        row.running.extend(vec![row.points; rounds]);
        return;
    };
    row.lines.extend(&in_stage.lines);
    row.running.extend(in_stage.running.iter().map(|total| row.points + total));
    row.points += in_stage.points;
    row.adjusted += in_stage.adjusted;
    for (total, in_stage) in row.counters.iter_mut().zip(&in_stage.counters) {
        *total += in_stage;
    }
}
