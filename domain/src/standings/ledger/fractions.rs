//! The arithmetic of tiebreaks.

use num_bigint::BigInt;
use num_rational::{BigRational, Ratio};
use num_traits::{CheckedAdd, CheckedDiv};

pub(super) type Exact = Ratio<i128>;

/// A mean that is too long for [`Exact`] is rounded to one part in this many.
const FINEST: i128 = 1 << 80;

pub(super) fn exact<N: Into<i128>>(value: N) -> Exact {
    Exact::from_integer(value.into())
}

/// Zero if there are no values.
pub(super) fn mean(values: impl Iterator<Item = Exact>) -> Exact {
    let values: Vec<Exact> = values.collect();
    let count: Exact = exact(values.len().max(1) as i128);
    let sum: Option<Exact> = values.iter().try_fold(exact(0), |sum, value| sum.checked_add(value));
    sum.and_then(|sum| sum.checked_div(&count)).unwrap_or_else(|| long_mean(&values))
}

/// For a long event whose entrants have played many different numbers of rounds.
fn long_mean(values: &[Exact]) -> Exact {
    let widen = |value: &Exact| BigRational::new((*value.numer()).into(), (*value.denom()).into());
    let mean: BigRational = values.iter().map(widen).sum::<BigRational>() / BigInt::from(values.len());
    if let (Ok(numerator), Ok(denominator)) = (i128::try_from(mean.numer()), i128::try_from(mean.denom())) {
        return Exact::new(numerator, denominator);
    }
    let parts: BigInt = (mean * BigInt::from(FINEST)).round().to_integer();
    // Points have far fewer than the 47 bits that are left.
    Exact::new(i128::try_from(parts).unwrap_or(i128::MAX), FINEST)
}
