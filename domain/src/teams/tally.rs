//! A match's running score, and what is still needed to win it.

use super::{Compare, TeamRules};
use crate::scoring::{Seat, Verdict, Winner};

/// What the games of a match have come to so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    games_won: [i64; 2],
    points: [i64; 2],
    /// How many games have no result yet.
    pub left: usize,
}

/// What one team must still do to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It wins whatever happens.
    Nothing,
    /// So many wins are enough, however the other games end.
    Wins(i64),
    /// Where the players of a game always share the same number of points.
    Points(i64),
    /// It must score this much more than the other team in the games that are left. It can be 0 or less.
    Gain(i64),
    OutOfReach,
}

impl Tally {
    /// Before any of its games has ended.
    pub fn of(games: usize) -> Self {
        Self { left: games, ..Self::default() }
    }

    /// `points` are those of seats A and B.
    pub fn add(&mut self, winner: Winner, points: [i64; 2]) {
        for (index, seat) in Seat::BOTH.into_iter().enumerate() {
            self.games_won[index] += i64::from(winner.verdict(seat) == Verdict::Win);
            self.points[index] += points[index];
        }
        self.left = self.left.saturating_sub(1);
    }

    fn games_won(&self, seat: Seat) -> i64 {
        self.games_won[seat.pick(0, 1)]
    }

    pub fn points(&self, seat: Seat) -> i64 {
        self.points[seat.pick(0, 1)]
    }
}

impl TeamRules {
    /// The figure that decides the match.
    pub fn score(&self, tally: &Tally, seat: Seat) -> i64 {
        match self.compare {
            Compare::GamesWon => tally.games_won(seat),
            Compare::Points => tally.points(seat),
        }
    }

    /// `None` until every game has a result.
    pub fn winner(&self, tally: &Tally) -> Option<Winner> {
        let leader: Option<Seat> = Seat::BOTH.into_iter().find(|seat| self.short_by(tally, *seat) <= 0);
        (tally.left == 0).then(|| leader.map_or(Winner::Draw, |seat| seat.pick(Winner::A, Winner::B)))
    }

    /// `shared` is how many points the players of a game have between them, if that is always the same.
    pub fn need(&self, tally: &Tally, seat: Seat, shared: Option<i64>) -> Need {
        let short: i64 = self.short_by(tally, seat);
        let (each, need): (i64, fn(i64) -> Need) = match (self.compare, shared) {
            (Compare::GamesWon, _) => (1, Need::Wins),
            (Compare::Points, Some(shared)) => (shared, Need::Points),
            (Compare::Points, None) if tally.left == 0 => (0, Need::Points),
            (Compare::Points, None) => return Need::Gain(short),
        };
        // Whatever it does not take of what is at stake may go to the other team.
        let at_stake: i64 = each * tally.left as i64;
        match (short + at_stake + 1).div_euclid(2) {
            ..=0 => Need::Nothing,
            needed if needed > at_stake => Need::OutOfReach,
            needed => need(needed),
        }
    }

    /// How much its lead lacks for a win.
    fn short_by(&self, tally: &Tally, seat: Seat) -> i64 {
        i64::from(self.lead) - (self.score(tally, seat) - self.score(tally, seat.other()))
    }
}
