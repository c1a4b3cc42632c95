//! Swiss: everyone plays in every round, against someone who has done about as well and whom they have not met.

use serde::{Deserialize, Serialize};

use crate::scoring::Verdict;
use crate::standings::Row;

pub const MOST_SWISS_ROUNDS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(deny_unknown_fields)]
pub struct Swiss {
    pub rounds: u32,
    #[serde(default)]
    pub pair_by: PairBy,
    /// How many it takes from the stage before. Without it, everyone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
}

/// What it means to have done about as well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum PairBy {
    #[default]
    Points,
    /// The same record, and then the same sequence of wins and losses.
    WinPath,
    /// Results play no part.
    Random,
}

impl Swiss {
    /// By points, for everyone.
    pub fn plain(rounds: u32) -> Self {
        Self { rounds, pair_by: PairBy::Points, size: None }
    }
}

impl PairBy {
    /// The `total` and `path` of a [contender](crate::pairing::Contender) who has this row.
    pub(crate) fn measure(self, row: &Row) -> (i64, String) {
        match self {
            Self::Points => (row.points, String::new()),
            Self::WinPath => ((2 * row.count(Verdict::Win) + row.count(Verdict::Draw)) as i64, path(row)),
            Self::Random => (0, String::new()),
        }
    }
}

/// "WWL". A bye is a win, and a round with no result is a loss.
fn path(row: &Row) -> String {
    row.lines.iter().map(|line| line.verdict().unwrap_or(Verdict::Loss).letter()).collect()
}
