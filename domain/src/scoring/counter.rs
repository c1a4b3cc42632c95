//! The figures that each player has in a game: the raw score, and the counters beside it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Tiebreak, Total, TotalKind};
use crate::defaults::is_default;

/// Names the raw score wherever a counter's id could stand.
pub const VP: &str = "vp";
/// The same for the secondary score.
pub const SECONDARY: &str = "secondary";

/// What a game calls its raw score, and what that can be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RawScore {
    /// False for a game that has only a declared winner and counters.
    pub used: bool,
    /// Victory points, if it has none.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// For the head of a column.
    #[serde(skip_serializing_if = "is_default")]
    pub short: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub min: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub max: Option<i32>,
}

impl Default for RawScore {
    fn default() -> Self {
        Self { used: true, name: None, short: None, min: None, max: None }
    }
}

impl RawScore {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("Victory points")
    }
}

/// Something that is counted for each player in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub id: String,
    pub name: String,
    /// For the head of a column.
    #[serde(default, skip_serializing_if = "is_default")]
    pub short: Option<String>,
    /// Whether it is yes or no, counted as 1 or 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tick: bool,
    /// The most that a game can have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<i32>,
    /// Whether only one of the two players can have any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_player: bool,
    /// Whether there is an award for the most of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub award: bool,
}

impl Counter {
    pub fn most(&self) -> i32 {
        if self.tick { 1 } else { self.max.unwrap_or(super::SCORE_LIMIT) }
    }

    /// The tiebreak that adds it up.
    pub fn total(&self) -> Tiebreak {
        Tiebreak::Total(Total { kind: TotalKind::For, of: self.id.clone(), cap: None })
    }

    pub fn heading(&self) -> &str {
        self.short.as_deref().unwrap_or(&self.name)
    }
}

/// One player's counters in one game, by id. Zeros are left out, so that two reports which say the same are equal.
///
/// Standings copy every result, so the values are shared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counters(Option<Arc<[Counted]>>);

type Counted = (Box<str>, i32);

impl Counters {
    pub fn get(&self, id: &str) -> i32 {
        self.iter().find(|(own, _)| *own == id).map_or(0, |(_, value)| value)
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> {
        self.0.as_deref().unwrap_or_default().iter().map(|(id, value)| (&**id, *value))
    }

    pub fn to_map(&self) -> BTreeMap<String, i32> {
        self.iter().map(|(id, value)| (id.to_owned(), value)).collect()
    }
}

impl From<BTreeMap<String, i32>> for Counters {
    fn from(mut values: BTreeMap<String, i32>) -> Self {
        values.retain(|_, value| *value != 0);
        if values.is_empty() {
            return Self(None);
        }
        Self(Some(values.into_iter().map(|(id, value)| (id.into_boxed_str(), value)).collect()))
    }
}

impl Serialize for Counters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Counters {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::<String, i32>::deserialize(deserializer).map(Self::from)
    }
}
