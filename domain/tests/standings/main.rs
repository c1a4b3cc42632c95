//! Points and standings, through the crate's public interface.

#![cfg(test)]

mod counters;
mod games;
mod points;
mod properties;
mod tiebreaks;

use adjutant_domain::EntryNumber;
use adjutant_domain::scoring::{Outcome, Preset, Score, Scoring};
use adjutant_domain::standings::{PlayedGame, RoundResults};

fn outcome(a: i32, b: i32) -> Outcome {
    Outcome::new(Score::bare(a), Score::bare(b), None).unwrap()
}

fn preset(id: &str) -> Scoring {
    Preset::common().iter().find(|preset| preset.id == id).unwrap().applied_to(&Scoring::default())
}

fn entries(count: u32) -> Vec<EntryNumber> {
    (1..=count).map(EntryNumber).collect()
}

/// Games are (a, b, a's score, b's score).
fn round(games: &[(u32, u32, i32, i32)], byes: &[u32]) -> RoundResults {
    RoundResults {
        games: games
            .iter()
            .map(|&(a, b, x, y)| PlayedGame {
                a: EntryNumber(a),
                b: EntryNumber(b),
                outcome: outcome(x, y),
                set_points: None,
            })
            .collect(),
        byes: byes.iter().copied().map(EntryNumber).collect(),
        ..RoundResults::default()
    }
}
