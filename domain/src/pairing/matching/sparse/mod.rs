//! The cheapest way to pair a long block, without looking at most of its pairs.
//!
//! 1. Players with the same traits form a class. Pairing whole classes, with halves of games allowed, gives each
//!    class a price, and most players an opponent.
//! 2. The blossom algorithm pairs the rest, starting from those prices, on a graph of a few likely games.
//! 3. Its final prices prove that no other game could help, or they show which might. Those are added, and step 2 is repeated.

mod blossoms;
mod classes;
mod graph;
mod paths;
mod pricing;
mod search;
mod transport;

use blossoms::Blossoms;
use classes::Classes;
use graph::Graph;
use transport::Plan;

use crate::pairing::lineup::{Lineup, Pair};

pub(super) fn pair_up(lineup: &Lineup, block: &[usize]) -> Vec<Pair> {
    let classes: Classes = Classes::new(lineup, block);
    let plan: Plan = Plan::cheapest(&classes);
    let prices: Vec<i128> = classes.class_of.iter().map(|&class| plan.prices[class]).collect();
    let first_mates: Vec<Option<usize>> = graph::first_mates(&classes, &plan);
    let mut graph: Graph = Graph::of_likely_games(&classes, &plan, &first_mates);
    loop {
        let mut blossoms: Blossoms = Blossoms::new(&prices, first_mates.clone());
        search::complete(&graph, &mut blossoms);
        debug_assert!(blossoms.mates.iter().all(Option::is_some));
        let missing: Vec<Pair> = pricing::underpriced(&classes, &blossoms);
        if missing.is_empty() {
            return blossoms.pairs().map(|(a, b)| (block[a], block[b])).collect();
        }
        missing.into_iter().for_each(|game| graph.add(&classes, game));
    }
}
