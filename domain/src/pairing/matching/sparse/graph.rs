//! The games that the blossom algorithm is given, and those that it starts with.

use super::classes::{Classes, least};
use super::transport::Plan;
use crate::pairing::lineup::Pair;

/// Each class has games against this many of its cheapest opponents' classes, beside those of the plan.
const NEAR_CLASSES: usize = 8;
/// So that the graph stays in proportion to the field, even if one class meets very many.
const MOST_GAMES_FOR_A_HALF: usize = 16;
const GAMES_WITH_A_NEAR_CLASS: usize = 2;

/// For each player, some opponents and what each game weighs.
pub(super) struct Graph(Vec<Vec<(usize, i128)>>);

/// Turns the plan's whole games into games between players. Those who would meet with a penalty are left out.
pub(super) fn first_mates(classes: &Classes, plan: &Plan) -> Vec<Option<usize>> {
    let mut mates: Vec<Option<usize>> = vec![None; classes.class_of.len()];
    let mut waiting: Vec<Vec<usize>> = classes.members.clone();
    let whole = plan.halves.iter().map(|&(one, other, halves)| (one, other, halves / 2));
    let odd_halves = plan.halves.iter().map(|&(one, other, halves)| (one, other, halves % 2));
    for (one, other, games) in whole.chain(odd_halves) {
        let usual: i128 = classes.weights_from(one)(other);
        for _ in 0..games {
            let Some(a) = waiting[one].pop() else { break };
            if let Some(index) = waiting[other].iter().rposition(|&b| classes.weight(a, b) == usual) {
                let b: usize = waiting[other].remove(index);
                (mates[a], mates[b]) = (Some(b), Some(a));
            } else {
                waiting[one].insert(0, a);
            }
        }
    }
    mates
}

impl Graph {
    pub(super) fn of_likely_games(classes: &Classes, plan: &Plan, mates: &[Option<usize>]) -> Self {
        let mut graph: Self = Self(vec![Vec::new(); mates.len()]);
        let unpaired: Vec<usize> = (0..mates.len()).filter(|&player| mates[player].is_none()).collect();
        if unpaired.is_empty() {
            return graph;
        }
        // However dear they are, these make sure that everyone can be paired.
        unpaired.chunks_exact(2).for_each(|pair| graph.add(classes, (pair[0], pair[1])));
        (0..mates.len()).filter_map(|a| Some((a, mates[a]?))).for_each(|game| graph.add(classes, game));
        for &(one, other, halves) in &plan.halves {
            let games: usize = 2 * classes.members[one].len().max(classes.members[other].len());
            graph.add_spread(classes, (one, other), games.min(MOST_GAMES_FOR_A_HALF * halves));
        }
        for one in 0..classes.len() {
            let weight_to = classes.weights_from(one);
            let dearness = |other: usize| (weight_to(other) - plan.prices[other], other);
            for (_, other) in least((0..classes.len()).map(dearness), NEAR_CLASSES) {
                graph.add_spread(classes, (one, other), GAMES_WITH_A_NEAR_CLASS);
            }
        }
        graph
    }

    pub(super) fn games_of(&self, player: usize) -> &[(usize, i128)] {
        &self.0[player]
    }

    pub(super) fn add(&mut self, classes: &Classes, (a, b): Pair) {
        if a != b && self.0[a].iter().all(|&(known, _)| known != b) {
            let weight: i128 = classes.weight(a, b);
            self.0[a].push((b, weight));
            self.0[b].push((a, weight));
        }
    }

    fn add_spread(&mut self, classes: &Classes, (one, other): (usize, usize), count: usize) {
        let (ones, others): (&[usize], &[usize]) = (&classes.members[one], &classes.members[other]);
        for game in spread(ones, others).take(count) {
            self.add(classes, game);
        }
    }
}

/// Every game between two groups, in an order that reaches all their players early.
pub(super) fn spread<'a>(one: &'a [usize], other: &'a [usize]) -> impl Iterator<Item = Pair> + 'a {
    let (larger, smaller): (&[usize], &[usize]) =
        if one.len() < other.len() { (other, one) } else { (one, other) };
    // So that different groups begin with different players, and a group does not begin against itself.
    let (first, shift): (usize, usize) = (smaller[0], larger[0] + smaller[0] + 1);
    (0..smaller.len()).flat_map(move |turn| {
        (0..larger.len()).map(move |index| {
            (larger[(index + first) % larger.len()], smaller[(index + shift + turn) % smaller.len()])
        })
    })
}
