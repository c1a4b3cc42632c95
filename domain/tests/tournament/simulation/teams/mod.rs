//! Random team events and doubles, played to their end and held against a simple model after every step.

mod day;
mod model;
mod steps;

use std::collections::BTreeSet;
use std::thread;

use day::Day;
use steps::{OF_ANY_EVENT, OF_TEAMS, Step};

/// Each size twice, and so each format with each way of making match-ups.
const TEAM_EVENTS: u64 = 22;
const DOUBLES_EVENTS: u64 = 15;
const AT_ONCE: u64 = 4;

/// Plays `events` seeds, or as many as `SIMULATED_EVENTS` says. Each of the `steps` must have been allowed in one.
fn simulate(events: u64, begin: fn(u64) -> Day, steps: &[Step]) {
    let events = std::env::var("SIMULATED_EVENTS").map_or(events, |events| events.parse().unwrap());
    let play_from = |first: u64| -> Vec<&str> {
        (first..events).step_by(AT_ONCE as usize).flat_map(|seed| begin(seed).play(steps)).collect()
    };
    let taken: BTreeSet<&str> = thread::scope(|scope| {
        let threads: Vec<_> = (0..AT_ONCE).map(|first| scope.spawn(move || play_from(first))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(taken, steps.iter().map(|(name, _)| *name).collect());
}

#[test]
fn random_team_events_match_a_simple_model_and_can_be_played_to_the_end() {
    simulate(TEAM_EVENTS, Day::of_teams, &[OF_ANY_EVENT, OF_TEAMS].concat());
}

#[test]
fn random_doubles_events_match_a_simple_model_and_can_be_played_to_the_end() {
    simulate(DOUBLES_EVENTS, Day::of_pairs, OF_ANY_EVENT);
}
