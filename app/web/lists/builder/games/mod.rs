//! The fields of each game's lists, with one file per game.

mod horizon;
mod spearhead;

use adjutant_domain::lists::Content;

use super::{Binding, Panels};
use crate::error::{Error, Result};

pub(super) fn panels(binding: Binding<'_>, content: &mut Content) -> Result<Panels> {
    match content {
        Content::Spearhead(army) => spearhead::panels(binding, army),
        Content::CommandHorizon(force) => horizon::panels(binding, force),
        _ => Err(Error::conflict("This list was not made in the builder.")),
    }
}
