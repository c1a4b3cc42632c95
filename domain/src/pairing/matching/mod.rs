//! The cheapest way to pair a lineup.

mod blossom;

use super::lineup::{Lineup, Pair};

pub(super) fn cheapest(lineup: &Lineup) -> Vec<Pair> {
    blossom::pair_up(&(0..lineup.len()).collect::<Vec<usize>>(), |a, b| lineup.cost(a, b))
}
