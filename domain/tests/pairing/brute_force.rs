//! The best draw of up to 14 players, by trying every bye and every set of games.

use std::cmp::Reverse;
use std::collections::HashMap;

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{Contender, Draw, Request};

use crate::rules::{Cost, Costs, add, field, is_pinned, is_seeded, must_share_a_side};

/// Byes so far, not a volunteer, in the top half, not of the larger side, and how high.
pub type Priority = (usize, bool, bool, bool, Reverse<u32>);

/// Rules 2 to 7 in order. The least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    rematches: i128,
    second_bye: bool,
    clean_rounds: Reverse<u32>,
    priority: Priority,
    cost: Cost,
}

pub fn priority(request: &Request, bye: Option<EntryNumber>) -> Priority {
    let field = field(request);
    let Some(player) = field.iter().find(|player| Some(player.entry) == bye) else {
        return Priority::default();
    };
    let standing =
        |player: &Contender| if is_seeded(request) { player.seeding.unwrap() } else { player.place };
    let ranked = || field.iter().filter(|other| !other.spare);
    let below = ranked().filter(|other| standing(other) > standing(player)).count();
    let free = || field.iter().filter(|other| !is_pinned(request, other.entry));
    let side_size = |one: &Contender| free().filter(|other| must_share_a_side(one, other)).count();
    let larger_side = request.opposite_sides
        && side_size(player) > 0
        && free().all(|other| must_share_a_side(player, other) || side_size(other) < side_size(player));
    let byes = request.history.iter().filter(|round| round.byes.contains(&player.entry)).count();
    (byes, !player.bye_volunteer, below * 2 >= ranked().count(), !larger_side, Reverse(standing(player)))
}

/// Those who could have the bye, or just `None` in an even field.
pub fn possible_byes(request: &Request) -> Vec<Option<EntryNumber>> {
    let free: Vec<_> = field(request)
        .iter()
        .map(|player| player.entry)
        .filter(|&entry| !is_pinned(request, entry))
        .collect();
    if free.len() % 2 == 0 { vec![None] } else { free.into_iter().map(Some).collect() }
}

/// Who has met whom. In an odd field the bye is the last seat.
type Met = [u16; 14];

fn with(mut met: Met, a: usize, b: usize) -> Met {
    met[a] |= 1 << b;
    met[b] |= 1 << a;
    met
}

pub struct BruteForce<'a> {
    request: &'a Request,
    seats: Vec<Option<EntryNumber>>,
    met: Met,
    known: HashMap<(Met, u32), bool>,
    best: Option<Merit>,
}

impl<'a> BruteForce<'a> {
    pub fn new(request: &'a Request) -> Self {
        let mut seats: Vec<_> = field(request).iter().map(|player| Some(player.entry)).collect();
        seats.resize(seats.len().next_multiple_of(2), None);
        let mut this = Self { request, seats, met: Met::default(), known: HashMap::new(), best: None };
        let games = request.history.iter().flat_map(|round| &round.games).map(|game| (game.a, Some(game.b)));
        let byes = request.history.iter().flat_map(|round| &round.byes).map(|&player| (player, None));
        let pins = request.pinned.iter().map(|pin| (pin.a, Some(pin.b)));
        let spares = request.contenders.iter().filter(|player| player.spare).map(|spare| (spare.entry, None));
        for (a, b) in games.chain(byes).chain(pins).chain(spares) {
            this.met = this.meet(this.met, Some(a), b);
        }
        this
    }

    pub fn merit(&mut self, draw: &Draw) -> Merit {
        let costs = Costs::new(self.request, draw.bye);
        let met = draw.games.iter().fold(self.met, |met, game| self.meet(met, Some(game.a), Some(game.b)));
        let met = self.meet(met, draw.bye, None);
        let clean_rounds =
            (1..=self.later_rounds()).take_while(|&rounds| self.allows(met, rounds)).count() as u32;
        merit(priority(self.request, draw.bye), costs.of_pairs(costs.pairs(draw)), clean_rounds)
    }

    pub fn best(&mut self) -> Merit {
        let mut byes = possible_byes(self.request);
        byes.sort_by_key(|&bye| priority(self.request, bye));
        for bye in byes {
            let costs = Costs::new(self.request, bye);
            let size = costs.players.len();
            let games = Games {
                priority: priority(self.request, bye),
                seats: costs.players.iter().map(|player| self.seat(Some(player.entry)).unwrap()).collect(),
                costs: (0..size).map(|i| (0..size).map(|j| costs.of_game(i, j)).collect()).collect(),
            };
            self.try_all(&games, (1 << size) - 1, self.meet(self.met, bye, None), Cost::default());
        }
        self.best.unwrap()
    }

    fn try_all(&mut self, games: &Games, left: u16, met: Met, cost: Cost) {
        let most = self.later_rounds().min(self.fewest_opponents(met).0);
        if self.best.is_some_and(|best| best <= merit(games.priority, cost, most)) {
            return;
        }
        if left == 0 {
            for rounds in 0..=most {
                let merit = merit(games.priority, cost, rounds);
                if self.best.is_none_or(|best| merit < best) {
                    if !self.allows(met, rounds) {
                        break;
                    }
                    self.best = Some(merit);
                }
            }
            return;
        }
        let i = left.trailing_zeros() as usize;
        for j in (i + 1..games.seats.len()).filter(|j| left & (1 << j) != 0) {
            let met = with(met, games.seats[i], games.seats[j]);
            self.try_all(games, left & !(1 << i) & !(1 << j), met, add(cost, games.costs[i][j]));
        }
    }

    /// Whether `rounds` more rounds can be played with nobody meeting twice.
    fn allows(&mut self, met: Met, rounds: u32) -> bool {
        let (opponents, a) = self.fewest_opponents(met);
        if rounds == 0 || opponents < rounds {
            return opponents >= rounds;
        }
        if let Some(&known) = self.known.get(&(met, rounds)) {
            return known;
        }
        // Either `a` meets `b`, and it may as well be in the next round, or they never meet.
        let b = (0..self.seats.len()).find(|&b| b != a && met[a] & (1 << b) == 0).unwrap();
        let others = ((1 << self.seats.len()) - 1) & !(1 << a) & !(1 << b);
        let allows = self.fills(with(met, a, b), others, rounds - 1) || self.allows(with(met, a, b), rounds);
        self.known.insert((met, rounds), allows);
        allows
    }

    fn fills(&mut self, met: Met, left: u16, then: u32) -> bool {
        if left == 0 {
            return self.allows(met, then);
        }
        let a = left.trailing_zeros() as usize;
        (a + 1..self.seats.len())
            .filter(|b| left & !met[a] & (1 << b) != 0)
            .any(|b| self.fills(with(met, a, b), left & !(1 << a) & !(1 << b), then))
    }

    /// The fewest new opponents that any seat has, and that seat.
    fn fewest_opponents(&self, met: Met) -> (u32, usize) {
        let seats = self.seats.len();
        (0..seats).map(|seat| (seats as u32 - 1 - met[seat].count_ones(), seat)).min().unwrap()
    }

    fn later_rounds(&self) -> u32 {
        self.request.rounds - self.request.round
    }

    fn seat(&self, entry: Option<EntryNumber>) -> Option<usize> {
        self.seats.iter().position(|&seat| seat == entry)
    }

    fn meet(&self, met: Met, a: Option<EntryNumber>, b: Option<EntryNumber>) -> Met {
        self.seat(a).zip(self.seat(b)).map_or(met, |(a, b)| with(met, a, b))
    }
}

/// The players to pair after one choice of bye.
struct Games {
    priority: Priority,
    seats: Vec<usize>,
    costs: Vec<Vec<Cost>>,
}

fn merit(priority: Priority, cost: Cost, clean_rounds: u32) -> Merit {
    Merit {
        rematches: cost[0],
        second_bye: priority.0 > 0,
        clean_rounds: Reverse(clean_rounds),
        priority,
        cost,
    }
}
