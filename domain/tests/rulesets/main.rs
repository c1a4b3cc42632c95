#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod armies;
mod cards;
mod deployment;
mod game;
mod laying;
mod modifiers;
mod objectives;
mod packs;
mod plans;
mod secrets;
mod set_up;
mod sheets;

use adjutant_domain::rulesets::{Pack, built_in};

const SPEARHEADS: [&str; 2] = ["spearhead", "modern-spearhead"];
const EXAMPLE: &str = include_str!("../../packs/examples/lantern-wars.toml");

fn pack(id: &str) -> &'static Pack {
    static LANTERN_WARS: std::sync::LazyLock<Pack> =
        std::sync::LazyLock::new(|| Pack::parse(EXAMPLE).unwrap());
    built_in().iter().find(|pack| pack.id() == id).unwrap_or_else(|| {
        assert_eq!(id, LANTERN_WARS.id());
        &LANTERN_WARS
    })
}

fn from_json<T: serde::de::DeserializeOwned>(value: serde_json::Value) -> T {
    serde_json::from_value(value).unwrap()
}
