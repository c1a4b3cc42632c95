//! A knockout as a tree.
//!
//! It begins as the seeds give it, and then follows the games that were really played. If two entrants met who
//! were not neighbours, as after reseeding or a repair, their branches change places. So it can always be drawn.

use std::collections::{HashMap, HashSet};

use super::{Knockout, lines, rounds_for};
use crate::EntryNumber;
use crate::formats::Fixtures;
use crate::scoring::{Seat, Verdict};
use crate::standings::{Fate, RoundResults, Run};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket {
    /// The top seed first.
    pub seeds: Vec<EntryNumber>,
    /// Every round's ties, from the top down. Two neighbours lead to one tie of the next round.
    pub rounds: Vec<Vec<Tie>>,
    /// It is played beside the final.
    pub third_place: Option<Tie>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tie {
    pub slots: [Slot; 2],
    pub winner: Option<EntryNumber>,
    /// Whether it has a winner, or is known to have none.
    pub is_decided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Taken(EntryNumber),
    /// An earlier game will fill it.
    Awaited,
    /// Nobody will come, so the other entrant has a bye.
    Empty,
}

impl Bracket {
    pub(super) fn new(format: Knockout, seeds: Vec<EntryNumber>, played: &[RoundResults]) -> Self {
        let count: usize = rounds_for(seeds.len()) as usize;
        let first = lines(count as u32).into_iter().map(|seed| seeds.get(seed).copied());
        let mut slots: Vec<Slot> = first.map(|entry| entry.map_or(Slot::Empty, Slot::Taken)).collect();
        let mut bracket: Self = Self { seeds, rounds: Vec::new(), third_place: None };
        for index in 0..count {
            match played.get(index) {
                Some(round) => bracket.arrange(&mut slots, round.meetings(), &round.byes),
                None if format.reseed && index > 0 => bracket.reseed(&mut slots),
                None => {}
            }
            let ties: Vec<Tie> =
                slots.chunks(2).map(|pair| Tie::new([pair[0], pair[1]], played.get(index))).collect();
            slots = ties.iter().map(|tie| tie.sends_on(played.get(index + 1))).collect();
            bracket.rounds.push(ties);
        }
        if let (true, [.., semi_finals, _]) = (format.third_place, bracket.rounds.as_slice()) {
            let losers: [Slot; 2] = [semi_finals[0].loser(), semi_finals[1].loser()];
            bracket.third_place =
                (!losers.contains(&Slot::Empty)).then(|| Tie::new(losers, played.get(count - 1)));
        }
        bracket
    }

    /// The ties of one round, counted from 0, and the game for third place if it is in that round.
    pub fn ties(&self, round: usize) -> impl Iterator<Item = &Tie> {
        let third_place = self.third_place.iter().filter(move |_| round + 1 == self.rounds.len());
        self.rounds.get(round).into_iter().flatten().chain(third_place)
    }

    pub fn seed_of(&self, entry: EntryNumber) -> Option<u32> {
        self.seeds.iter().position(|seed| *seed == entry).map(|index| index as u32 + 1)
    }

    /// The better seed has seat A.
    pub fn fixtures(&self, round: usize) -> Fixtures {
        let mut fixtures: Fixtures = Fixtures::default();
        for tie in self.ties(round) {
            match tie.slots {
                [Slot::Taken(a), Slot::Taken(b)] if self.seed_of(a) < self.seed_of(b) => {
                    fixtures.games.push((a, b))
                }
                [Slot::Taken(a), Slot::Taken(b)] => fixtures.games.push((b, a)),
                slots if slots.contains(&Slot::Empty) => fixtures.byes.extend(tie.entrants()),
                _ => {}
            }
        }
        fixtures
    }

    pub(super) fn runs(&self) -> HashMap<EntryNumber, Run> {
        let mut runs: HashMap<EntryNumber, Run> = HashMap::new();
        for (entry, seed) in self.seeds.iter().zip(1..) {
            runs.insert(*entry, Run { seed, last_of: u32::MAX, fate: Fate::StillIn });
        }
        for ties in &self.rounds {
            for (tie, entry) in ties.iter().flat_map(|tie| tie.entrants().map(move |entry| (tie, entry))) {
                let has_won: bool = tie.winner == Some(entry);
                runs.entry(entry).and_modify(|run| {
                    run.last_of = ties.len() as u32 * if has_won { 1 } else { 2 };
                    run.fate = if tie.is_decided && !has_won { Fate::Out } else { Fate::StillIn };
                });
            }
        }
        if let Some(tie) = self.third_place {
            for entry in tie.entrants().filter(|entry| !tie.is_decided || tie.winner == Some(*entry)) {
                let fate: Fate = if tie.is_decided { Fate::WonThirdPlace } else { Fate::PlaysForThirdPlace };
                runs.entry(entry).and_modify(|run| run.fate = fate);
            }
        }
        runs
    }

    /// The best seed who is left meets the worst. Until all of them are known, nobody's opponent is.
    fn reseed(&mut self, slots: &mut [Slot]) {
        if slots.contains(&Slot::Awaited) {
            slots.fill(Slot::Awaited);
            return;
        }
        let left: Vec<EntryNumber> =
            self.seeds.iter().copied().filter(|seed| slots.contains(&Slot::Taken(*seed))).collect();
        let (byes, playing) = left.split_at((slots.len() - left.len()).min(left.len()));
        let games = playing.iter().copied().zip(playing.iter().copied().rev()).take(playing.len() / 2);
        self.arrange(slots, games, byes);
    }

    /// Makes neighbours of every two who meet, and gives each bye a tie of its own.
    fn arrange(
        &mut self,
        slots: &mut [Slot],
        meetings: impl Iterator<Item = (EntryNumber, EntryNumber)>,
        byes: &[EntryNumber],
    ) {
        let find =
            |slots: &[Slot], entry: EntryNumber| slots.iter().position(|slot| *slot == Slot::Taken(entry));
        let mut settled: HashSet<usize> = HashSet::new();
        for (a, b) in meetings {
            if let (Some(a), Some(b)) = (find(slots, a), find(slots, b)) {
                self.swap(slots, a.min(b) ^ 1, a.max(b));
                settled.insert(a.min(b) / 2);
            }
        }
        let has_bye = |slot: &Slot| matches!(slot, Slot::Taken(entry) if byes.contains(entry));
        for entry in byes {
            let Some(own) = find(slots, *entry).filter(|own| has_bye(&slots[own ^ 1])) else { continue };
            let is_spare = |tie: &usize| !settled.contains(tie) && !slots[2 * tie..][..2].iter().any(has_bye);
            if let Some(spare) = (0..slots.len() / 2).find(is_spare) {
                self.swap(slots, own, 2 * spare);
            }
        }
    }

    /// Swaps two slots of the round that comes next, with all the ties that lead to them.
    fn swap(&mut self, slots: &mut [Slot], one: usize, other: usize) {
        slots.swap(one, other);
        for ties in &mut self.rounds {
            let width: usize = ties.len() / slots.len();
            for step in 0..width {
                ties.swap(one * width + step, other * width + step);
            }
        }
    }
}

impl Tie {
    fn new(slots: [Slot; 2], round: Option<&RoundResults>) -> Self {
        let mut tie: Self = Self { slots, winner: None, is_decided: slots == [Slot::Empty; 2] };
        let Some(round) = round else { return tie };
        tie.winner = tie.entrants().find(|entry| has_won(round, *entry));
        let is_void = |slot: &Slot| match slot {
            Slot::Taken(entry) => round.absent.contains(entry),
            other => *other == Slot::Empty,
        };
        tie.is_decided = tie.winner.is_some() || slots.iter().all(is_void);
        tie
    }

    pub fn entrants(&self) -> impl Iterator<Item = EntryNumber> + use<> {
        self.slots.into_iter().filter_map(|slot| match slot {
            Slot::Taken(entry) => Some(entry),
            Slot::Awaited | Slot::Empty => None,
        })
    }

    pub fn has(&self, entry: EntryNumber) -> bool {
        self.slots.contains(&Slot::Taken(entry))
    }

    /// While a result is cleared, whoever is in the `next` round holds the slot.
    fn sends_on(&self, next: Option<&RoundResults>) -> Slot {
        if self.is_decided {
            return self.winner.map_or(Slot::Empty, Slot::Taken);
        }
        let holder = next.and_then(|next| self.entrants().find(|entry| is_in(next, *entry)));
        holder.map_or(Slot::Awaited, Slot::Taken)
    }

    fn loser(&self) -> Slot {
        match self.winner {
            Some(winner) => self.entrants().find(|entry| *entry != winner).map_or(Slot::Empty, Slot::Taken),
            None if self.is_decided || self.slots.contains(&Slot::Empty) => Slot::Empty,
            None => Slot::Awaited,
        }
    }
}

fn has_won(round: &RoundResults, entry: EntryNumber) -> bool {
    let mut seats = round.games.iter().flat_map(|game| Seat::BOTH.map(|seat| (game, seat)));
    seats.any(|(game, seat)| seat.pick(game.a, game.b) == entry && game.outcome.verdict(seat) == Verdict::Win)
        || round.byes.contains(&entry)
        || round.walkovers.iter().any(|(winner, _)| *winner == entry)
}

fn is_in(round: &RoundResults, entry: EntryNumber) -> bool {
    round.meetings().any(|(a, b)| a == entry || b == entry)
        || round.byes.contains(&entry)
        || round.absent.contains(&entry)
}
