//! Minimum-cost perfect matching on a small complete graph: the only use of `integer-blossom`.

use integer_blossom::{Weight, min_weight_perfect_matching};

use crate::pairing::cost::{Cost, Scale};
use crate::pairing::lineup::Pair;

/// Pairs an even number of `members` at the least total `cost`. The solver keeps buffers for as long as its
/// thread lives: 2 MB for 128 members, and growing with the square of that.
pub(in crate::pairing) fn pair_up(members: &[usize], cost: impl Fn(usize, usize) -> Cost) -> Vec<Pair> {
    match *members {
        [] => return Vec::new(),
        [a, b] => return vec![(a, b)],
        _ => {}
    }
    let partners: Vec<usize> = partners(members.len(), |a, b| cost(members[a], members[b]));
    partners.into_iter().enumerate().filter(|(a, b)| a < b).map(|(a, b)| (members[a], members[b])).collect()
}

/// Solves in the narrowest type that holds the weights.
fn partners(size: usize, cost: impl Fn(usize, usize) -> Cost) -> Vec<usize> {
    let mut highest: [i128; Cost::TIERS] = [0; Cost::TIERS];
    for_each_pair(size, |a, b| {
        for (highest, tier) in highest.iter_mut().zip(cost(a, b).tiers()) {
            *highest = tier.max(*highest);
        }
    });
    let scale: Scale = Scale::new(highest, size / 2);
    // The solver needs room to add and double weights.
    if scale.weigh(highest) < i128::from(i64::MAX / 16) {
        solve(size, |a, b| scale.weigh(cost(a, b).tiers()) as i64)
    } else {
        solve(size, |a, b| scale.weigh(cost(a, b).tiers()))
    }
}

fn solve<W: Weight>(size: usize, weight: impl Fn(usize, usize) -> W) -> Vec<usize> {
    let mut matrix: Vec<W> = vec![W::ZERO; size * size];
    for_each_pair(size, |a, b| matrix[a * size + b] = weight(a, b));
    min_weight_perfect_matching(&matrix, size)
}

fn for_each_pair(size: usize, mut visit: impl FnMut(usize, usize)) {
    for a in 0..size {
        for b in a + 1..size {
            visit(a, b);
        }
    }
}
