//! Whole events with everything that happens on the day.

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{Contender, Draw, FirstRound, Pin, Request, draw};

use crate::simulation::{Dice, newcomer, play, rank};

pub struct Event {
    dice: Dice,
    request: Request,
    most_players: usize,
    last_entry: u32,
    sides: Sides,
    clubs: usize,
    /// Whether players drop, arrive late, are pinned and are awarded byes.
    eventful: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sides {
    Off,
    Alternate,
    Mixed,
    Few,
}

impl Event {
    /// An event that starts with `players` and never has more than `most_players`.
    pub fn new(seed: u64, players: usize, most_players: usize, rounds: usize) -> Self {
        let mut dice = Dice::new(seed);
        let sides = [Sides::Off, Sides::Off, Sides::Alternate, Sides::Alternate, Sides::Mixed, Sides::Few]
            [dice.below(6)];
        let request = Request {
            round: 1,
            rounds: rounds as u32,
            seed,
            opposite_sides: sides != Sides::Off,
            clubs_apart: dice.below(4) > 0,
            first_round: if dice.below(4) == 0 { FirstRound::Seeded } else { FirstRound::Random },
            table_count: [None, Some(players as u32)][dice.below(2)],
            closed_tables: vec![1 + dice.below(players) as u32],
            ..Request::default()
        };
        let (clubs, eventful) = (1 + dice.below(players), dice.below(3) > 0);
        let mut event = Self { dice, request, most_players, last_entry: 0, sides, clubs, eventful };
        (0..players).for_each(|_| event.enter());
        event.request.contenders[0].spare = event.dice.below(5) == 0 && players > 2;
        for _ in 0..event.dice.below(players / 2 + 1) {
            let pair = event.two_players();
            event.request.keep_apart.push(pair);
        }
        event
    }

    /// Draws and plays every round, showing each to `check`.
    pub fn run(mut self, mut check: impl FnMut(&Request, &Draw)) {
        // From many level totals to almost none, and up to the largest scores allowed.
        let (scores, unit) = [(2, 1), (3, 1), (11, 1), (11, 1), (200, 1), (21, 100_000)][self.dice.below(6)];
        while self.request.round <= self.request.rounds {
            let awarded = if self.eventful { self.upset() } else { None };
            // Win paths come with small totals. Any text will do for one.
            for contender in self.request.contenders.iter_mut().filter(|_| scores == 3) {
                contender.path = self.dice.below(3).to_string();
            }
            let drawn = draw(&self.request).unwrap();
            check(&self.request, &drawn);
            self.request.contenders.extend(awarded.clone());
            play(&mut self.request, &drawn, || (self.dice.below(scores) as i64 - scores as i64 / 2) * unit);
            self.request.history.last_mut().unwrap().byes.extend(awarded.map(|player| player.entry));
        }
    }

    fn enter(&mut self) {
        self.last_entry += 1;
        let sides: &[Option<&str>] = match (self.sides, self.dice.below(12)) {
            (Sides::Alternate, _) if self.last_entry.is_multiple_of(2) => &[Some("red")],
            (Sides::Alternate, _) => &[Some("blue")],
            (_, 0) => &[Some("red"), Some("blue")],
            (_, 1) => &[Some("blue"), None],
            (_, 2) => &[Some("red"), Some("red")],
            (_, 3 | 4) => &[Some("blue")],
            (Sides::Few, _) | (_, 5) => &[],
            (_, 6) => &[Some("green")],
            _ => &[Some("red")],
        };
        let club = self.dice.below(self.clubs);
        let clubs = [None, Some(" ".to_owned()), Some(format!("Club {club}")), Some(format!(" CLUB {club}"))];
        self.request.contenders.push(Contender {
            seeding: Some(self.dice.below(1000) as u32 * 1000 + self.last_entry),
            club: clubs[self.dice.below(6).min(3)].clone(),
            sides: sides.iter().map(|side| side.map(str::to_owned)).collect(),
            bye_volunteer: self.dice.below(15) == 0,
            ..newcomer(EntryNumber(self.last_entry))
        });
    }

    /// Changes the field before a round. Returns a player who is awarded a bye.
    fn upset(&mut self) -> Option<Contender> {
        if self.dice.below(5) == 0 && self.request.contenders.len() < self.most_players {
            self.enter();
        }
        if self.dice.below(5) == 0 {
            self.remove_player();
        }
        let awarded = if self.dice.below(10) == 0 { self.remove_player() } else { None };
        if self.dice.below(5) == 0 {
            let (a, b) = self.two_players();
            self.request.pinned.push(Pin { a, b, table: None });
        }
        rank(&mut self.request.contenders);
        awarded
    }

    fn remove_player(&mut self) -> Option<Contender> {
        let players = self.request.contenders.len();
        (players > 3).then(|| self.request.contenders.remove(self.dice.below(players)))
    }

    fn two_players(&mut self) -> (EntryNumber, EntryNumber) {
        let contenders = &self.request.contenders;
        let first = self.dice.below(contenders.len());
        let second = (first + 1 + self.dice.below(contenders.len() - 1)) % contenders.len();
        (contenders[first].entry, contenders[second].entry)
    }
}
