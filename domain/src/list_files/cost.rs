//! What something costs in a list builder.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::str::FromStr;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{ReadError, bounds, names};

const DECIMALS: u32 = 4;
const ONE: i64 = 10_i64.pow(DECIMALS);

/// A number of points, exact to four decimals and written as a decimal string. Unlike
/// [`Points`](crate::lists::Points), it may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(into = "String", try_from = "String")]
pub struct Cost(i64);

impl Cost {
    pub const ZERO: Self = Self(0);

    pub(super) fn check(self) -> Result<(), ReadError> {
        if self.0.saturating_abs() > Self::from(bounds::COST).0 {
            return Err(ReadError::Cost(self.to_string()));
        }
        Ok(())
    }

    pub(super) fn is_multiple_of(self, step: u32) -> bool {
        self.0.checked_rem(Self::from(step).0) == Some(0)
    }
}

impl From<u32> for Cost {
    fn from(whole: u32) -> Self {
        Self(i64::from(whole) * ONE)
    }
}

/// Builders write floats, such as "1.0E-4" or "29.999999999999996". Rounding takes the noise away.
impl FromStr for Cost {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.trim().parse::<f64>() {
            Ok(value) if value.abs() <= f64::from(bounds::COST) => {
                Ok(Self((value * ONE as f64).round() as i64))
            }
            _ => Err(ReadError::Cost(names::tidy(text, bounds::NAME))),
        }
    }
}

impl TryFrom<String> for Cost {
    type Error = ReadError;

    fn try_from(text: String) -> Result<Self, ReadError> {
        text.parse()
    }
}

impl From<Cost> for String {
    fn from(cost: Cost) -> Self {
        cost.to_string()
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Decimal::new(self.0, DECIMALS).normalize().fmt(formatter)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
    }
}
