//! The assignment of games to tables, by shortest augmenting paths (the Hungarian method).
//!
//! Game `g` at slot `s` costs `(g - s)²`, plus a penalty that outweighs all such distances for each
//! player who has been there. A general solver would read the whole matrix. Here nearly every game
//! takes its own slot for nothing, and the search for the others looks at a slot only once it could
//! be the nearest, so the work is close to linear.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// The slot of each game. `visited[g]` lists a slot once for each player of game `g` who has been
/// there. There must be at least as many `slots` as games.
pub(super) fn assign(visited: &[Vec<usize>], slots: usize) -> Vec<usize> {
    let games: usize = visited.len();
    let mut assignment: Assignment = Assignment {
        visited,
        repeat_penalty: games as i128 * (slots as i128).pow(2) + 1,
        slot_of: (0..games).collect(),
        holder: vec![None; slots],
        game_price: vec![0; games],
        slot_price: vec![0; slots],
    };
    let (displaced, content): (Vec<usize>, Vec<usize>) =
        (0..games).partition(|game| visited[*game].contains(game));
    for game in content {
        assignment.holder[game] = Some(game);
    }
    for game in displaced {
        assignment.place(game);
    }
    assignment.slot_of
}

/// A cheapest assignment of the games placed so far.
///
/// The prices prove it: no game costs less at a slot than the game's price minus the slot's, and
/// each costs exactly that where it is. Slots' prices are never negative, and free slots' are zero.
struct Assignment<'a> {
    visited: &'a [Vec<usize>],
    repeat_penalty: i128,
    slot_of: Vec<usize>,
    holder: Vec<Option<usize>>,
    game_price: Vec<i128>,
    slot_price: Vec<i128>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// Move `game` to `slot`.
    Move { slot: usize, game: usize },
    /// Consider the slots `radius` away from the game's own. `base` is the length of the path to
    /// the game, less its price.
    Widen { radius: usize, game: usize, base: i128 },
}

/// Steps by the least length that a path through them can have.
type Queue = BinaryHeap<Reverse<(i128, Step)>>;

impl Assignment<'_> {
    /// Places `newcomer` by the cheapest chain of moves that ends at a free slot.
    fn place(&mut self, newcomer: usize) {
        // For each slot reached, the length of the path to it and the game that would move there.
        let mut reached: HashMap<usize, (i128, usize)> = HashMap::new();
        let mut queue: Queue = Queue::new();
        self.widen(&mut queue, newcomer, 0, 0);
        while let Some(Reverse((length, step))) = queue.pop() {
            match step {
                Step::Widen { radius, game, base } => self.widen(&mut queue, game, radius, base),
                Step::Move { slot, .. } if reached.contains_key(&slot) => {}
                Step::Move { slot, game } => {
                    reached.insert(slot, (length, game));
                    match self.holder[slot] {
                        Some(holder) => self.widen(&mut queue, holder, 0, length - self.game_price[holder]),
                        None => return self.shift(newcomer, slot, length, &reached),
                    }
                }
            }
        }
    }

    fn widen(&self, queue: &mut Queue, game: usize, radius: usize, base: i128) {
        let slots: usize = self.holder.len();
        let before: Option<usize> = game.checked_sub(radius).filter(|_| radius > 0);
        let after: Option<usize> = Some(game + radius).filter(|&slot| slot < slots);
        for slot in before.into_iter().chain(after) {
            let repeats: i128 = self.visited[game].iter().filter(|&&visited| visited == slot).count() as i128;
            let cost: i128 = repeats * self.repeat_penalty + (radius as i128).pow(2);
            queue.push(Reverse((base + cost + self.slot_price[slot], Step::Move { slot, game })));
        }
        if before.or(after).is_some() {
            let radius: usize = radius + 1;
            queue.push(Reverse((base + (radius as i128).pow(2), Step::Widen { radius, game, base })));
        }
    }

    /// Updates the prices, and makes the chain of moves that ends at the free slot `end`.
    fn shift(&mut self, newcomer: usize, end: usize, length: i128, reached: &HashMap<usize, (i128, usize)>) {
        self.game_price[newcomer] += length;
        for (&slot, &(distance, _)) in reached {
            if let Some(holder) = self.holder[slot] {
                self.slot_price[slot] += length - distance;
                self.game_price[holder] += length - distance;
            }
        }
        let mut slot: usize = end;
        while let Some(&(_, game)) = reached.get(&slot) {
            self.holder[slot] = Some(game);
            slot = std::mem::replace(&mut self.slot_of[game], slot);
            if game == newcomer {
                break;
            }
        }
    }
}
