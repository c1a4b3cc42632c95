//! Exact prices.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::words::quoted;

const LARGEST: u32 = 1_000_000;

/// A price, budget or multiplier. It is written as a decimal string, and read from one or from a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct Points(Decimal);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is not a number of points. Give 0 to {LARGEST}, with at most two decimals and no thousands separator.",
    quoted(.0)
)]
pub struct PointsError(String);

impl Points {
    pub(crate) fn hundredths(hundredths: u32) -> Self {
        Self(Decimal::new(hundredths.into(), 2))
    }

    pub(crate) fn rounded_half_up(self) -> Self {
        Self(self.0.round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero))
    }

    pub(crate) fn whole(self) -> Option<u32> {
        self.0.is_integer().then(|| u32::try_from(self.0).ok()).flatten()
    }
}

impl From<u32> for Points {
    fn from(whole: u32) -> Self {
        Self(whole.into())
    }
}

/// Takes a decimal point or comma. Three decimals are refused, as "1,250" could be meant either way.
impl FromStr for Points {
    type Err = PointsError;

    fn from_str(text: &str) -> Result<Self, PointsError> {
        let (whole, decimals) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
        let digits = format!("{whole}{decimals}");
        let plain = decimals.len() <= 2 && digits.bytes().all(|digit| digit.is_ascii_digit());
        let value = digits.parse::<i64>().ok().filter(|_| plain);
        value
            .map(|value| Self(Decimal::new(value, decimals.len() as u32)))
            .filter(|points| *points <= LARGEST.into())
            .ok_or_else(|| PointsError(text.to_owned()))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.normalize().fmt(formatter)
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul for Points {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::default(), Add::add)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PointsVisitor)
    }
}

struct PointsVisitor;

impl de::Visitor<'_> for PointsVisitor {
    type Value = Points;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number of points, such as \"12.5\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Points, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Points, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Points, E> {
        self.visit_str(&number.to_string())
    }

    // A float prints as the shortest decimal that reads back as it, which is the one that was sent.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Points, E> {
        self.visit_str(&number.to_string())
    }
}
