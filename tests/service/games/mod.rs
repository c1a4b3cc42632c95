//! Games with counters, bonuses and factions, and an organiser's own rules for them.

mod counters;
mod in_browser;
mod own_rules;

use reqwest::Method;

use crate::support::*;

const SCORING: &str = "/e/trial/desk/settings/scoring";

/// Blood Bowl with a point for each casualty. A plays B, and C plays D.
async fn match_day() -> Event {
    let scoring = json!({"bonuses": [{"kind": "each", "of": "casualties", "points": 1}]});
    let event = Event::with(json!({"ruleset": "blood-bowl", "scoring": scoring}), "ABCD").await;
    event.pair(1, "AB CD").await;
    event
}

fn played([a, b]: [i32; 2], [by_a, by_b]: [i32; 2]) -> Value {
    json!({"a": {"vp": a, "counters": {"casualties": by_a}}, "b": {"vp": b, "counters": {"casualties": by_b}}})
}

async fn enter(event: &Event, name: &str, report: Value) -> Answer {
    event.post(&format!("{}/reports", event.game_path(1, name).await), report).await
}
