//! The draw beside `integer-blossom`, which solves the same round on the complete graph.
//!
//! `cargo bench -p adjutant-domain --bench draw -- [MODE [PLAYERS]]`, where MODE is one of:
//!
//! - `compare` (the default): every round of every field, by both, for 2,048 players
//! - `alone`: the same without the library, for 4,096 players
//! - `long-events`: the slowest draw in events of 30 rounds, and in round robins

mod measure;
#[path = "../../tests/pairing/rules.rs"]
mod rules;
mod scenario;
#[path = "../../tests/pairing/simulation.rs"]
mod simulation;

use std::error::Error;

use adjutant_domain::pairing::{Draw, Note, Request, draw, review};
use integer_blossom::min_weight_perfect_matching;
use measure::{Measured, measure, measure_once};
use rules::{Cost, Costs};
use scenario::{Clubs, Scenario, Scores, Sides};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const ROUNDS: u32 = 6;
const USUAL: Scores = Scores::UpTo(10);
const FIELDS: [(Sides, Clubs, Scores); 12] = [
    (Sides::None, Clubs::Ordinary, USUAL),
    (Sides::Equal, Clubs::Ordinary, USUAL),
    (Sides::Uneven, Clubs::Ordinary, USUAL),
    (Sides::TwoArmies, Clubs::Ordinary, USUAL),
    (Sides::None, Clubs::Five, USUAL),
    (Sides::None, Clubs::OneHuge, USUAL),
    (Sides::Uneven, Clubs::OneHuge, USUAL),
    (Sides::None, Clubs::Ordinary, Scores::WinPath),
    (Sides::Uneven, Clubs::Ordinary, Scores::WinPath),
    (Sides::Uneven, Clubs::Ordinary, Scores::UpTo(100)),
    (Sides::Uneven, Clubs::Ordinary, Scores::UpTo(2000)),
    (Sides::Uneven, Clubs::Ordinary, Scores::Seeded),
];

fn main() -> Outcome {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let players: Option<u32> = arguments.get(1).map(|typed| typed.parse()).transpose()?;
    match arguments.first().map(String::as_str) {
        None | Some("compare") => every_round(players.unwrap_or(2048), true),
        Some("alone") => every_round(players.unwrap_or(4096), false),
        Some("long-events") => long_events(),
        Some(other) => Err(format!("no mode {other}: use compare, alone or long-events").into()),
    }
}

/// Each round has our milliseconds, and how many times longer the library takes.
fn every_round(players: u32, with_library: bool) -> Outcome {
    let rounds: String = (1..=ROUNDS).map(|round| format!(" round {round} |")).collect();
    println!(
        "| sides | clubs | scores |{rounds} MB |\n| --- | --- | --- |{}",
        " --: |".repeat(ROUNDS as usize + 1)
    );
    for (sides, clubs, scores) in FIELDS {
        let scenario: Scenario = Scenario { players, sides, clubs, scores };
        let (mut cells, mut megabytes): (String, f64) = (String::new(), 0.0);
        scenario.play(ROUNDS, |request| {
            let ours: Measured<_> = measure(|| draw(request))?;
            let drawn: Draw = ours.result?;
            megabytes = megabytes.max(ours.megabytes);
            cells += &format!(" {:.1}", ours.milliseconds);
            if with_library {
                cells += &format!(" ({:.0}×)", library_time(request, &drawn)? / ours.milliseconds);
            }
            cells += " |";
            Ok(drawn)
        })?;
        println!("| {scenario} |{cells} {megabytes:.1} |");
    }
    Ok(())
}

/// Its milliseconds for the matching alone, in its narrowest safe type. It must find the cost that `drawn` has.
fn library_time(request: &Request, drawn: &Draw) -> Outcome<f64> {
    let costs: Costs = Costs::new(request, drawn.bye);
    let (weights, size): (Vec<i128>, usize) = (costs.weights(), costs.players.len());
    let narrow: Option<Vec<i64>> = weights
        .iter()
        .map(|&weight| i64::try_from(weight).ok().filter(|&weight| weight < i64::MAX / 16))
        .collect();
    let library: Measured<Vec<usize>> = measure_once(|| match &narrow {
        Some(weights) => min_weight_perfect_matching(weights, size),
        None => min_weight_perfect_matching(&weights, size),
    })?;
    let (ours, theirs): (Cost, Cost) = (
        costs.of_pairs(costs.pairs(drawn)),
        costs.of_pairs((0..size).zip(library.result).filter(|(a, b)| a < b)),
    );
    if ours != theirs {
        return Err(
            format!("in round {} integer-blossom found {theirs:?}, not {ours:?}", request.round).into()
        );
    }
    Ok(library.milliseconds)
}

fn long_events() -> Outcome {
    println!(
        "| sides | clubs | scores | players | rounds | slowest draw, ms | draws not exact | rematches |"
    );
    println!("| --- | --- | --- | --: | --: | --: | --: | --: |");
    for players in [10, 14, 15, 16, 22, 29, 30, 40, 4096] {
        for sides in [Sides::None, Sides::Equal] {
            let scenario: Scenario = Scenario { players, sides, clubs: Clubs::Ordinary, scores: USUAL };
            let rounds: u32 = (players - 1 + players % 2).min(30);
            let (mut slowest, mut inexact, mut rematches): (f64, u32, usize) = (0.0, 0, 0);
            scenario.play(rounds, |request| {
                let measured: Measured<_> = measure_once(|| draw(request))?;
                let drawn: Draw = measured.result?;
                (slowest, inexact) = (slowest.max(measured.milliseconds), inexact + u32::from(!drawn.exact));
                let notes = review(request, &drawn.games, &[]).games.into_iter().flatten();
                rematches += notes.filter(|note| matches!(note, Note::Rematch { .. })).count();
                Ok(drawn)
            })?;
            println!("| {scenario} | {players} | {rounds} | {slowest:.1} | {inexact} | {rematches} |");
        }
    }
    Ok(())
}
