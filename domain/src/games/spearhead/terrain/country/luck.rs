//! Seeded chance.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

pub(super) struct Luck(Rng);

impl Luck {
    pub(super) fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub(super) fn within(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * self.0.f64()
    }

    /// From `-most` to `most`.
    pub(super) fn either_way(&mut self, most: f64) -> f64 {
        self.within(-most..most)
    }

    pub(super) fn count(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.u32(range)
    }

    pub(super) fn chance(&mut self, likelihood: f64) -> bool {
        self.0.f64() < likelihood
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.0.choice(items).copied()
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }
}
