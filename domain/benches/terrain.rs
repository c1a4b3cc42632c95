//! How long 100 tables take to generate, and whether 10,000 of each kind are all legal.
//!
//! `cargo bench -p adjutant-domain --bench terrain`, with a smaller number of seeds after `--` if you like.

use std::error::Error;
use std::time::{Duration, Instant};

use adjutant_domain::games::TerrainRules;
use adjutant_domain::rulesets::built_in;
use adjutant_domain::terrain::{Ground, Order, TableMap};

const BATCH: u64 = 100;
const SEEDS: u64 = 10_000;

fn main() -> Result<(), Box<dyn Error>> {
    let seeds: u64 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(SEEDS);
    println!(
        "| game | ground | legal tables | 100 tables, median | 100 tables, slowest |\n| --- | --- | --- | --- | --- |"
    );
    for pack in built_in() {
        let Some(rules) = pack.terrain_rules(None) else { continue };
        for ground in Ground::ALL {
            let mut times: Vec<Duration> = Vec::new();
            for batch in 0..seeds.div_ceil(BATCH) {
                times.push(time_batch(&*rules, ground, batch * BATCH)?);
            }
            times.sort();
            let [median, slowest] = [times.len() / 2, times.len() - 1].map(|place| times[place].as_millis());
            println!(
                "| {} | {} | {} | {median} ms | {slowest} ms |",
                pack.name(),
                ground.id(),
                times.len() as u64 * BATCH
            );
        }
    }
    Ok(())
}

/// Fails if any of the tables has a finding.
fn time_batch(rules: &dyn TerrainRules, ground: Ground, first_seed: u64) -> Result<Duration, Box<dyn Error>> {
    let start: Instant = Instant::now();
    let mut maps: Vec<TableMap> = Vec::new();
    for seed in first_seed..first_seed + BATCH {
        maps.push(rules.generate(&Order::new(seed, ground))?);
    }
    let time: Duration = start.elapsed();
    for (map, seed) in maps.iter().zip(first_seed..) {
        rules.admit(map)?;
        if let Some(finding) = rules.findings(map).first() {
            return Err(format!("seed {seed} on {} ground: {}", ground.id(), finding.message).into());
        }
    }
    Ok(time)
}
