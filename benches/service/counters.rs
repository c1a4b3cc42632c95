//! What counters cost the standings.

use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::service::Service;
use crate::timings::{Timings, time};

const PLAYERS: usize = 2000;
const RUNS: usize = 31;
const COUNTERS: [&str; 6] = ["casualties", "passes", "fouls", "catches", "blocks", "blitzes"];

/// Every counter has a bonus and an award, and both events have three tiebreaks. The two take turns.
pub fn compare(service: &Service) {
    let scoring: Value = json!({
        "counters": COUNTERS.map(|id| json!({"id": id, "name": id, "award": true})),
        "bonuses": COUNTERS.map(|id| json!({"kind": "each", "of": id, "points": 1, "cap": 3})),
        "tiebreaks": ["difference:casualties", "for:passes", "opponents:fouls"],
    });
    service.event("plain", &json!({"scoring": {"tiebreaks": ["margin", "vp", "sos-sum"]}}), PLAYERS, &[]);
    service.event("counted", &json!({"scoring": scoring}), PLAYERS, &[]);
    for round in 1..=5 {
        service.play("plain", round);
        play_with_counters(service, round);
    }
    for path in ["/e/{}/standings", "/api/v1/events/{}/standings"] {
        // A change comes first, so that nothing can be answered from memory.
        let afresh = |slug: &str, run: usize| {
            service.json("PATCH", &format!("/{slug}"), &json!({"name": format!("Run {run}")}));
            time(|| service.spectator().get(&path.replace("{}", slug)))
        };
        let (plain, counted): (Vec<Duration>, Vec<Duration>) =
            (0..RUNS).map(|run| (afresh("plain", run), afresh("counted", run))).unzip();
        let (plain, counted) = (Timings::from_iter(plain), Timings::from_iter(counted));
        println!("  {path}: {:.2} times as long", counted.percentile(50) / plain.percentile(50));
        println!("    plain: {plain}\n    six counters: {counted}");
    }
}

fn play_with_counters(service: &Service, round: u32) {
    let mut dice = fastrand::Rng::with_seed(round.into());
    let mut seat = || {
        let counters: Map<String, Value> =
            COUNTERS.iter().map(|id| (id.to_string(), json!(dice.u8(1..=5)))).collect();
        json!({"vp": dice.u8(0..=10), "counters": counters})
    };
    for game in service.publish("counted", round) {
        service.json(
            "POST",
            &format!("/counted/games/{}/reports", game["id"]),
            &json!({"a": seat(), "b": seat()}),
        );
    }
}
