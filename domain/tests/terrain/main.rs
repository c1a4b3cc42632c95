#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod cases;
mod editing;
mod generated;
mod other_rules;
mod tables;

use adjutant_domain::games::TerrainRules;
use adjutant_domain::rulesets::{Period, built_in};

fn rules_in(id: &str, period: Option<&Period>) -> Box<dyn TerrainRules> {
    built_in().iter().find(|pack| pack.id() == id).unwrap().terrain_rules(period).unwrap()
}

fn spearhead() -> Box<dyn TerrainRules> {
    rules_in("spearhead", None)
}

fn modern() -> Box<dyn TerrainRules> {
    rules_in("modern-spearhead", None)
}
