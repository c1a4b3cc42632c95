#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod armies;

use adjutant_domain::rulesets::{Pack, built_in};

fn pack(id: &str) -> &'static Pack {
    built_in().iter().find(|pack| pack.id() == id).unwrap()
}
