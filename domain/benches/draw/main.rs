//! The draw beside two libraries that solve the same round on the complete graph.
//!
//! `cargo bench -p adjutant-domain --bench draw -- [MODE]`, where MODE is one of:
//!
//! - `compare` (the default): round 5, by us and by `integer-blossom`
//! - `compare-all`: the same with `rustworkx-core` too, which takes several minutes
//! - `rustworkx-1024`: only `rustworkx-core`'s milliseconds for 1,024 players with no sides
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
use rules::{Cost, Costs, complete_graph, rustworkx};
use rustworkx_core::petgraph::graph::UnGraph;
use scenario::{Clubs, Scenario, Sides};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    match std::env::args().skip(1).find(|argument| !argument.starts_with("--")).as_deref() {
        None | Some("compare") => compare(false),
        Some("compare-all") => compare(true),
        Some("rustworkx-1024") => rustworkx_alone(),
        Some("long-events") => long_events(),
        Some(other) => {
            Err(format!("no mode {other}: use compare, compare-all, rustworkx-1024 or long-events").into())
        }
    }
}

fn compare(with_rustworkx: bool) -> Outcome {
    println!(
        "| sides | clubs | players | ours, ms | MB | integer-blossom, ms | MB | rustworkx-core, ms | ratio |"
    );
    println!("| --- | --- | --: | --: | --: | --: | --: | --: | --: |");
    for (sides, clubs) in [
        (Sides::None, Clubs::None),
        (Sides::None, Clubs::Ordinary),
        (Sides::Equal, Clubs::None),
        (Sides::Equal, Clubs::Ordinary),
        (Sides::None, Clubs::Five),
        (Sides::None, Clubs::OneHuge),
        (Sides::Uneven, Clubs::Ordinary),
    ] {
        for players in [64, 256, 1024, 2048] {
            compare_one(Scenario { players, sides, clubs }, with_rustworkx)?;
        }
    }
    Ok(())
}

fn compare_one(scenario: Scenario, with_rustworkx: bool) -> Outcome {
    let request: Request = scenario.round_five()?;
    let ours: Measured<_> = measure(|| draw(&request))?;
    let costs: Costs = Costs::new(&request, None);
    let our_cost: Cost = costs.of_pairs(costs.pairs(&ours.result?));
    let agree = |library: &str, cost: Cost| -> Outcome {
        if cost == our_cost {
            Ok(())
        } else {
            Err(format!("{library} found {cost:?}, not {our_cost:?}").into())
        }
    };

    // The libraries are timed on the matching alone, and integer-blossom in its narrowest safe type.
    let weights: Vec<i128> = costs.weights();
    let size: usize = costs.players.len();
    let narrow: Option<Vec<i64>> = weights
        .iter()
        .map(|&weight| i64::try_from(weight).ok().filter(|&weight| weight < i64::MAX / 16))
        .collect();
    let blossom: Measured<Vec<usize>> = measure(|| match &narrow {
        Some(weights) => min_weight_perfect_matching(weights, size),
        None => min_weight_perfect_matching(&weights, size),
    })?;
    agree("integer-blossom", costs.of_pairs((0..size).zip(blossom.result).filter(|(a, b)| a < b)))?;

    let (mut fastest, mut rustworkx_time): (f64, String) = (blossom.milliseconds, String::new());
    if with_rustworkx {
        let graph: UnGraph<(), i128> = complete_graph(&weights);
        let measured: Measured<_> = measure(|| rustworkx(&graph))?;
        agree("rustworkx-core", costs.of_pairs(measured.result))?;
        (fastest, rustworkx_time) =
            (fastest.min(measured.milliseconds), format!("{:.1}", measured.milliseconds));
    }
    println!(
        "| {scenario} | {:.2} | {:.1} | {:.1} | {:.1} | {rustworkx_time} | {:.2} |",
        ours.milliseconds,
        ours.megabytes,
        blossom.milliseconds,
        blossom.megabytes,
        fastest / ours.milliseconds,
    );
    Ok(())
}

fn rustworkx_alone() -> Outcome {
    let request: Request = Scenario { players: 1024, sides: Sides::None, clubs: Clubs::None }.round_five()?;
    let graph: UnGraph<(), i128> = complete_graph(&Costs::new(&request, None).weights());
    println!("{:.0}", measure(|| rustworkx(&graph))?.milliseconds);
    Ok(())
}

fn long_events() -> Outcome {
    println!("| sides | clubs | players | rounds | slowest draw, ms | draws not exact | rematches |");
    println!("| --- | --- | --: | --: | --: | --: | --: |");
    for players in [10, 14, 15, 16, 22, 29, 30, 40, 4096] {
        for sides in [Sides::None, Sides::Equal] {
            let scenario: Scenario = Scenario { players, sides, clubs: Clubs::Ordinary };
            let rounds: u32 = (players - 1 + players % 2).min(30);
            let (mut slowest, mut inexact, mut rematches): (f64, u32, usize) = (0.0, 0, 0);
            scenario.play(rounds, rounds, |request| {
                let measured: Measured<_> = measure_once(|| draw(request))?;
                let drawn: Draw = measured.result?;
                (slowest, inexact) = (slowest.max(measured.milliseconds), inexact + u32::from(!drawn.exact));
                let notes = review(request, &drawn.games, &[]).games.into_iter().flatten();
                rematches += notes.filter(|note| matches!(note, Note::Rematch { .. })).count();
                Ok(drawn)
            })?;
            println!("| {scenario} | {rounds} | {slowest:.1} | {inexact} | {rematches} |");
        }
    }
    Ok(())
}
