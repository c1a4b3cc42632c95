//! What each move does to its match, and who may make it.

use super::{MatchMove, STALE};
use crate::history::MatchDeed;
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result, check_fresh};
use crate::scoring::Seat;
use crate::teams::{Choice, Exchange, MatchUps};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::draw::Pair;
use crate::tournament::entry::Entry;
use crate::tournament::team_match::{MatchState, Proposal, Spot, TeamMatch};

/// One match in the course of one move.
pub(super) struct Moving<'a> {
    tournament: &'a Tournament,
    before: &'a TeamMatch,
    after: TeamMatch,
    /// The positions that are to play each other afterwards.
    positions: Vec<[usize; 2]>,
    /// The mover's, if they are a captain.
    seat: Option<Seat>,
}

impl<'a> Moving<'a> {
    pub(super) fn new(tournament: &'a Tournament, before: &'a TeamMatch, seat: Option<Seat>) -> Self {
        Self { tournament, before, after: before.clone(), positions: before.positions(), seat }
    }

    /// The match, whose boards have yet to follow, and the positions that are to play each other.
    pub(super) fn finish(self) -> (TeamMatch, Vec<[usize; 2]>) {
        (self.after, self.positions)
    }

    /// `None` if the move has been made already.
    pub(super) fn apply(&mut self, chosen: MatchMove, seen: Option<i64>) -> Result<Option<MatchDeed>> {
        let did: MatchDeed = match (chosen, self.seat) {
            (MatchMove::Choose { seats }, Some(seat)) => return self.choose(seat, &seats, seen),
            (MatchMove::Games { games }, Some(seat)) => self.propose(seat, &games)?,
            (MatchMove::Games { games }, None) => {
                let positions: Vec<[usize; 2]> = self.tournament.positions_for(&mut self.after, &games)?;
                self.settle(positions);
                MatchDeed::Entered
            }
            (MatchMove::Field { player, seat }, _) => self.field(player, seat)?,
            (MatchMove::Missing { player }, None) => self.mark_missing(player)?,
            (MatchMove::Back, None) => {
                check_fresh(seen, self.before.version, STALE)?;
                self.take_back()?
            }
            (MatchMove::Winner { team }, None) => self.name_winner(team)?,
            (MatchMove::Choose { .. }, None) => {
                return Err(Refusal::forbidden(
                    "Only a captain chooses in the exchange. Staff can enter the games instead.",
                ));
            }
            (_, Some(_)) => {
                return Err(Refusal::forbidden("Only the event’s staff can do that. See the organiser."));
            }
        };
        Ok(Some(did))
    }

    fn choose(&mut self, seat: Seat, seats: &[usize], seen: Option<i64>) -> Result<Option<MatchDeed>> {
        self.check_captains_decide()?;
        let mut choice: Choice = seats.iter().map(|number| number.wrapping_sub(1)).collect();
        choice.sort_unstable();
        let Some(seen) = seen else {
            return Err(Refusal::invalid(
                "A choice needs the match’s `version`, so that it cannot count for another step.",
            ));
        };
        if seen.checked_add(1) == Some(self.before.version)
            && self.before.state.exchange.was_last_choice(seat, &choice)
        {
            return Ok(None);
        }
        check_fresh(Some(seen), self.before.version, STALE)?;
        if self.before.has_all_boards() {
            return Err(Refusal::conflict(
                "The games of this match are settled, so there is nothing to choose.",
            ));
        }
        let exchange: &mut Exchange = &mut self.after.state.exchange;
        exchange.choose(self.before.size(), seat, choice)?;
        self.positions = exchange.progress(self.before.size()).games;
        if !exchange.has_sealed(seat) {
            self.after.state.proposal = None;
        }
        Ok(Some(MatchDeed::Chose))
    }

    fn propose(&mut self, seat: Seat, games: &[Pair]) -> Result<MatchDeed> {
        self.check_captains_decide()?;
        let mut proposed: TeamMatch = self.before.clone();
        let positions: Vec<[usize; 2]> = self.tournament.positions_for(&mut proposed, games)?;
        if let Some(player) = games
            .iter()
            .flat_map(|game| [game.a, game.b])
            .find(|player| !self.before.state.squads.concat().contains(&Spot::Plays(*player)))
        {
            let name: &str = self.tournament.roster.name(player);
            return Err(Refusal::invalid(format!(
                "{name} has no seat in this match. Give them one first, or see the organiser."
            )));
        }
        let is_same = |other: &[[usize; 2]]| {
            other.len() == positions.len()
                && self.before.pairs_for(other) == self.before.pairs_for(&positions)
        };
        match self.before.state.proposal.clone() {
            _ if is_same(&self.positions) => {
                self.after.state.proposal = None;
                Ok(MatchDeed::Agreed)
            }
            Some(theirs) if theirs.by != seat && is_same(&theirs.positions) => {
                self.settle(theirs.positions);
                Ok(MatchDeed::Agreed)
            }
            _ => {
                self.after.state.proposal = Some(Proposal { by: seat, positions });
                Ok(MatchDeed::Proposed)
            }
        }
    }

    fn settle(&mut self, positions: Vec<[usize; 2]>) {
        if positions.iter().any(|game| !self.positions.contains(game)) {
            self.after.state.exchange = Exchange::default();
        }
        (self.positions, self.after.state.proposal) = (positions, None);
    }

    fn field(&mut self, player: EntryId, number: usize) -> Result<MatchDeed> {
        let member: &Entry = self.tournament.roster.named(player)?;
        let Some(seat) = member.team().and_then(|team| self.before.seat_of(team)) else {
            return Err(Refusal::invalid(format!(
                "{} is in neither of these teams. Add them to one first.",
                member.name()
            )));
        };
        text::check_range("seat", number, 1..=self.before.size())?;
        self.tournament.check_can_play(player)?;
        let (position, own): (usize, Option<usize>) =
            (number - 1, self.before.position_of(player).map(|(_, own)| own));
        if self.before.spot(seat, position) == Spot::Plays(player) {
            return Ok(MatchDeed::Fielded);
        }
        self.check_may_field(player, seat, position)?;
        let squad: &mut [Spot] = self.after.squad_mut(seat);
        if let Some(own) = own {
            squad[own] = squad[position];
        }
        squad[position] = Spot::Plays(player);
        Ok(MatchDeed::Fielded)
    }

    /// A captain who knows the match-ups could otherwise choose them alone.
    fn check_may_field(&self, player: EntryId, seat: Seat, position: usize) -> Result<()> {
        let first_choice: Vec<EntryId> = self.tournament.first_choice(self.before.team(seat));
        // Someone who has made way for a reserve can come back only to the seat that is theirs by the team's order.
        let changes_seats: bool = self.before.position_of(player).is_some()
            || first_choice.iter().position(|first| *first == player).is_some_and(|own| own != position);
        let refusal: &str = match self.seat {
            None => return Ok(()),
            Some(own) if own != seat => "You can choose only your own team’s players.",
            Some(_) if self.before.is_over() => "The match is over. See the organiser.",
            Some(_) if self.before.squad(seat).contains(&Spot::Missing(player)) => {
                "That player is marked as missing. If they have come, see the organiser."
            }
            Some(_) if self.before.has_begun() => {
                "The match has begun. Ask the organiser to bring in a reserve."
            }
            Some(_) if changes_seats && !self.before.state.boards.is_empty() => {
                "The games are settled, so your players keep their seats. You can only bring in a reserve."
            }
            Some(_) => return Ok(()),
        };
        Err(Refusal::forbidden(refusal))
    }

    fn mark_missing(&mut self, player: EntryId) -> Result<MatchDeed> {
        let name: &str = self.tournament.roster.named(player)?.name();
        let Some((seat, position)) = self.before.position_of(player) else {
            return Err(Refusal::invalid(format!(
                "{name} has no seat in this match, and so no game to forfeit."
            )));
        };
        self.after.squad_mut(seat)[position] = Spot::Missing(player);
        Ok(MatchDeed::MarkedMissing)
    }

    fn take_back(&mut self) -> Result<MatchDeed> {
        let state: &mut MatchState = &mut self.after.state;
        let took_step: bool = state.exchange.take_back();
        let has_any: bool = took_step || state.proposal.is_some() || !self.positions.is_empty();
        if !has_any || self.tournament.match_ups() != MatchUps::Captains {
            return Err(Refusal::conflict("This match has no step to take back. Enter other games instead."));
        }
        if state.proposal.take().is_none() || took_step {
            self.positions = state.exchange.progress(self.before.size()).games;
        }
        Ok(MatchDeed::TookBack)
    }

    fn name_winner(&mut self, team: EntryId) -> Result<MatchDeed> {
        let Some(seat) = self.before.seat_of(team) else {
            return Err(Refusal::invalid("The winner must be one of the match’s two teams.").at("team"));
        };
        if !self.tournament.match_score(self.before).is_some_and(|score| score.is_level_knockout) {
            return Err(Refusal::conflict(
                "A winner is named only for a knockout match whose games have all ended, and left it level.",
            ));
        }
        self.after.state.winner = Some(seat);
        Ok(MatchDeed::NamedWinner)
    }

    fn check_captains_decide(&self) -> Result<()> {
        match self.tournament.match_ups() {
            MatchUps::Captains => Ok(()),
            _ => Err(Refusal::forbidden(
                "In this event the captains do not settle who plays whom. See the organiser.",
            )),
        }
    }
}
