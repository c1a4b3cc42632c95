//! The games that a round robin still needs, and the next round of them.
//!
//! A round is made from what is owed and not from its number. So after any repair, latecomer or round made by
//! hand, everyone still meets exactly as often as they should.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::groups;
use crate::EntryNumber;
use crate::formats::Results;
use crate::standings::RoundResults;

type Pair = (EntryNumber, EntryNumber);

pub struct Owed {
    groups: Vec<Group>,
    meetings: u32,
}

struct Group {
    entrants: Vec<EntryNumber>,
    /// How many games each two still have to play, by their indices in either order.
    owed: Vec<Vec<u32>>,
}

impl Owed {
    pub(super) fn new(meetings: u32, results: &Results) -> Self {
        let mut positions: HashMap<EntryNumber, (usize, usize)> = HashMap::new();
        let mut all: Vec<Group> = Vec::new();
        for (group, entrants) in groups(&results.seeds).into_iter().enumerate() {
            // Two who have both left owe each other nothing.
            let can_meet = |a, b| a != b && !(results.gone.contains(a) && results.gone.contains(b));
            let mut owed: Vec<Vec<u32>> = Vec::new();
            for (index, a) in entrants.iter().enumerate() {
                positions.insert(*a, (group, index));
                owed.push(entrants.iter().map(|b| if can_meet(a, b) { meetings } else { 0 }).collect());
            }
            all.push(Group { entrants, owed });
        }
        for (a, b) in results.rounds.iter().flat_map(RoundResults::meetings) {
            if let (Some(&(group, a)), Some(&(same, b))) = (positions.get(&a), positions.get(&b))
                && group == same
            {
                all[group].strike(a, b);
            }
        }
        Self { groups: all, meetings }
    }

    /// How many rounds [`take_round`](Self::take_round) will give.
    pub fn rounds(mut self) -> u32 {
        std::iter::repeat_with(|| self.take_round()).take_while(|games| !games.is_empty()).count() as u32
    }

    /// The games of one more round, group by group. Empty if nothing is owed.
    pub fn take_round(&mut self) -> Vec<Pair> {
        self.take_among(|_| true)
    }

    /// As many games as it finds between those who are free.
    pub fn take_among(&mut self, is_free: impl Fn(EntryNumber) -> bool) -> Vec<Pair> {
        let mut games: Vec<Pair> = Vec::new();
        for group in &mut self.groups {
            let free: Vec<bool> = group.entrants.iter().map(|entry| is_free(*entry)).collect();
            for (a, b) in group.choose(&free) {
                // Each has seat A about half of the time, and a return game has the seats the other way round.
                let is_first_meeting: bool = group.owed[a][b] == self.meetings;
                let (a, b) = if ((a + b) % 2 == 1) == is_first_meeting { (a, b) } else { (b, a) };
                games.push((group.entrants[a], group.entrants[b]));
                group.strike(a, b);
            }
        }
        games
    }
}

impl Group {
    fn strike(&mut self, a: usize, b: usize) {
        self.owed[a][b] = self.owed[a][b].saturating_sub(1);
        self.owed[b][a] = self.owed[a][b];
    }

    /// By the circle method, unless a latecomer or a repair has left some players with more to play, and another
    /// round serves them better. The lower index of each pair is first.
    fn choose(&self, free: &[bool]) -> Vec<(usize, usize)> {
        let left: Vec<u32> = self.owed.iter().map(|own| own.iter().sum()).collect();
        let choices = [Vec::new(), self.most_owed_circle(free)].map(|games| self.filled(games, free, &left));
        let served = |games: &Vec<(usize, usize)>| games.iter().map(|&(a, b)| left[a] + left[b]).sum::<u32>();
        choices.into_iter().max_by_key(served).unwrap_or_default()
    }

    fn most_owed_circle(&self, free: &[bool]) -> Vec<(usize, usize)> {
        let size: usize = self.entrants.len();
        let mut best: (u32, Vec<(usize, usize)>) = (0, Vec::new());
        for turn in 0..size.next_multiple_of(2).saturating_sub(1) {
            let mut games: Vec<(usize, usize)> = circle(size, turn);
            games.retain(|&(a, b)| free[a] && free[b] && self.owed[a][b] > 0);
            let worth: u32 = games.iter().map(|&(a, b)| self.owed[a][b]).sum();
            if worth > best.0 {
                best = (worth, games);
            }
        }
        best.1
    }

    /// With games between those whom `games` leave free, beginning with whoever has the most `left` to play.
    fn filled(&self, mut games: Vec<(usize, usize)>, free: &[bool], left: &[u32]) -> Vec<(usize, usize)> {
        let mut free: Vec<bool> = free.to_vec();
        for &(a, b) in &games {
            (free[a], free[b]) = (false, false);
        }
        let mut busiest: Vec<usize> = (0..free.len()).filter(|index| free[*index]).collect();
        busiest.sort_by_key(|index| Reverse(left[*index]));
        for &a in &busiest {
            if let Some(&b) = busiest.iter().find(|b| free[a] && free[**b] && self.owed[a][**b] > 0) {
                (free[a], free[b]) = (false, false);
                games.push((a.min(b), a.max(b)));
            }
        }
        games.sort_unstable();
        games
    }
}

/// One round of the circle method. The top two seeds meet in the last, and in an odd group one entrant rests.
fn circle(size: usize, turn: usize) -> Vec<(usize, usize)> {
    let places: usize = size.next_multiple_of(2) - 1;
    let mut games: Vec<(usize, usize)> = Vec::new();
    for a in 0..places {
        let across: usize = (turn + 2 + places - a) % places;
        let b: usize = if across == a { places } else { across };
        if a < b && b < size {
            games.push((a, b));
        }
    }
    games
}
