//! Exact probabilities.

use std::fmt;
use std::ops::{AddAssign, Mul};

use num_bigint::BigUint;
use num_rational::Ratio;

/// From 0 to 1. It displays in its lowest terms, as `217/729`, `0/1` or `1/1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance(Ratio<BigUint>);

impl Chance {
    /// So many `ways` out of `all`, which is never 0.
    pub(crate) fn new(ways: impl Into<BigUint>, all: impl Into<BigUint>) -> Self {
        Self(Ratio::new(ways.into(), all.into()))
    }

    pub(crate) fn none() -> Self {
        Self::new(0_u32, 1_u32)
    }

    pub fn is_impossible(&self) -> bool {
        *self.0.numer() == BigUint::ZERO
    }

    pub fn is_certain(&self) -> bool {
        self.0.numer() == self.0.denom()
    }

    /// That it does not happen.
    pub(crate) fn opposite(&self) -> Self {
        Self::new(self.0.denom() - self.0.numer(), self.0.denom().clone())
    }

    /// That it happens in every one of so many tries.
    pub(crate) fn every_time(&self, tries: u32) -> Self {
        Self::new(self.0.numer().pow(tries), self.0.denom().pow(tries))
    }

    /// That it happens so many `times` in so many `tries`.
    pub(crate) fn exactly(&self, times: u32, tries: u32) -> Self {
        let Some(failures) = tries.checked_sub(times) else { return Self::none() };
        let mut orders: BigUint = BigUint::from(1_u32);
        for placed in 0..times {
            orders = orders * (tries - placed) / (placed + 1);
        }
        Self((self.every_time(times) * self.opposite().every_time(failures)).0 * orders)
    }

    /// To the nearest, with a half rounded up.
    pub fn thousandths(&self) -> u32 {
        let rounded: BigUint = (self.0.numer() * 2000_u32 + self.0.denom()) / (self.0.denom() * 2_u32);
        u32::try_from(rounded).unwrap_or(1000)
    }

    /// To one decimal place. Only the impossible is 0%, and only the certain is 100%.
    pub fn percentage(&self) -> String {
        match self.thousandths() {
            0 if !self.is_impossible() => "<0.1%".to_owned(),
            1000 if !self.is_certain() => ">99.9%".to_owned(),
            tenths if tenths % 10 == 0 => format!("{}%", tenths / 10),
            tenths => format!("{}.{}%", tenths / 10, tenths % 10),
        }
    }
}

impl AddAssign for Chance {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Mul for Chance {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0.numer(), self.0.denom())
    }
}

#[cfg(test)]
mod tests {
    use super::Chance;

    #[test]
    fn only_the_impossible_is_nought_and_only_the_certain_is_a_hundred() {
        let shown = |ways: u32| Chance::new(ways, 100_000_u32).percentage();
        assert_eq!([0, 1, 49, 50].map(shown), ["0%", "<0.1%", "<0.1%", "0.1%"]);
        assert_eq!([99_949, 99_950, 99_999, 100_000].map(shown), ["99.9%", ">99.9%", ">99.9%", "100%"]);
        assert_eq!([50_000, 34_027, 9_722].map(shown), ["50%", "34%", "9.7%"]);
    }
}
