//! The parts of the API whose JSON is one game's own.

mod spearhead;

use adjutant_domain::games::spearhead::{Army, System};
use adjutant_domain::games::{ListBuilder, horizon};
use adjutant_domain::lists::{Content, Rules};
use adjutant_domain::rulesets::Pack;
use schemars::{Schema, SchemaGenerator, json_schema};
pub use spearhead::{BASE, reinforcements, units};

use super::check::{Request, read};
use crate::api::body::Body;
use crate::api::openapi::schemas;
use crate::error::{Error, Result};

/// Reads a request to check an army, which is in the shape of the pack's game.
pub(super) fn read_check(pack: &Pack, body: &Body) -> Result<(Rules, Content)> {
    match pack.builder() {
        Some(builder) if System::with_builder(builder).is_some() => read(pack, body, Content::Spearhead),
        Some(builder) if builder.key() == horizon::Builder.key() => read(pack, body, Content::CommandHorizon),
        _ => Err(Error::invalid(format!(
            "{} has no list rules, so a person must check its lists.",
            pack.name()
        ))),
    }
}

/// What [`read_check`] reads.
pub fn check_request(generator: &mut SchemaGenerator) -> Schema {
    let shapes: [Schema; 2] =
        [schemas::whole::<Request<Army>>(generator), schemas::whole::<Request<horizon::Force>>(generator)];
    json_schema!({"anyOf": shapes})
}
