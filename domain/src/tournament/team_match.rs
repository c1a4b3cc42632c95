//! A match between two teams.
//!
//! Each team brings a squad, which has one spot for each game. A board puts a spot of one squad against a spot of
//! the other, at a table. If both are filled the board has a game, and otherwise it is a forfeit. So a reserve or a
//! missing player changes one spot, and touches no other board.

use serde::{Deserialize, Serialize};

use super::draw::Pair;
use super::game::{Game, GameDetails};
use crate::ids::{EntryId, GameId, HoldsIds, IdKind};
use crate::scoring::Seat;
use crate::teams::{Exchange, Progress, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct TeamMatch {
    /// From the same series as those of games, since any other match is one game.
    pub id: GameId,
    pub round: u32,
    pub a: EntryId,
    pub b: EntryId,
    pub state: MatchState,
    /// Those of its boards, in table order.
    pub games: Vec<Game>,
    /// It does not count reports, or what one captain has said and the other has not answered.
    pub version: i64,
}

/// It is stored, and archived, in this shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchState {
    pub details: GameDetails,
    /// One for each board that it will have, in rising order.
    pub tables: Vec<u32>,
    /// Those of seats A and B.
    pub squads: [Vec<Spot>; 2],
    /// All of them, or as many as the exchange has fixed.
    pub boards: Vec<Board>,
    pub exchange: Exchange,
    pub proposal: Option<Proposal>,
    /// Whom staff have named. It counts only if a knockout match ends level.
    pub winner: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spot {
    Plays(EntryId),
    /// Staff have marked them so.
    Missing(EntryId),
    /// They, or their team, have dropped. If they come back in time, they play.
    Left(EntryId),
    /// The team is short.
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    pub table: u32,
    /// In the squads of seats A and B, from 0.
    pub positions: [usize; 2],
}

/// The games that one captain has entered, and the other has yet to agree to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    pub by: Seat,
    pub positions: Vec<[usize; 2]>,
}

impl Spot {
    /// Whether or not they are here.
    pub fn player(self) -> Option<EntryId> {
        match self {
            Self::Plays(player) | Self::Missing(player) | Self::Left(player) => Some(player),
            Self::Empty => None,
        }
    }

    /// What follows their name.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Missing(_) => " (missing)",
            Self::Left(_) => " (dropped)",
            Self::Plays(_) | Self::Empty => "",
        }
    }

    pub fn present(self) -> Option<EntryId> {
        match self {
            Self::Plays(player) => Some(player),
            _ => None,
        }
    }
}

impl Board {
    pub fn position(self, seat: Seat) -> usize {
        self.positions[seat.pick(0, 1)]
    }
}

impl TeamMatch {
    pub fn team(&self, seat: Seat) -> EntryId {
        seat.pick(self.a, self.b)
    }

    pub fn seat_of(&self, team: EntryId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.team(*seat) == team)
    }

    pub fn size(&self) -> usize {
        self.state.tables.len()
    }

    pub fn squad(&self, seat: Seat) -> &[Spot] {
        &self.state.squads[seat.pick(0, 1)]
    }

    pub(crate) fn squad_mut(&mut self, seat: Seat) -> &mut [Spot] {
        &mut self.state.squads[seat.pick(0, 1)]
    }

    pub fn spot(&self, seat: Seat, position: usize) -> Spot {
        self.squad(seat).get(position).copied().unwrap_or(Spot::Empty)
    }

    /// Everyone in either squad.
    pub fn players(&self) -> impl Iterator<Item = EntryId> {
        self.state.squads.iter().flatten().filter_map(|spot| spot.player())
    }

    /// A player's squad, and their position in it.
    pub fn position_of(&self, player: EntryId) -> Option<(Seat, usize)> {
        Seat::BOTH.into_iter().find_map(|seat| {
            Some((seat, self.squad(seat).iter().position(|spot| spot.player() == Some(player))?))
        })
    }

    pub fn board_of(&self, seat: Seat, position: usize) -> Option<Board> {
        self.state.boards.iter().copied().find(|board| board.position(seat) == position)
    }

    /// Those of seats A and B.
    pub fn spots_at(&self, board: Board) -> [Spot; 2] {
        self.spots_for(board.positions)
    }

    /// The same for a board that has no table yet.
    pub(super) fn spots_for(&self, [of_a, of_b]: [usize; 2]) -> [Spot; 2] {
        [self.spot(Seat::A, of_a), self.spot(Seat::B, of_b)]
    }

    /// `None` if the board is a forfeit.
    pub fn pair_at(&self, board: Board) -> Option<Pair> {
        self.pair_for(board.positions)
    }

    /// The same for a board that has no table yet.
    pub(super) fn pair_for(&self, positions: [usize; 2]) -> Option<Pair> {
        let [a, b] = self.spots_for(positions);
        Some(Pair { a: a.present()?, b: b.present()? })
    }

    /// The games that these positions would give, in the order of the first squad.
    pub fn pairs_for(&self, positions: &[[usize; 2]]) -> Vec<Pair> {
        let mut positions: Vec<[usize; 2]> = positions.to_vec();
        positions.sort_unstable();
        positions.into_iter().filter_map(|positions| self.pair_for(positions)).collect()
    }

    pub fn game_at(&self, board: Board) -> Option<&Game> {
        self.games.iter().find(|game| game.table == board.table)
    }

    /// The boards that have no game.
    pub fn forfeits(&self) -> impl Iterator<Item = Board> {
        self.state.boards.iter().copied().filter(|board| self.pair_at(*board).is_none())
    }

    /// Whether anything has been reported of the game of whoever is in this spot.
    pub fn is_reported(&self, seat: Seat, position: usize) -> bool {
        self.board_of(seat, position).and_then(|board| self.game_at(board)).is_some_and(Game::has_reports)
    }

    /// Those of each board.
    pub fn positions(&self) -> Vec<[usize; 2]> {
        self.state.boards.iter().map(|board| board.positions).collect()
    }

    pub fn has_all_boards(&self) -> bool {
        self.state.boards.len() == self.size()
    }

    /// Whether every game has a result that counts.
    pub fn is_over(&self) -> bool {
        self.has_all_boards() && self.games.iter().all(|game| game.reports.confirmed.is_some())
    }

    pub fn has_reports(&self) -> bool {
        self.games.iter().any(Game::has_reports)
    }

    /// Whether either captain has shown their hand, or a game has been reported.
    pub fn has_begun(&self) -> bool {
        self.state.exchange.has_begun() || self.has_reports()
    }

    /// Whether anything has been said of who plays whom, if only by one captain.
    pub fn has_any_match_ups(&self) -> bool {
        let MatchState { boards, exchange, proposal, .. } = &self.state;
        !boards.is_empty() || *exchange != Exchange::default() || proposal.is_some()
    }

    /// It has no step if the games were settled in another way.
    pub fn progress(&self) -> Progress {
        let mut progress: Progress = self.state.exchange.progress(self.size());
        progress.step.take_if(|_| self.has_all_boards());
        progress
    }

    /// A proposal and a sealed choice name seats, and mean the players who had those `before`.
    pub(super) fn take_back_what_is_outdated(&mut self, before: &Self) {
        if self.state.squads != before.state.squads {
            self.state.proposal = None;
        }
        let step: Option<Step> = self.progress().step;
        let sealer: Option<Seat> = Seat::BOTH.into_iter().find(|seat| self.state.exchange.has_sealed(*seat));
        if let Some(squad) = step.zip(sealer).map(|(step, seat)| step.squad_for(seat))
            && self.squad(squad).iter().zip(before.squad(squad)).any(|(is, was)| is.player() != was.player())
        {
            self.state.exchange = self.state.exchange.without_seal();
        }
    }

    /// Gives every table of the match a new number.
    pub(crate) fn renumber_tables(&mut self, new: impl Fn(u32) -> u32) {
        let of_boards = self.state.boards.iter_mut().map(|board| &mut board.table);
        let of_games = self.games.iter_mut().map(|game| &mut game.table);
        for table in self.state.tables.iter_mut().chain(of_boards).chain(of_games) {
            *table = new(*table);
        }
        self.state.tables.sort_unstable();
        self.games.sort_by_key(|game| game.table);
    }

    pub(crate) fn move_to(&mut self, tables: &[u32]) {
        let moves: Vec<(u32, u32)> = self.state.tables.iter().copied().zip(tables.iter().copied()).collect();
        self.renumber_tables(|table| {
            moves.iter().find(|(from, _)| *from == table).map_or(table, |(_, to)| *to)
        });
    }

    /// Whether a form that was made for one holds for the other.
    pub(crate) fn is_same_version(&self, other: &Self) -> bool {
        let (own, theirs): (&MatchState, &MatchState) = (&self.state, &other.state);
        (self.a, self.b, &own.squads, own.winner) == (other.a, other.b, &theirs.squads, theirs.winner)
            && self.positions() == other.positions()
            && own.exchange.without_seal() == theirs.exchange.without_seal()
    }
}

impl HoldsIds for TeamMatch {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.id.for_each_id(visit);
        self.a.for_each_id(visit);
        self.b.for_each_id(visit);
        self.games.for_each_id(visit);
        self.state.squads.iter_mut().for_each(|squad| squad.for_each_id(visit));
    }
}

impl HoldsIds for Spot {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        if let Self::Plays(player) | Self::Missing(player) | Self::Left(player) = self {
            player.for_each_id(visit);
        }
    }
}
