//! Finding the games that have negative slack, among all those that the graph left out.
//!
//! Players of one class, with one potential and in the same priced blossoms, are one group. Games between two groups all
//! have the same slack but for their penalties, which only add to it. So a few hundred groups stand for millions of games.

use std::collections::BTreeMap;

use super::blossoms::Blossoms;
use super::classes::Classes;
use super::graph::spread;
use crate::pairing::lineup::Pair;

/// More would make the graph large, and fewer would take more repeats.
const OPPOSING_GROUPS: usize = 3;

/// A blossom with a price above 0, or the whole field. They are listed with each before those that it holds.
struct Nest {
    /// The sum of its price and of those around it.
    depth: i128,
    /// The same, for the nest around it.
    depth_outside: i128,
}

struct Group {
    nest: usize,
    class: usize,
    potential: i128,
    players: Vec<usize>,
}

/// Some games with negative slack. There are none only if the matching is the cheapest of all.
pub(super) fn underpriced(classes: &Classes, blossoms: &Blossoms) -> Vec<Pair> {
    let (nests, groups): (Vec<Nest>, Vec<Group>) = groups(classes, blossoms);
    let mut found: Vec<Pair> = Vec::new();
    for (index, one) in groups.iter().enumerate() {
        // The blossoms that hold both players do not count towards a game's slack.
        let (mut shared, mut nest): (i128, usize) = (nests[one.nest].depth, one.nest);
        let weight_to = classes.weights_from(one.class);
        let mut doubtful: Vec<(i128, usize, i128)> = Vec::new();
        for (index, other) in groups.iter().enumerate().skip(index) {
            shared = nests[nest + 1..=other.nest]
                .iter()
                .map(|passed| passed.depth_outside)
                .fold(shared, i128::min);
            nest = other.nest;
            let price: i128 = one.potential + other.potential - 2 * shared;
            let slack: i128 = weight_to(other.class) - price;
            if slack < 0 {
                doubtful.push((slack, index, price));
            }
        }
        doubtful.sort_unstable();
        let mut taken: usize = 0;
        for (_, index, price) in doubtful {
            let (other, before): (&Group, usize) = (&groups[index], found.len());
            let cheap =
                spread(&one.players, &other.players).filter(|&(a, b)| a != b && classes.weight(a, b) < price);
            found.extend(cheap.take(one.players.len().min(other.players.len()) + 1));
            taken += usize::from(found.len() > before);
            if taken == OPPOSING_GROUPS {
                break;
            }
        }
    }
    found
}

/// The groups are in the order of their nests.
fn groups(classes: &Classes, blossoms: &Blossoms) -> (Vec<Nest>, Vec<Group>) {
    let mut nests: Vec<Nest> = vec![Nest { depth: 0, depth_outside: 0 }];
    let mut alike: BTreeMap<(usize, usize, i128), Vec<usize>> = BTreeMap::new();
    let outermost = (0..classes.class_of.len()).map(|player| (blossoms.outermost(player), player));
    let mut due: Vec<(usize, usize)> = outermost
        .filter(|&(blossom, player)| blossoms.all[blossom].base == player)
        .map(|(blossom, _)| (blossom, 0))
        .collect();
    while let Some((blossom, mut nest)) = due.pop() {
        let (cycle, price) = (&blossoms.all[blossom].cycle, blossoms.all[blossom].price);
        if cycle.is_empty() {
            alike
                .entry((nest, classes.class_of[blossom], blossoms.potential(blossom)))
                .or_default()
                .push(blossom);
        } else if price > 0 {
            nests.push(Nest { depth: nests[nest].depth + price, depth_outside: nests[nest].depth });
            nest = nests.len() - 1;
        }
        due.extend(cycle.iter().map(|&(child, _)| (child, nest)));
    }
    let group = |((nest, class, potential), players)| Group { nest, class, potential, players };
    (nests, alike.into_iter().map(group).collect())
}
