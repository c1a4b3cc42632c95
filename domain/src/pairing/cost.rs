//! What a game, or a set of games, costs.

use std::iter::Sum;
use std::ops::Add;

/// The fields are in order of weight, so the derived ordering is that of the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub rematches: u32,
    pub same_side: u32,
    /// The earlier same-side games of the players in same-side games.
    pub earlier_same_side: u32,
    /// Games between club-mates or players kept apart.
    pub too_close: u32,
    /// Games within one half of the seeding.
    pub same_half: u32,
    pub squared_gap: i128,
    /// Games between different win paths.
    pub other_path: u32,
}

impl Cost {
    pub(super) const TIERS: usize = 7;

    /// The fields, weightiest first.
    pub(super) fn tiers(self) -> [i128; Self::TIERS] {
        [
            self.rematches.into(),
            self.same_side.into(),
            self.earlier_same_side.into(),
            self.too_close.into(),
            self.same_half.into(),
            self.squared_gap,
            self.other_path.into(),
        ]
    }
}

/// Folds a cost into one integer, in which a unit of any tier outweighs all that the lower tiers can add up to.
///
/// At the limits on players and totals a weight needs 116 bits: 73 for the gaps, 20 for earlier
/// same-side games, 11 each for same-side games and club-mates, and one for a rematch. Win paths take 12
/// more, but then the gaps are small.
#[derive(Clone, Copy)]
pub(super) struct Scale([i128; Cost::TIERS]);

impl Scale {
    /// For that many games, none of which has more of a tier than `highest`.
    pub(super) fn new(highest: [i128; Cost::TIERS], games: usize) -> Self {
        let mut units: [i128; Cost::TIERS] = [1; Cost::TIERS];
        for tier in (1..Cost::TIERS).rev() {
            units[tier - 1] = units[tier] * (highest[tier] * games as i128 + 1);
        }
        Self(units)
    }

    #[inline]
    pub(super) fn weigh(&self, tiers: [i128; Cost::TIERS]) -> i128 {
        tiers.into_iter().zip(self.0).map(|(tier, unit)| tier * unit).sum()
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            rematches: self.rematches + other.rematches,
            same_side: self.same_side + other.same_side,
            earlier_same_side: self.earlier_same_side + other.earlier_same_side,
            too_close: self.too_close + other.too_close,
            same_half: self.same_half + other.same_half,
            squared_gap: self.squared_gap + other.squared_gap,
            other_path: self.other_path + other.other_path,
        }
    }
}

impl Sum for Cost {
    fn sum<Costs: Iterator<Item = Self>>(costs: Costs) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}
