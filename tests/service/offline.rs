//! Forms on a bad network, in a real browser.

mod builder;
mod devices;
mod my_game;
mod reports;
mod slips;
mod wifi;

use wifi::{Fault, Wifi};

use crate::support::*;

/// A and B are at a table in a Spearhead event. With no `scenario`, their sheet asks what they played.
async fn spearhead_game(scenario: Option<&str>) -> Event {
    let event = Event::with(json!({"ruleset": "spearhead"}), "AB").await;
    if let Some(scenario) = scenario {
        event.patch("/rounds/1/scenario", json!({"scenario": {"fixed": scenario}})).await.ok();
    }
    event.pair(1, "AB").await;
    event
}

fn link(event: &Event, name: &str) -> String {
    format!("{}/p/{}", event.server.origin, event.token(name))
}

/// How many entries of the history start with `words`.
async fn times_done(event: &Event, words: &str) -> usize {
    let history = event.get("/history").await.ok();
    let summaries = items(&history["entries"]).iter().map(|entry| entry["summary"].as_str().unwrap());
    summaries.filter(|summary| summary.starts_with(words)).count()
}

fn scores(a: i32, b: i32) -> Value {
    json!({"a": {"vp": a}, "b": {"vp": b}})
}
