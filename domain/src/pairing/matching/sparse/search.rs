//! Edmonds's blossom algorithm, which grows one alternating tree at a time from a player who has no opponent.
//!
//! As time passes, the prices of the tree's outer blossoms rise and those of its inner ones fall. Each is kept as it
//! would have been at time 0, so that passing time changes nothing in memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::blossoms::{Blossoms, Link};
use super::graph::Graph;
use crate::pairing::lineup::Pair;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Unreached,
    Outer,
    /// With the game by which the tree reached it, the outer player first.
    Inner(Pair),
}

/// Of those that fall due together, the first kind is the least work.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// A game from an outer player to an unreached one has no more slack.
    Grow(Pair),
    /// An inner blossom's price is down to 0.
    Expand(usize),
    /// A game between two outer players has no more slack.
    Shrink(Pair),
}

struct Search<'a> {
    graph: &'a Graph,
    blossoms: &'a mut Blossoms,
    labels: Vec<Label>,
    labelled: Vec<usize>,
    now: i128,
    events: BinaryHeap<Reverse<(i128, Event)>>,
    /// The soonest game from the tree to another player with no opponent, and its time.
    exit: Option<(i128, Pair)>,
}

/// Pairs everyone, at the least weight that the graph allows. It must have a perfect matching.
pub(super) fn complete(graph: &Graph, blossoms: &mut Blossoms) {
    let labels: Vec<Label> = vec![Label::Unreached; blossoms.all.len()];
    let mut search: Search = Search {
        graph,
        blossoms,
        labels,
        labelled: Vec::new(),
        now: 0,
        events: BinaryHeap::new(),
        exit: None,
    };
    for root in 0..search.blossoms.mates.len() {
        if search.blossoms.mates[root].is_none() {
            search.run(root);
        }
    }
}

impl Search<'_> {
    fn run(&mut self, root: usize) {
        self.make_outer(root);
        while let Some(Reverse((time, event))) =
            self.events.pop().filter(|Reverse((time, _))| self.is_before_exit(*time))
        {
            self.now = time;
            match event {
                Event::Grow(game) => self.grow(game),
                Event::Expand(blossom) => self.expand(blossom),
                Event::Shrink(game) => self.shrink(game),
            }
        }
        if let Some((time, game)) = self.exit.take() {
            self.now = time;
            self.augment(game);
        }
        while let Some(blossom) = self.labelled.pop() {
            self.label(blossom, Label::Unreached);
        }
        self.now = 0;
        self.events.clear();
    }

    fn grow(&mut self, (outer, reached): Pair) {
        let blossom: usize = self.blossoms.outermost(reached);
        let is_due = |&(known, weight): &(usize, i128)| {
            known == outer && weight == self.potential(outer) + self.potential(reached)
        };
        // It may have been in the tree for a while since the event was made.
        if self.labels[blossom] != Label::Unreached || !self.graph.games_of(reached).iter().any(is_due) {
            return;
        }
        self.make_inner(blossom, (outer, reached));
        if let Some(mate) = self.blossoms.mates[self.blossoms.all[blossom].base] {
            self.make_outer(self.blossoms.outermost(mate));
        }
    }

    fn shrink(&mut self, (a, b): Pair) {
        let mut ends: [usize; 2] = [self.blossoms.outermost(a), self.blossoms.outermost(b)];
        if ends[0] == ends[1] {
            return;
        }
        let [mut down, mut up]: [Vec<Link>; 2] = ends.map(|end| self.path_to_root(end));
        while let (Some(&one), Some(&other)) = (down.last(), up.last())
            && one == other
        {
            down.pop();
            up.pop();
        }
        ends[0] = down.last().map_or(ends[0], |&(_, (_, above))| self.blossoms.outermost(above));
        let (mut cycle, mut child): (Vec<Link>, usize) = (Vec::new(), ends[0]);
        for (next, (below, above)) in down.into_iter().rev() {
            cycle.push((child, (above, below)));
            child = next;
        }
        cycle.push((child, (a, b)));
        cycle.extend(up);

        let mut newly_outer: Vec<usize> = Vec::new();
        for &(child, _) in &cycle {
            if self.labels[child] != Label::Outer {
                newly_outer.extend(self.blossoms.players_in(child));
            }
            self.label(child, Label::Unreached);
        }
        let blossom: usize = self.blossoms.shrink(cycle);
        self.labels.push(Label::Unreached);
        self.label(blossom, Label::Outer);
        newly_outer.into_iter().for_each(|player| self.scan(player));
    }

    /// The even way round from where the tree enters to the base stays in the tree, and the rest leaves it.
    fn expand(&mut self, blossom: usize) {
        let Label::Inner(mut entry) = self.labels[blossom] else { return };
        self.label(blossom, Label::Unreached);
        let mut cycle: Vec<Link> = self.blossoms.expand(blossom);
        let entered: usize = self.blossoms.outermost(entry.1);
        let mut first: usize = cycle.iter().position(|&(child, _)| child == entered).unwrap_or(0);
        if first.is_multiple_of(2) {
            (cycle, first) = (reversed(&cycle), cycle.len() - first);
        }
        let mut newly_outer: Vec<usize> = Vec::new();
        for couple in cycle[first..].chunks_exact(2) {
            self.make_inner(couple[0].0, entry);
            newly_outer.push(couple[1].0);
            entry = couple[1].1;
        }
        self.make_inner(cycle[0].0, entry);
        for &(child, _) in &cycle[1..first] {
            for player in self.blossoms.players_in(child) {
                self.scan_towards(player);
            }
        }
        newly_outer.into_iter().for_each(|child| self.make_outer(child));
    }

    /// Swaps the paired and the unpaired games, from this one back to the root.
    fn augment(&mut self, (mut outer, mut other): Pair) {
        loop {
            let blossom: usize = self.blossoms.outermost(outer);
            let former: Option<usize> = self.blossoms.mates[self.blossoms.all[blossom].base];
            self.blossoms.make_base(blossom, outer);
            (self.blossoms.mates[outer], self.blossoms.mates[other]) = (Some(other), Some(outer));
            let Some(above) = former.map(|player| self.blossoms.outermost(player)) else { return };
            let Label::Inner(entry) = self.labels[above] else { return };
            self.blossoms.make_base(above, entry.1);
            (outer, other) = entry;
        }
    }

    /// Each blossom below the root, with the game that leads up from it.
    fn path_to_root(&self, mut blossom: usize) -> Vec<Link> {
        let mut path: Vec<Link> = Vec::new();
        loop {
            let base: usize = self.blossoms.all[blossom].base;
            let game: Pair = match (self.labels[blossom], self.blossoms.mates[base]) {
                (Label::Inner((above, below)), _) => (below, above),
                (_, Some(above)) => (base, above),
                (_, None) => return path,
            };
            path.push((blossom, game));
            blossom = self.blossoms.outermost(game.1);
        }
    }

    fn make_outer(&mut self, blossom: usize) {
        self.label(blossom, Label::Outer);
        self.blossoms.players_in(blossom).into_iter().for_each(|player| self.scan(player));
    }

    fn make_inner(&mut self, blossom: usize, entry: Pair) {
        self.label(blossom, Label::Inner(entry));
        if !self.blossoms.all[blossom].cycle.is_empty() {
            self.plan(self.blossoms.all[blossom].price, Event::Expand(blossom));
        }
    }

    /// Plans what will come of an outer player's games.
    fn scan(&mut self, player: usize) {
        let (own, potential): (usize, i128) = (self.blossoms.outermost(player), self.potential(player));
        for &(other, weight) in self.graph.games_of(player) {
            let blossom: usize = self.blossoms.outermost(other);
            if blossom == own {
                continue;
            }
            let slack: i128 = weight - potential - self.potential(other);
            match self.labels[blossom] {
                Label::Inner(_) => {}
                // Weights are even, and so the potentials in one tree are all even or all odd.
                Label::Outer => self.plan(self.now + slack / 2, Event::Shrink((player, other))),
                Label::Unreached if self.blossoms.mates[other].is_some() => {
                    self.plan(self.now + slack, Event::Grow((player, other)))
                }
                Label::Unreached if self.is_before_exit(self.now + slack) => {
                    self.exit = Some((self.now + slack, (player, other)))
                }
                Label::Unreached => {}
            }
        }
    }

    /// Plans when the tree will again reach a player who has left it.
    fn scan_towards(&mut self, player: usize) {
        for &(other, weight) in self.graph.games_of(player) {
            if self.labels[self.blossoms.outermost(other)] == Label::Outer {
                let slack: i128 = weight - self.potential(player) - self.potential(other);
                self.plan(self.now + slack, Event::Grow((other, player)));
            }
        }
    }

    fn plan(&mut self, time: i128, event: Event) {
        if self.is_before_exit(time) {
            self.events.push(Reverse((time, event)));
        }
    }

    fn is_before_exit(&self, time: i128) -> bool {
        self.exit.is_none_or(|(exit, _)| time < exit)
    }

    fn label(&mut self, blossom: usize, label: Label) {
        let before: i128 = self.drift(blossom);
        self.labels[blossom] = label;
        self.blossoms.all[blossom].price += before - self.drift(blossom);
        if label != Label::Unreached {
            self.labelled.push(blossom);
        }
    }

    fn potential(&self, player: usize) -> i128 {
        self.blossoms.potential(player) + self.drift(self.blossoms.outermost(player))
    }

    /// How far its price has moved since time 0.
    fn drift(&self, blossom: usize) -> i128 {
        match self.labels[blossom] {
            Label::Unreached => 0,
            Label::Outer => self.now,
            Label::Inner(_) => -self.now,
        }
    }
}

/// The same cycle the other way round, from the same first child.
fn reversed(cycle: &[Link]) -> Vec<Link> {
    let link_back = |index: usize| -> Link {
        let (_, (a, b)) = cycle[index];
        (cycle[(index + 1) % cycle.len()].0, (b, a))
    };
    (0..cycle.len()).rev().map(link_back).collect()
}
