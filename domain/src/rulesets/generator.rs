//! The code that makes a pack's scenarios and tables, if it names any.

use serde::Deserialize;

use super::modifier::Rule;
use super::{Pack, Period};
use crate::games::registry::GeneratorKey;
use crate::games::{Generator, TerrainRules};
use crate::refusal::{self, Refusal};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GeneratorSettings {
    pub system: GeneratorKey,
    #[serde(default)]
    pub modifiers: Vec<Rule>,
}

impl Pack {
    /// Whether scenarios are made by dice, so that armies have modifiers and rounds can be pre-rolled.
    pub fn has_generator(&self) -> bool {
        self.data.generator.is_some()
    }

    /// `None` for a game whose tables Adjutant cannot check or make.
    pub fn terrain_rules(&self, period: Option<&Period>) -> Option<Box<dyn TerrainRules>> {
        Some(self.generator()?.terrain_rules(self, period))
    }

    /// The same, where there must be some.
    pub fn mapped_terrain(&self, period: Option<&Period>) -> refusal::Result<Box<dyn TerrainRules>> {
        let none = || {
            Refusal::invalid(format!(
                "Adjutant has no terrain rules for {}, so it makes no maps for it.",
                self.name()
            ))
        };
        self.terrain_rules(period).ok_or_else(none)
    }

    pub(super) fn generator(&self) -> Option<&'static dyn Generator> {
        Some(self.data.generator.as_ref()?.system.generator())
    }
}
