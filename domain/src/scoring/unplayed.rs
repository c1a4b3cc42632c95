//! What a player is given for a game that was not played out: a bye, a forfeit or a concession.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::scheme::NARROW_WIN;
use super::{Counters, SCORE_LIMIT, Verdict};
use crate::defaults::is_default;
use crate::words::quoted;

/// What a bye is worth. It always counts as a win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ByeAward {
    pub points: ByePoints,
    pub vp: i32,
    pub margin: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub counters: BTreeMap<String, Amount>,
}

impl Default for ByeAward {
    fn default() -> Self {
        Self { points: ByePoints::Fixed(NARROW_WIN), vp: NARROW_WIN, margin: 0, counters: BTreeMap::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase", expecting = "a bye's points must be a whole number or \"average\"")]
pub enum ByePoints {
    /// The mean of the player's own games, rounded half up. Until they have played one, the bye is
    /// worth what a win by the bye's raw score to nil would be.
    Average,
    #[serde(untagged)]
    Fixed(i32),
}

/// What the two players of a forfeit or a concession are given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SetResult {
    #[serde(skip_serializing_if = "is_default")]
    pub winner: SetScore,
    #[serde(skip_serializing_if = "is_default")]
    pub loser: SetScore,
}

/// What is left out is as played after a concession. After a forfeit it is as a bye for the winner, and 0 for the loser.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SetScore {
    #[serde(skip_serializing_if = "is_default")]
    pub points: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub vp: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub margin: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub counters: BTreeMap<String, Amount>,
}

impl SetResult {
    pub fn of(&self, verdict: Verdict) -> &SetScore {
        if verdict == Verdict::Win { &self.winner } else { &self.loser }
    }
}

impl SetScore {
    /// With `usual` in place of whatever it leaves out.
    pub(super) fn over(&self, usual: &ByeAward) -> ByeAward {
        let mut counters: BTreeMap<String, Amount> = usual.counters.clone();
        counters.extend(self.counters.clone());
        ByeAward {
            points: self.points.map_or(usual.points, ByePoints::Fixed),
            vp: self.vp.unwrap_or(usual.vp),
            margin: self.margin.unwrap_or(usual.margin),
            counters,
        }
    }
}

/// A number, or a percentage of the army size such as "50%".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "Written"))]
#[serde(try_from = "Written", into = "Written")]
pub enum Amount {
    Fixed(i32),
    Percent(i32),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SetAmount"))]
#[serde(untagged, expecting = "a set counter must be a whole number, or a percentage such as \"50%\"")]
enum Written {
    Number(i32),
    Text(String),
}

impl Amount {
    /// A percentage is rounded down.
    pub fn at(self, army_size: u32) -> i32 {
        match self {
            Self::Fixed(value) => value,
            Self::Percent(share) => {
                (i64::from(army_size) * i64::from(share) / 100).min(SCORE_LIMIT.into()) as i32
            }
        }
    }

    pub(super) fn all_at(amounts: &BTreeMap<String, Self>, army_size: u32) -> Counters {
        let values = amounts.iter().map(|(id, amount)| (id.clone(), amount.at(army_size)));
        values.collect::<BTreeMap<String, i32>>().into()
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = match text.trim().strip_suffix('%') {
            Some(share) => share.trim().parse().map(Self::Percent),
            None => text.trim().parse().map(Self::Fixed),
        };
        read.map_err(|_| format!("{} is neither a whole number nor a percentage such as 50%", quoted(text)))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(value) => write!(formatter, "{value}"),
            Self::Percent(share) => write!(formatter, "{share}%"),
        }
    }
}

impl TryFrom<Written> for Amount {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Number(value) => Ok(Self::Fixed(value)),
            Written::Text(text) => text.parse(),
        }
    }
}

impl From<Amount> for Written {
    fn from(amount: Amount) -> Self {
        match amount {
            Amount::Fixed(value) => Self::Number(value),
            Amount::Percent(_) => Self::Text(amount.to_string()),
        }
    }
}
