//! What each army adds to its situation die.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Pack, Period};
use crate::words::quoted;

pub(super) const MODIFIERS: RangeInclusive<i32> = -5..=5;

/// What the generator asks of an army.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FixtureArmy<'a> {
    pub nation: Option<&'a str>,
    /// The id of its [class](crate::games::BuiltList::class).
    pub class: Option<&'a str>,
    /// The organiser's figure for this army, which comes before any other.
    pub modifier: Option<i32>,
}

/// An event's own modifiers, by nation id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct ModifierOverrides(pub BTreeMap<String, i32>);

/// Why an organiser's modifier was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModifierError {
    #[error("{game} has no situation roll to modify. Leave the modifier out.")]
    NotUsed { game: String },
    #[error("A modifier is given for {}, which is not a nation’s id. Correct it, or leave it out.", quoted(.0))]
    Nation(String),
    #[error("A situation modifier of {0} is too large. Make it from −5 to +5.")]
    OutOfRange(i32),
}

/// Gives `value` when every condition that it states holds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    pub value: i32,
    pub years: Option<[i32; 2]>,
    #[serde(default)]
    pub nations: Vec<String>,
    /// The nation's usual side: lending an army to the other side does not change its doctrine.
    #[serde(default)]
    pub sides: Vec<String>,
    #[serde(default)]
    pub classes: Vec<String>,
    #[serde(default)]
    pub opponents: Vec<String>,
    #[serde(default)]
    pub theatres: Vec<String>,
}

impl Pack {
    /// The army's own figure, else the event's for its nation, else the book's. `None` if the book's
    /// cannot be told, for want of a nation or a period.
    pub(super) fn situation_modifier(
        &self,
        period: Option<&Period>,
        overrides: &ModifierOverrides,
        force: FixtureArmy,
        opponent: FixtureArmy,
    ) -> Option<i32> {
        let generator = self.data.generator.as_ref()?;
        if let Some(set) = force.modifier.or_else(|| overrides.0.get(force.nation?).copied()) {
            return Some(set.clamp(*MODIFIERS.start(), *MODIFIERS.end()));
        }
        let (period, side) = (period?, self.side_of(Some(force.nation?), None));
        let allows = |listed: &[String], own: Option<&str>| {
            listed.is_empty() || listed.iter().any(|id| Some(id.as_str()) == own)
        };
        let rule = generator.modifiers.iter().find(|rule| {
            rule.years.is_none_or(|[first, last]| (first..=last).contains(&period.year))
                && allows(&rule.theatres, Some(&period.theatre))
                && allows(&rule.nations, force.nation)
                && allows(&rule.sides, side.as_deref())
                && allows(&rule.classes, force.class)
                && allows(&rule.opponents, opponent.nation)
        });
        Some(rule.map_or(0, |rule| rule.value))
    }

    /// Checks the figure for one army.
    pub fn check_modifier(&self, modifier: i32) -> Result<(), ModifierError> {
        if !self.has_generator() {
            return Err(ModifierError::NotUsed { game: self.name().to_owned() });
        }
        if MODIFIERS.contains(&modifier) { Ok(()) } else { Err(ModifierError::OutOfRange(modifier)) }
    }

    pub fn check_overrides(&self, overrides: &ModifierOverrides) -> Result<(), ModifierError> {
        overrides.0.iter().try_for_each(|(nation, modifier)| {
            self.check_modifier(*modifier)?;
            match self.resolve_nation(nation) {
                Ok(id) if id == *nation => Ok(()),
                _ => Err(ModifierError::Nation(nation.clone())),
            }
        })
    }
}
