//! What an organiser changes for one event. Anything absent keeps the book's value.

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::spearhead::Price;
use super::{Code, ListError, Points, bounds};
use crate::rulesets::Pack;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Overrides {
    /// Spearhead prices, added or corrected.
    #[serde(skip_serializing_if = "is_default")]
    pub prices: Vec<Price>,
    #[serde(skip_serializing_if = "is_default")]
    pub budgets: Budgets,
    #[serde(skip_serializing_if = "is_default")]
    pub limits: Limits,
    /// Checks that the event does without.
    #[serde(skip_serializing_if = "is_default")]
    pub skipped_checks: Vec<Code>,
}

macro_rules! optional_figures {
    ($type:ident of $figure:ty { $($(#[$meta:meta])* $field:ident,)+ }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $type {
            $($(#[$meta])* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$figure>,)+
        }
    };
}

optional_figures!(Budgets of Points {
    defend,
    attack,
    /// Follows `attack` unless it is set.
    encounter,
    option_a,
    option_b,
    /// Command Horizon, whose book has none.
    force,
});

optional_figures!(Limits of u32 {
    /// Fixed-wing aircraft in a Spearhead force.
    aircraft,
    /// Battalions from other brigades that need no second brigade HQ.
    outside_battalions,
    /// Light entrenchments in a Defend list.
    light_entrenchments,
    corps_artillery,
    corps_aircraft,
    corps_attack_helicopters,
    corps_anti_aircraft,
    corps_tank_battalions,
    /// In a Command Horizon brigade.
    fewest_battalions,
    most_battalions,
    /// In a Command Horizon battalion.
    fewest_bases,
    most_bases,
    /// In a Command Horizon aerospace mission.
    mission_models,
});

impl Overrides {
    /// A copy in which each price's nation is an id.
    pub(super) fn resolved(&self, pack: &Pack) -> Result<Self, ListError> {
        bounds::at_most("prices", self.prices.len(), bounds::PRICES)?;
        let prices = self.prices.iter().map(|price| price.resolved(pack)).collect::<Result<_, _>>()?;
        let skipped_checks =
            Code::ALL.iter().copied().filter(|code| self.skipped_checks.contains(code)).collect();
        Ok(Self { prices, skipped_checks, budgets: self.budgets, limits: self.limits })
    }
}
