//! What standings are made from.

use std::collections::HashMap;

use crate::EntryNumber;
use crate::scoring::{Outcome, Tiebreak};

/// What has happened in one round.
#[derive(Clone, Debug, Default)]
pub struct RoundResults {
    pub games: Vec<PlayedGame>,
    /// Games whose result does not count yet.
    pub pending: Vec<(EntryNumber, EntryNumber)>,
    /// A win by forfeit in a Swiss round is a bye too, since the two can still meet.
    pub byes: Vec<EntryNumber>,
    /// Those of the `byes` that are wins by forfeit.
    pub forfeit_wins: Vec<EntryNumber>,
    /// Fixtures that were given up, with the winner first.
    pub walkovers: Vec<(EntryNumber, EntryNumber)>,
    /// Those who did not come, whether or not anyone won by it.
    pub absent: Vec<EntryNumber>,
    /// Points given for a round that was missed. They are neither a win nor a loss.
    pub credits: Vec<(EntryNumber, i32)>,
    /// For teams: the tiebreaks that are [added up](super::add_up_teams) over their players, with each team's figure.
    pub sums: Vec<(Tiebreak, HashMap<EntryNumber, i128>)>,
}

impl RoundResults {
    pub fn add_forfeit_win(&mut self, winner: EntryNumber) {
        self.byes.push(winner);
        self.forfeit_wins.push(winner);
    }

    /// Every two who were drawn together, whatever came of it.
    pub fn meetings(&self) -> impl Iterator<Item = (EntryNumber, EntryNumber)> {
        let played = self.games.iter().map(|game| (game.a, game.b));
        played.chain(self.pending.iter().chain(&self.walkovers).copied())
    }
}

/// Bonus or penalty points. They count in a player's own total, even as a tiebreak, and in no other figure.
#[derive(Clone, Copy, Debug)]
pub struct Adjustment {
    pub entry: EntryNumber,
    /// From 1. It shows in the running total from this round on, or from the last if there are fewer.
    pub round: u32,
    pub points: i32,
}

#[derive(Clone, Debug)]
pub struct PlayedGame {
    pub a: EntryNumber,
    pub b: EntryNumber,
    pub outcome: Outcome,
    /// What staff have given A and B, in place of what the rules would.
    pub set_points: Option<[i32; 2]>,
}
