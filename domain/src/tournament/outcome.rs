//! A game's outcome in words.

use crate::scoring::{Outcome, Winner};

/// "7–2", with whatever else the scores do not say.
pub fn describe_outcome(outcome: &Outcome, a: &str, b: &str) -> String {
    format!("{}{}", scoreline(outcome.a.vp, outcome.b.vp), outcome_remarks(outcome, a, b))
}

/// A dash beside a minus sign is hard to read, so negative scores get a word.
pub fn scoreline(first: i32, second: i32) -> String {
    if first.min(second) < 0 { format!("{first} to {second}") } else { format!("{first}–{second}") }
}

/// What there is to say of an outcome beyond its scores, to follow them. Usually nothing.
pub fn outcome_remarks(outcome: &Outcome, a: &str, b: &str) -> String {
    let mut text = String::new();
    if (outcome.a.secondary, outcome.b.secondary) != (0, 0) {
        text += &format!(" (secondary: {a} {}, {b} {})", outcome.a.secondary, outcome.b.secondary);
    }
    if outcome.winner_overridden() {
        text += &match outcome.winner {
            Winner::A => format!(", won by {a}"),
            Winner::B => format!(", won by {b}"),
            Winner::Draw => ", a draw".to_owned(),
            Winner::Neither => ", both lose".to_owned(),
        };
    }
    text
}
