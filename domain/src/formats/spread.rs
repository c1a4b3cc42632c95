//! Keeping apart those who belong together: club-mates in groups, and group-mates in a bracket.

/// A part of a stage that several slots share, such as a group or a half of a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Zone {
    /// Two mates in a zone of one rank are worse than any number in zones of lower ranks. At most 7.
    pub rank: u32,
    /// No other zone has it, of any rank.
    pub number: usize,
}

/// Each slot's entrant, as an index. Entrant `i` begins in slot `i`, and changes places only within its tier.
/// Mates have the same number for their `kin`. Every slot has one zone of each rank, in the same order.
///
/// Swaps are made for as long as one helps, with the nearest slot first, and the weakest entrants move first.
pub(super) fn spread(tiers: &[u32], kin: &[Option<usize>], zones: &[Vec<Zone>]) -> Vec<usize> {
    let mut crowd: Crowd<'_> = Crowd::new(kin, zones);
    let mut has_swapped: bool = true;
    while has_swapped {
        has_swapped = false;
        for slot in (0..tiers.len()).rev() {
            if !crowd.has_mate(slot) {
                continue;
            }
            let others =
                (0..tiers.len()).filter(|other| tiers[*other] == tiers[slot] && crowd.helps(slot, *other));
            if let Some(other) = others.min_by_key(|other| other.abs_diff(slot)) {
                crowd.swap(slot, other);
                has_swapped = true;
            }
        }
    }
    crowd.entrants
}

struct Crowd<'a> {
    /// By slot.
    entrants: Vec<usize>,
    kin: &'a [Option<usize>],
    zones: &'a [Vec<Zone>],
    /// How many of each kin are in each zone.
    counts: Vec<Vec<i16>>,
}

impl<'a> Crowd<'a> {
    fn new(kin: &'a [Option<usize>], zones: &'a [Vec<Zone>]) -> Self {
        let kinds: usize = kin.iter().flatten().max().map_or(0, |last| last + 1);
        let numbers: usize = zones.iter().flatten().map(|zone| zone.number + 1).max().unwrap_or(0);
        let counts: Vec<Vec<i16>> = vec![vec![0; numbers]; kinds];
        let mut crowd: Self = Self { entrants: (0..kin.len()).collect(), kin, zones, counts };
        (0..kin.len()).for_each(|slot| crowd.count(slot, 1));
        crowd
    }

    fn kin_in(&self, slot: usize) -> Option<usize> {
        self.kin[self.entrants[slot]]
    }

    /// Counts a slot's entrant in with a `step` of 1, or out with -1.
    fn count(&mut self, slot: usize, step: i16) {
        let Some(kin) = self.kin_in(slot) else { return };
        for zone in &self.zones[slot] {
            self.counts[kin][zone.number] += step;
        }
    }

    fn has_mate(&self, slot: usize) -> bool {
        self.kin_in(slot)
            .is_some_and(|kin| self.zones[slot].iter().any(|zone| self.counts[kin][zone.number] > 1))
    }

    fn helps(&self, one: usize, other: usize) -> bool {
        self.kin_in(one) != self.kin_in(other) && self.gain(one, other) + self.gain(other, one) > 0
    }

    /// The mates whom an entrant would leave by a move, less those whom they would join, weighed by rank.
    fn gain(&self, from: usize, to: usize) -> i128 {
        let Some(counts) = self.kin_in(from).map(|kin| &self.counts[kin]) else { return 0 };
        let moves = self.zones[from].iter().zip(&self.zones[to]).filter(|(old, new)| old != new);
        moves
            .map(|(old, new)| i128::from(counts[old.number] - 1 - counts[new.number]) << (15 * old.rank))
            .sum()
    }

    fn swap(&mut self, one: usize, other: usize) {
        [one, other].into_iter().for_each(|slot| self.count(slot, -1));
        self.entrants.swap(one, other);
        [one, other].into_iter().for_each(|slot| self.count(slot, 1));
    }
}
