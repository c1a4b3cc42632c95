//! A game's outcome in words.

use std::fmt::Display;

use crate::scoring::{Outcome, SECONDARY, Scoring, Seat, Winner};
use crate::text::{capitalised, in_sentence};
use crate::words::each_once;

/// "7–2", with whatever else the scores do not say.
pub fn describe_outcome(outcome: &Outcome, scoring: &Scoring, a: &str, b: &str) -> String {
    if !scoring.score.used {
        return capitalised(&format!("{}{}", verdict(outcome, a, b), figures(outcome, scoring, a, b)));
    }
    format!("{}{}", scoreline(outcome.a.vp, outcome.b.vp), outcome_remarks(outcome, scoring, a, b))
}

/// A dash beside a minus sign is hard to read, so negative scores get a word.
pub fn scoreline<N: Copy + Default + Display + Ord>(first: N, second: N) -> String {
    if first.min(second) < N::default() {
        format!("{first} to {second}")
    } else {
        format!("{first}–{second}")
    }
}

/// What there is to say of an outcome beyond its raw scores, to follow them. Usually nothing.
pub fn outcome_remarks(outcome: &Outcome, scoring: &Scoring, a: &str, b: &str) -> String {
    let figures: String = figures(outcome, scoring, a, b);
    if outcome.conceded || outcome.winner_overridden() {
        return format!("{figures}, {}", verdict(outcome, a, b));
    }
    figures
}

fn verdict(outcome: &Outcome, a: &str, b: &str) -> String {
    match (outcome.conceded_by(), outcome.winner) {
        (Some(seat), _) => format!("conceded by {}", seat.pick(a, b)),
        (None, Winner::A) => format!("won by {a}"),
        (None, Winner::B) => format!("won by {b}"),
        (None, Winner::Draw) => "a draw".to_owned(),
        (None, Winner::Neither) => "both lose".to_owned(),
    }
}

/// " (casualties: Ada 3, Ben 1)", for each figure that either player has.
fn figures(outcome: &Outcome, scoring: &Scoring, a: &str, b: &str) -> String {
    let known = scoring.counters.iter().map(|counter| counter.id.as_str());
    let recorded = outcome.a.counters.iter().chain(outcome.b.counters.iter()).map(|(id, _)| id);
    let mut parts: Vec<String> = Vec::new();
    for id in each_once(known.chain(recorded).chain([SECONDARY])) {
        let name: String = if id == SECONDARY { id.to_owned() } else { in_sentence(&scoring.name_of(id)) };
        let is_tick: bool = scoring.is_tick(id);
        parts.push(match Seat::BOTH.map(|seat| outcome.score(seat).figure(id)) {
            [0, 0] => continue,
            [1, 0] if is_tick => format!("{name}: {a}"),
            [0, 1] if is_tick => format!("{name}: {b}"),
            [1, 1] if is_tick => format!("{name}: both"),
            [of_a, of_b] => format!("{name}: {a} {of_a}, {b} {of_b}"),
        });
    }
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) }
}
