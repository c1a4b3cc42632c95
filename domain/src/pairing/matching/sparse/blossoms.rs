//! A matching, its blossoms and their prices.
//!
//! A blossom is a player, or an odd cycle of blossoms in which all but the first are paired with a neighbour. Each has
//! a price, which only a player's may take below zero. A game's *slack* is its weight, less the prices of all the
//! blossoms that hold just one of its players. A perfect matching is the cheapest if no game has negative slack,
//! and none of its own has any.

use crate::pairing::lineup::Pair;

/// A child of a blossom, and the game that leads from it to the next.
pub(super) type Link = (usize, Pair);

pub(super) struct Blossom {
    parent: Option<usize>,
    /// Empty for a player.
    pub cycle: Vec<Link>,
    /// Its one player who is not paired within it.
    pub base: usize,
    pub price: i128,
    size: usize,
    /// That of its largest child, so that shrinking a cycle need not visit that child's players.
    leader: usize,
    /// The sum of the prices of the blossoms within it that hold its leader.
    beneath: i128,
}

pub(super) struct Blossoms {
    /// The players come first.
    pub all: Vec<Blossom>,
    pub mates: Vec<Option<usize>>,
    /// For each player, the leader of their outermost blossom.
    leaders: Vec<usize>,
    /// For each such leader, that blossom.
    outermost: Vec<usize>,
    /// For each player, how much dearer the blossoms that hold them are than those that hold their leader.
    offsets: Vec<i128>,
}

impl Blossoms {
    pub(super) fn new(prices: &[i128], mates: Vec<Option<usize>>) -> Self {
        let player = |(player, &price): (usize, &i128)| Blossom {
            parent: None,
            cycle: Vec::new(),
            base: player,
            price,
            size: 1,
            leader: player,
            beneath: 0,
        };
        let players: Vec<usize> = (0..prices.len()).collect();
        let all: Vec<Blossom> = prices.iter().enumerate().map(player).collect();
        Self { all, mates, leaders: players.clone(), outermost: players, offsets: vec![0; prices.len()] }
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.mates.iter().enumerate().filter_map(|(a, mate)| Some((a, mate.filter(|&b| a < b)?)))
    }

    pub(super) fn outermost(&self, player: usize) -> usize {
        self.outermost[self.leaders[player]]
    }

    /// The sum of the prices of all the blossoms that hold the player.
    pub(super) fn potential(&self, player: usize) -> i128 {
        self.offsets[player] + self.leaders_potential(self.outermost(player))
    }

    pub(super) fn players_in(&self, blossom: usize) -> Vec<usize> {
        let mut found: Vec<usize> = vec![blossom];
        let mut index: usize = 0;
        while let Some(&next) = found.get(index) {
            match self.all[next].cycle.as_slice() {
                [] => index += 1,
                [(first, _), rest @ ..] => {
                    found[index] = *first;
                    found.extend(rest.iter().map(|&(child, _)| child));
                }
            }
        }
        found
    }

    /// Makes a new outermost blossom of price 0, whose base is that of the cycle's first child.
    pub(super) fn shrink(&mut self, cycle: Vec<Link>) -> usize {
        let (new, children) = (self.all.len(), || cycle.iter().map(|&(child, _)| child));
        let largest: usize = children().max_by_key(|&child| self.all[child].size).unwrap_or(new);
        let (leader, beneath): (usize, i128) = (self.all[largest].leader, self.leaders_potential(largest));
        for child in children() {
            self.all[child].parent = Some(new);
            if child != largest {
                self.give_leader(child, leader, self.leaders_potential(child) - beneath);
            }
        }
        let (base, size): (usize, usize) =
            (self.all[cycle[0].0].base, children().map(|child| self.all[child].size).sum());
        self.outermost[leader] = new;
        self.all.push(Blossom { parent: None, cycle, base, price: 0, size, leader, beneath });
        new
    }

    /// Undoes an outermost blossom whose price is 0, and returns its cycle.
    pub(super) fn expand(&mut self, blossom: usize) -> Vec<Link> {
        let cycle: Vec<Link> = std::mem::take(&mut self.all[blossom].cycle);
        for &(child, _) in &cycle {
            let leader: usize = self.all[child].leader;
            (self.all[child].parent, self.outermost[leader]) = (None, child);
            if leader != self.all[blossom].leader {
                self.give_leader(child, leader, self.all[blossom].beneath - self.leaders_potential(child));
            }
        }
        cycle
    }

    /// Pairs everyone in the blossom within it, but for this player.
    pub(super) fn make_base(&mut self, blossom: usize, player: usize) {
        let mut due: Vec<(usize, usize)> = vec![(blossom, player)];
        while let Some((blossom, player)) = due.pop() {
            let mut child: usize = player;
            while let Some(parent) = self.all[child].parent.filter(|_| child != blossom) {
                let Blossom { cycle, base, .. } = &mut self.all[parent];
                let first: usize = cycle.iter().position(|&(known, _)| known == child).unwrap_or(0);
                cycle.rotate_left(first);
                *base = player;
                for couple in self.all[parent].cycle[1..].chunks_exact(2) {
                    let ((one, (a, b)), (other, _)) = (couple[0], couple[1]);
                    (self.mates[a], self.mates[b]) = (Some(b), Some(a));
                    due.extend(
                        [(one, a), (other, b)]
                            .into_iter()
                            .filter(|&(child, end)| self.all[child].base != end),
                    );
                }
                child = parent;
            }
        }
    }

    fn leaders_potential(&self, blossom: usize) -> i128 {
        self.all[blossom].beneath + self.all[blossom].price
    }

    fn give_leader(&mut self, blossom: usize, leader: usize, difference: i128) {
        for player in self.players_in(blossom) {
            self.leaders[player] = leader;
            self.offsets[player] += difference;
        }
    }
}
