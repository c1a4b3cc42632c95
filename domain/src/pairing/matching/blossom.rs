//! Minimum-cost perfect matching on a complete graph: the only use of `integer-blossom`.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use integer_blossom::{Weight, min_weight_perfect_matching};

use crate::pairing::cost::Cost;
use crate::pairing::lineup::Pair;
use crate::pairing::shuffle::shuffle;

/// The solver keeps buffers for as long as its thread lives: 2 MB at this size, and growing with
/// the square of it.
const LARGEST_ON_THIS_THREAD: usize = 128;

/// One graph is solved at a time in each lane, and each lane takes graphs twice the size of the last. So no draw
/// waits for a much larger one, and all of them together need only a third more memory than the largest.
static LANES: [Mutex<()>; usize::BITS as usize] = [const { Mutex::new(()) }; usize::BITS as usize];

/// Pairs an even number of `members` at the least total `cost`.
pub(in crate::pairing) fn pair_up(
    members: &[usize],
    cost: impl Fn(usize, usize) -> Cost + Sync,
) -> Vec<Pair> {
    match *members {
        [] => return Vec::new(),
        [a, b] => return vec![(a, b)],
        _ => {}
    }
    let size: usize = members.len();
    let mut members: Vec<usize> = members.to_vec();
    let partners: Vec<usize> = if size <= LARGEST_ON_THIS_THREAD {
        partners(size, |a, b| cost(members[a], members[b]))
    } else {
        // The solver is at its slowest on players in order of score.
        shuffle(&mut members, 0, 0);
        on_own_thread(size, || partners(size, |a, b| cost(members[a], members[b])))
    };
    (0..size).zip(partners).filter(|(a, b)| a < b).map(|(a, b)| (members[a], members[b])).collect()
}

fn take_turn(size: usize) -> MutexGuard<'static, ()> {
    LANES[(size - 1).ilog2() as usize].lock().unwrap_or_else(PoisonError::into_inner)
}

fn on_own_thread(size: usize, solve: impl Fn() -> Vec<usize> + Sync) -> Vec<usize> {
    let _turn: MutexGuard<()> = take_turn(size);
    thread::scope(|scope| match thread::Builder::new().spawn_scoped(scope, &solve) {
        Ok(solver) => solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        // With no thread to be had, buffers that linger are better than no draw.
        Err(_) => solve(),
    })
}

/// Folds each cost into one integer, in which a unit of any tier outweighs all that the lower tiers
/// can add up to, and solves in the narrowest type that holds it.
///
/// At the limits on players and totals a weight needs 116 bits: 73 for the gaps, 20 for earlier
/// same-side games, 11 each for same-side games and club-mates, and one for a rematch. Win paths take 12
/// more, but then the gaps are small.
fn partners(size: usize, cost: impl Fn(usize, usize) -> Cost) -> Vec<usize> {
    let mut highest: [i128; Cost::TIERS] = [0; Cost::TIERS];
    for_each_pair(size, |a, b| {
        for (highest, tier) in highest.iter_mut().zip(cost(a, b).tiers()) {
            *highest = tier.max(*highest);
        }
    });
    let radices: [i128; Cost::TIERS] = highest.map(|highest| highest * (size / 2) as i128 + 1);
    let fold = |tiers: [i128; Cost::TIERS]| -> i128 {
        tiers.into_iter().zip(radices).fold(0, |weight, (tier, radix)| weight * radix + tier)
    };
    // The solver needs room to add and double weights.
    if fold(highest) < i128::from(i64::MAX / 16) {
        solve(size, |a, b| fold(cost(a, b).tiers()) as i64)
    } else {
        solve(size, |a, b| fold(cost(a, b).tiers()))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_graph_does_not_wait_for_a_large_one() {
        let _large = take_turn(4096);
        assert_eq!(pair_up(&Vec::from_iter(0..140), |_, _| Cost::default()).len(), 70);
    }
}
