//! Measures the real program from outside, over loopback. `scripts/bench` runs it, and
//! `docs/performance.md` has the figures.

#![expect(clippy::unwrap_used, clippy::expect_used, reason = "a benchmark that cannot run should stop")]

mod client;
mod counters;
mod growth;
mod hall;
mod rates;
mod requests;
mod season;
mod service;
mod teams;
mod timings;

use service::Service;

type Part = fn(&Service);

const PARTS: [(&str, Part); 13] = [
    ("draw", requests::draw),
    ("league", requests::league),
    ("cards", requests::cards),
    ("hall", hall::over_nine_seconds),
    ("rush", hall::in_one_instant),
    ("standings", hall::read_standings),
    ("pages", rates::pages),
    ("reports", rates::reports),
    ("growth", growth::compare),
    ("counters", counters::compare),
    ("teams", teams::compare),
    ("terrain", requests::terrain),
    ("season", season::compare),
];

/// Runs the parts that its arguments name, or all, each on a program and database of its own.
fn main() {
    rlimit::increase_nofile_limit(65_536).unwrap();
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = PARTS.map(|(name, _)| name);
    assert!(wanted.iter().all(|name| names.contains(&name.as_str())), "the parts are {names:?}");
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            part(&Service::start());
        }
    }
}
