//! A judge's score for painting or sportsmanship.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use crate::refusal::Result;
use crate::scoring::SCORE_LIMIT;
use crate::text;

/// On any scale, such as 7.5 out of 10. Scores are only compared and never added, so a float is exact enough.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct SoftScore(pub f64);

impl SoftScore {
    pub fn check(self, field: &str) -> Result<()> {
        text::check_range(field, self.0, -f64::from(SCORE_LIMIT)..=f64::from(SCORE_LIMIT))
    }
}

/// A whole score is written without a fraction, as every other score is.
impl Serialize for SoftScore {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// Takes a decimal point or comma.
impl FromStr for SoftScore {
    type Err = std::num::ParseFloatError;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        typed.replace(',', ".").parse().map(Self)
    }
}

impl fmt::Display for SoftScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
