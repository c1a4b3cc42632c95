//! The cheapest draw of a given depth, found by trying draws in order of cost (Lawler's method).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Outlook;
use super::graph::{Graph, Set, only};
use super::search::{Goal, Search};
use crate::pairing::cost::Cost;
use crate::pairing::lineup::{Lineup, Pair};
use crate::pairing::matching::pair_up;
use crate::pairing::request::unordered;

/// The draws that have the first `kept` of `pairs` and none of `barred`. `pairs` is their cheapest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Family {
    cost: Cost,
    /// Among equals the most settled comes first, as it has the fewest ways left to go wrong.
    kept: Reverse<usize>,
    pairs: Vec<Pair>,
    barred: Vec<Pair>,
}

struct Trial<'a> {
    search: &'a mut Search,
    graph: &'a Graph,
    lineup: &'a Lineup<'a>,
    depth: usize,
}

pub(super) fn find(
    search: &mut Search,
    graph: &Graph,
    lineup: &Lineup,
    unconstrained: &[Pair],
    outlook: &Outlook,
) -> Vec<Pair> {
    let mut trial: Trial = Trial { search, graph, lineup, depth: outlook.depth };
    let position = |player: usize| lineup.members.iter().position(|member| member.player == player);
    let witness: Vec<Pair> =
        outlook.witness.iter().filter_map(|&(a, b)| position(a).zip(position(b))).collect();
    if !trial.search.spend(1) {
        return witness;
    }
    trial
        .in_order_of_cost(unconstrained, lineup.total_cost(&witness))
        .unwrap_or_else(|| trial.improve(witness))
}

impl Trial<'_> {
    /// The first draw that is deep enough, or `None` if the steps run out. One is known to cost `bound`.
    fn in_order_of_cost(&mut self, cheapest: &[Pair], bound: Cost) -> Option<Vec<Pair>> {
        let cost: Cost = self.lineup.total_cost(cheapest);
        let all: Family = Family { cost, kept: Reverse(0), pairs: cheapest.to_vec(), barred: Vec::new() };
        let mut families: BinaryHeap<Reverse<Family>> = BinaryHeap::from([Reverse(all)]);
        while let Some(Reverse(family)) = families.pop() {
            if self.is_deep_enough(&family.pairs) {
                return Some(family.pairs);
            }
            // Every other draw of the family agrees with this one up to some game, and lacks that game.
            for kept in family.kept.0..family.pairs.len().saturating_sub(1) {
                if !self.search.spend((self.lineup.len() - 2 * kept).pow(2) / 4 + self.lineup.len()) {
                    return None;
                }
                if !self.could_be_deep_enough(&family.pairs, kept, cost.rematches) {
                    break;
                }
                families
                    .extend(self.branch(&family, kept).filter(|branch| branch.cost <= bound).map(Reverse));
            }
        }
        None
    }

    /// The draws of `family` that keep its first `kept` games and not the next, if there are any.
    fn branch(&self, family: &Family, kept: usize) -> Option<Family> {
        let (settled, unsettled): (&[Pair], &[Pair]) = family.pairs.split_at(kept);
        let &(a, b) = unsettled.first()?;
        let barred: Vec<Pair> = family.barred.iter().copied().chain([unordered(a, b)]).collect();
        let is_barred = |a: usize, b: usize| -> bool { barred.contains(&unordered(a, b)) };
        let prohibitive: Cost = Cost { rematches: self.lineup.len() as u32, ..Cost::default() };

        let members: Vec<usize> = unsettled.iter().flat_map(|&(a, b)| [a, b]).collect();
        let rest: Vec<Pair> =
            pair_up(&members, |a, b| if is_barred(a, b) { prohibitive } else { self.lineup.cost(a, b) });
        if rest.iter().any(|&(a, b)| is_barred(a, b)) {
            return None;
        }
        let pairs: Vec<Pair> = [settled, &rest].concat();
        Some(Family { cost: self.lineup.total_cost(&pairs), kept: Reverse(kept), pairs, barred })
    }

    /// Swaps partners between two games for as long as that lowers the cost and keeps the depth.
    fn improve(&mut self, mut pairs: Vec<Pair>) -> Vec<Pair> {
        self.search.begin_phase();
        while let Some(better) = self.better_by_one_swap(&pairs) {
            pairs = better;
        }
        // That allowance was for this lineup alone.
        self.search.spend(usize::MAX);
        pairs
    }

    fn better_by_one_swap(&mut self, pairs: &[Pair]) -> Option<Vec<Pair>> {
        let mut swaps: Vec<(Cost, Vec<Pair>)> = Vec::new();
        for (second, &(c, d)) in pairs.iter().enumerate() {
            for (first, &(a, b)) in pairs[..second].iter().enumerate() {
                for games in [((a, c), (b, d)), ((a, d), (b, c))] {
                    let mut swapped: Vec<Pair> = pairs.to_vec();
                    (swapped[first], swapped[second]) = games;
                    swaps.push((self.lineup.total_cost(&swapped), swapped));
                }
            }
        }
        let cost: Cost = self.lineup.total_cost(pairs);
        swaps.retain(|(swapped_cost, _)| *swapped_cost < cost);
        swaps.sort();
        swaps.into_iter().map(|(_, swapped)| swapped).find(|swapped| self.is_deep_enough(swapped))
    }

    fn is_deep_enough(&mut self, pairs: &[Pair]) -> bool {
        self.search.solve(&self.after(pairs), Goal { open: 0, rematches: 0, rounds: self.depth }).is_some()
    }

    /// False if no draw that keeps the first `kept` of `pairs` can be deep enough.
    fn could_be_deep_enough(&self, pairs: &[Pair], kept: usize, rematches: u32) -> bool {
        let (settled, unsettled): (&[Pair], &[Pair]) = pairs.split_at(kept);
        let open: Set =
            unsettled.iter().map(|&pair| self.lineup.in_field(pair)).map(|(a, b)| only(a) | only(b)).sum();
        self.after(settled).reserve(if rematches == 0 { open } else { 0 }, self.depth).is_some()
    }

    fn after(&self, pairs: &[Pair]) -> Graph {
        let mut graph: Graph = self.graph.clone();
        for (a, b) in pairs.iter().map(|&pair| self.lineup.in_field(pair)) {
            graph.remove(a, b);
        }
        graph
    }
}
