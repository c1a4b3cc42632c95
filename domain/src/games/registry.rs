//! The one place that names the games: their packs, their code, and the stored types that hold a part of each.

use serde::{Deserialize, Serialize};

use super::{BuiltList, Calculator, Generator, ListBuilder, horizon, quick_play, spearhead};
use crate::defaults::is_default;
use crate::lists::{Attachment, Budgets, Code, Limits};

/// In the order in which they are offered.
pub(crate) const BUILT_IN_PACKS: [&str; 22] = [
    include_str!("../../packs/spearhead.toml"),
    include_str!("../../packs/modern-spearhead.toml"),
    include_str!("../../packs/command-horizon.toml"),
    include_str!("../../packs/modern-quick-play.toml"),
    include_str!("../../packs/age-of-sigmar.toml"),
    include_str!("../../packs/blood-bowl.toml"),
    include_str!("../../packs/bolt-action.toml"),
    include_str!("../../packs/flames-of-war.toml"),
    include_str!("../../packs/infinity.toml"),
    include_str!("../../packs/kill-team.toml"),
    include_str!("../../packs/kings-of-war.toml"),
    include_str!("../../packs/malifaux.toml"),
    include_str!("../../packs/middle-earth.toml"),
    include_str!("../../packs/saga.toml"),
    include_str!("../../packs/star-wars-legion.toml"),
    include_str!("../../packs/team-yankee.toml"),
    include_str!("../../packs/the-9th-age.toml"),
    include_str!("../../packs/the-old-world.toml"),
    include_str!("../../packs/warhammer-40000.toml"),
    include_str!("../../packs/warmachine.toml"),
    include_str!("../../packs/x-wing.toml"),
    include_str!("../../packs/generic.toml"),
];

/// Checks, budgets and limits are listed in this order, so a new game goes last.
pub(crate) const BUILDERS: [&dyn ListBuilder; 3] =
    [&spearhead::System::Spearhead, &spearhead::System::Modern, &horizon::Builder];

/// The built-in packs that were released before a pack could name its builder. Events and archives keep
/// copies of them, and each takes the builder whose key is its id. Never add to these.
pub(crate) const PACKS_WITH_IMPLIED_BUILDER: [&str; 3] = ["spearhead", "modern-spearhead", "command-horizon"];

pub(crate) fn builder(key: &str) -> Option<&'static dyn ListBuilder> {
    BUILDERS.into_iter().find(|builder| builder.key() == key)
}

pub(crate) const CALCULATORS: [&dyn Calculator; 2] = [&horizon::Odds, &quick_play::Odds];

/// As [`PACKS_WITH_IMPLIED_BUILDER`], for the calculator whose key is the pack's id. Never add to these.
pub(crate) const PACKS_WITH_IMPLIED_ODDS: [&str; 2] = ["command-horizon", "modern-quick-play"];

pub(crate) fn calculator(key: &str) -> Option<&'static dyn Calculator> {
    CALCULATORS.into_iter().find(|calculator| calculator.key() == key)
}

/// What a pack gives as its generator's `system`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GeneratorKey {
    Spearhead,
}

impl GeneratorKey {
    pub(crate) fn generator(self) -> &'static dyn Generator {
        match self {
            Self::Spearhead => &spearhead::ScenarioDice,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Content {
    /// For Spearhead or Modern Spearhead.
    Spearhead(spearhead::Army),
    CommandHorizon(horizon::Force),
    Text(String),
    File(Attachment),
    /// Texts and files, where an event asks each player for more than one list.
    Several(Vec<Content>),
}

impl Content {
    /// `None` for text and files.
    pub fn built(&self) -> Option<&dyn BuiltList> {
        match self {
            Self::Spearhead(army) => Some(army),
            Self::CommandHorizon(force) => Some(force),
            Self::Text(_) | Self::File(_) | Self::Several(_) => None,
        }
    }

    pub fn built_mut(&mut self) -> Option<&mut dyn BuiltList> {
        match self {
            Self::Spearhead(army) => Some(army),
            Self::CommandHorizon(force) => Some(force),
            Self::Text(_) | Self::File(_) | Self::Several(_) => None,
        }
    }
}

/// An event's own prices. So far only one game has a catalogue to correct.
pub type Prices = Vec<spearhead::Price>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Overrides {
    /// Spearhead prices, added or corrected.
    #[serde(skip_serializing_if = "is_default")]
    pub prices: Prices,
    #[serde(skip_serializing_if = "is_default")]
    pub budgets: Budgets,
    #[serde(skip_serializing_if = "is_default")]
    pub limits: Limits,
    /// Checks that the event does without.
    #[serde(skip_serializing_if = "is_default")]
    pub skipped_checks: Vec<Code>,
}

impl Overrides {
    /// The prices as a spreadsheet, which imports again unchanged.
    pub fn price_rows(&self) -> Vec<Vec<String>> {
        spearhead::write_prices(&self.prices)
    }
}
