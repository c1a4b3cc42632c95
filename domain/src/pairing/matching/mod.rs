//! The cheapest way to pair a lineup.
//!
//! Opponents in a best draw are close in the order of scores, so most pairs can be ruled out, and
//! the lineup then falls into short blocks that are solved alone. Where that fails, a long block is solved on
//! a few likely pairs, and the answer is proved against all the rest. `docs/draw-performance.md` shows why nothing is lost.

mod blockers;
mod dense;
mod spans;
mod sparse;

use blockers::{Blockers, Grouping};
pub(super) use dense::pair_up;
use spans::{Reach, Spans};

use super::cost::Cost;
use super::lineup::{Lineup, Pair};

/// Most blocks are this short, and have too few pairs to choose among.
const LARGEST_DENSE: usize = 8;

pub(super) fn cheapest(lineup: &Lineup) -> Vec<Pair> {
    // A swap that shortens two games can part two players on one win path, so then no pair can be ruled out.
    if lineup.field.players.iter().any(|player| player.path > 0) {
        return solve(lineup, vec![(0..lineup.len()).collect()]);
    }
    across(lineup, Grouping::Side)
        .or_else(|| across(lineup, Grouping::Half))
        .unwrap_or_else(|| solve(lineup, blocks(lineup)))
}

fn solve(lineup: &Lineup, blocks: Vec<Vec<usize>>) -> Vec<Pair> {
    let solve_one = |block: &Vec<usize>| match block.len() {
        0..=LARGEST_DENSE => pair_up(block, |a, b| lineup.cost(a, b)),
        _ => sparse::pair_up(lineup, block),
    };
    blocks.iter().flat_map(solve_one).collect()
}

/// Runs of the lineup such that some best draw has no game between two of them.
fn blocks(lineup: &Lineup) -> Vec<Vec<usize>> {
    let size: usize = lineup.len();
    let Some(blockers) = Blockers::among_all(lineup) else { return vec![(0..size).collect()] };
    let mut spans: Spans = Spans::new(&blockers, &blockers, 1);
    loop {
        let before: usize = spans.len();
        spans.prune(&spans.reach());
        if !worth_repeating(before, spans.len()) {
            break;
        }
    }
    // An even number of games cross an even position, so if two cannot, none does.
    let crossings: Vec<usize> = spans.crossings();
    runs(size, |cut| cut % 2 == 0 && crossings[cut] < 2).map(Iterator::collect).collect()
}

/// The cheapest draw, if the lineup is two equal groups and that draw only pairs one with the other.
fn across(lineup: &Lineup, grouping: Grouping) -> Option<Vec<Pair>> {
    let groups: [Vec<usize>; 2] = grouping.equal_groups(lineup)?;
    let [first, second]: [Blockers; 2] = Blockers::across(lineup, grouping, &groups)?;
    // The games in which the second group's player has the later rank, and the reverse.
    let mut spans: [Spans; 2] = [Spans::new(&first, &second, 0), Spans::new(&second, &first, 0)];
    loop {
        let before: usize = spans.iter().map(Spans::len).sum();
        for (own, reverse) in [(0, 1), (1, 0)] {
            let reach: Reach = spans[reverse].reach();
            spans[own].prune(&reach);
        }
        if !worth_repeating(before, spans.iter().map(Spans::len).sum()) {
            break;
        }
    }
    // As many games cross a rank in one direction as in the other.
    let crossings: [Vec<usize>; 2] = spans.map(|spans| spans.crossings());
    let blocks = runs(groups[0].len(), |cut| crossings.iter().any(|crossings| crossings[cut] == 0));
    let blocks = blocks.map(|ranks| ranks.flat_map(|rank| [groups[0][rank], groups[1][rank]]).collect());
    let pairs: Vec<Pair> = solve(lineup, blocks.collect());

    // A game within a group could be the price of mending a weightier fault.
    let cost: Cost = lineup.total_cost(&pairs);
    let weightier: u32 = match grouping {
        Grouping::Side => cost.rematches + cost.same_side,
        Grouping::Half => cost.rematches + cost.same_side + cost.too_close + cost.same_half,
    };
    (weightier == 0).then_some(pairs)
}

fn worth_repeating(before: usize, after: usize) -> bool {
    (before - after) * 20 > before
}

/// `0..size`, cut before each position for which `can_cut` holds.
fn runs(size: usize, can_cut: impl Fn(usize) -> bool) -> impl Iterator<Item = std::ops::Range<usize>> {
    let ends = (1..=size).filter(move |&end| end == size || can_cut(end));
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
}
