//! Random events, played on the domain's commands. `tests/service/simulation` plays the first few over HTTP.

mod on_commands;
mod projection;
mod shared;
mod teams;

use on_commands::OnCommands;

const EVENTS: u64 = 200;

#[test]
fn the_standings_match_a_simple_model_after_every_step_of_random_events() {
    shared::simulate(EVENTS, OnCommands::create, |_, _| {});
}

#[test]
fn random_events_in_every_format_keep_its_rules_and_can_be_played_to_the_end() {
    shared::staged::simulate(EVENTS / 2, OnCommands::create, |_| {});
}
