//! A large season's page, against that of one a tenth the size.

use std::time::Duration;

use serde_json::json;

use crate::service::Service;
use crate::timings::{Timings, time};

/// How many events and people each season has.
const SIZES: [(usize, usize); 2] = [(20, 500), (200, 5000)];
/// About how many take part in an event. So everyone plays in two or three.
const FIELD: usize = 64;
const RUNS: usize = 31;

pub fn compare(service: &Service) {
    SIZES.into_iter().for_each(|(events, people)| build(service, events, people));
    for path in ["", "/standings.csv"] {
        let read =
            |(events, _): (usize, usize)| time(|| service.spectator().get(&format!("/s/of-{events}{path}")));
        let runs: Vec<[Duration; 2]> = (0..RUNS).map(|_| SIZES.map(read)).collect();
        let [small, large]: [Timings; 2] = [0, 1].map(|size| runs.iter().map(|run| run[size]).collect());
        println!("  /s/…{path}: {:.1} times as long", large.percentile(50) / small.percentile(50));
        for ((events, people), timings) in SIZES.into_iter().zip([small, large]) {
            println!("    {events} events and {people} people: {timings}");
        }
    }
}

/// Its events are played here. Their fields differ, which makes the exact shares as costly as they can be.
fn build(service: &Service, events: usize, people: usize) {
    let season: String = format!("of-{events}");
    let points = json!({"scheme": "share-of-field", "first": 100});
    service.call(
        "POST",
        "/seasons",
        &json!({"slug": season, "name": season, "best": 2, "points": points}).to_string(),
    );
    let mut everyone = (0..people).cycle();
    for number in 0..events {
        let slug: String = format!("{season}-{number}");
        service.event(&slug, &json!({"rounds": 1}), 0, &[]);
        let row = |person: usize| format!("Person {events}-{person},p{events}-{person}@example.org\n");
        let roster: String = everyone.by_ref().take(FIELD - 10 + number % 20).map(row).collect();
        service.send("POST", &format!("/{slug}/players/import"), &format!("Name,Email\n{roster}"));
        service.play(&slug, 1);
        service.send("POST", &format!("/{slug}/close"), "");
        service.call("PUT", &format!("/seasons/{season}/events/{slug}"), "{}");
    }
}
