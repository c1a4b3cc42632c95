//! What ten times the players cost.

use std::time::Duration;

use serde_json::json;

use crate::service::Service;
use crate::timings::{Timings, time};

const SIZES: [usize; 2] = [200, 2000];
const RUNS: usize = 15;

pub fn compare(service: &Service) {
    for players in SIZES {
        service.event(&format!("of-{players}"), &json!({}), players, &[]);
        (1..=5).for_each(|round| service.play(&format!("of-{players}"), round));
    }
    // A change comes first, so that nothing can be answered from memory.
    let afresh = |path: &'static str| {
        move |players: usize, run: usize| {
            service.json("PATCH", &format!("/of-{players}"), &json!({"name": format!("{path} {run}")}));
            match path {
                "archive" => time(|| service.send("GET", &format!("/of-{players}/archive"), "")),
                _ => time(|| service.spectator().get(&format!("/e/of-{players}/{path}"))),
            }
        }
    };
    for path in ["standings", "standings.pdf", "archive"] {
        show(path, afresh(path));
    }
    show("import", |players, run| {
        let (slug, roster) = (format!("import-{players}-{run}"), roster(players));
        service.event(&slug, &json!({}), 0, &[]);
        time(|| service.send("POST", &format!("/{slug}/players/import"), &roster))
    });
}

/// The sizes take turns, so that a busy moment slows both.
fn show(what: &str, measure: impl Fn(usize, usize) -> Duration) {
    let runs: Vec<[Duration; 2]> = (0..RUNS).map(|run| SIZES.map(|players| measure(players, run))).collect();
    let [small, large]: [Timings; 2] = [0, 1].map(|size| runs.iter().map(|run| run[size]).collect());
    println!("  {what}: {:.1} times as long", large.percentile(50) / small.percentile(50));
    println!("    {} players: {small}\n    {} players: {large}", SIZES[0], SIZES[1]);
}

fn roster(players: usize) -> String {
    let row = |number: usize| {
        format!("Player {number},Club {},player{number}@example.org,Army {}\n", number / 8, number % 9)
    };
    std::iter::once("Name,Club,Email,Army\n".to_owned()).chain((0..players).map(row)).collect()
}
