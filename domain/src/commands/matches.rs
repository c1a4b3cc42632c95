//! What captains and staff do within one team match: settle who plays, and whom.

use serde::Deserialize;

use super::Change;
use crate::history::{Deed, MatchDeed, Record, Subject, Value};
use crate::ids::{EntryId, GameId};
use crate::refusal::{Refusal, Result, check_fresh};
use crate::scoring::Seat;
use crate::teams::{Choice, Exchange, MatchUps};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::draw::Pair;
use crate::tournament::entry::Entry;
use crate::tournament::game::{Game, GameKind};
use crate::tournament::matches::Match;
use crate::tournament::round::Round;
use crate::tournament::scenario::Background;
use crate::tournament::team_match::{Proposal, Spot, TeamMatch};

const STALE: &str = "The match has moved on since you loaded it.";

/// A seat here is a place in a team’s squad, from 1.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum MatchMove {
    /// A captain’s secret choice at this step of the exchange. At the last step, the seat is one of the other team’s.
    Choose { seats: Vec<usize> },
    /// All the games. From staff they stand at once. From a captain they stand once the other sends the same.
    Games { games: Vec<Pair> },
    /// A reserve takes a seat, or two of the squad change seats. A missing player who takes their own is back.
    Field { player: EntryId, seat: usize },
    /// For staff. The player forfeits their game.
    Missing { player: EntryId },
    /// For staff. Takes back a sealed choice, or else the last step, or else the games that were entered.
    Back,
    /// For staff. The team that goes on from a knockout match which has ended level.
    Winner { team: EntryId },
}

/// Who makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Captain(EntryId),
    Staff,
}

/// One match in the course of one move.
struct Moving<'a> {
    tournament: &'a Tournament,
    before: &'a TeamMatch,
    after: TeamMatch,
    /// The positions that are to play each other afterwards.
    positions: Vec<[usize; 2]>,
    /// The mover's, if they are a captain.
    seat: Option<Seat>,
}

impl Change<'_> {
    /// `seen` is the version of the match that the mover saw.
    pub fn move_in_match(
        &mut self,
        id: GameId,
        by: Mover,
        chosen: MatchMove,
        seen: Option<i64>,
        background: &Background,
    ) -> Result<()> {
        self.before.event.check_open()?;
        let before: &TeamMatch = self.before.visible_teams(id, by == Mover::Staff)?;
        let round: &Round = self.before.round(before.round)?;
        let seat: Option<Seat> = match by {
            Mover::Captain(player) => Some(self.before.captains_seat(before, player)?),
            Mover::Staff => None,
        };
        let positions: Vec<[usize; 2]> = before.state.boards.iter().map(|board| board.positions).collect();
        let mut moving: Moving<'_> =
            Moving { tournament: self.before, before, after: before.clone(), positions, seat };
        let Some(did) = moving.apply(chosen, seen)? else { return Ok(()) };
        let Moving { mut after, positions, .. } = moving;
        self.before.match_maker(round).set_boards(&mut after, &positions, &mut self.ids);
        // A request that changes nothing is never stale, so that one sent twice over bad wifi counts once.
        if after == *before {
            return Ok(());
        }
        check_fresh(seen, before.version, STALE)?;
        self.before.check_reports_kept(before, &after)?;
        if did == MatchDeed::TookBack {
            // A choice that is still on its way was made for the step as it was.
            after.version += 1;
        }
        let own_team: Option<EntryId> =
            self.context.plays_as.and_then(|own| self.before.roster.get(own)?.team());
        if by == Mover::Staff && own_team.is_some_and(|team| before.seat_of(team).is_some()) {
            after.state.details.edited_by_own_player = true;
        }
        after.state.details.pinned |= !round.published && self.before.format_of(round).is_swiss();

        let mut record: Record = record(before, &after, did);
        let earlier: Vec<Round> = self.after.rounds.clone();
        for own in self.after.rounds.iter_mut().flat_map(Round::team_matches_mut).filter(|own| own.id == id) {
            *own = after.clone();
        }
        self.follow_winner(&Match::Teams(before.clone()), &Match::Teams(after), &mut record)?;
        self.conclude_rounds(&earlier, background)?;
        if !round.published {
            self.tell_only(&[]);
        } else if !self.before.leads_on(round.number) {
            self.tell_only(&[before.a, before.b]);
        }
        self.record = Some(record);
        Ok(())
    }
}

impl Tournament {
    pub fn captains_seat(&self, teams: &TeamMatch, player: EntryId) -> Result<Seat> {
        let team: &Entry = self.team_led_by(player)?;
        teams
            .seat_of(team.id)
            .ok_or_else(|| Refusal::forbidden("You can do that only for your own team’s match."))
    }

    fn check_reports_kept(&self, before: &TeamMatch, after: &TeamMatch) -> Result<()> {
        let is_lost = |game: &&Game| game.has_reports() && after.games.iter().all(|kept| kept.id != game.id);
        let Some(lost) = before.games.iter().find(is_lost) else { return Ok(()) };
        Err(Refusal::conflict(format!(
            "A result has been reported for {}, so that game must stay. Staff can clear it on the game’s page.",
            self.roster.name_game(lost)
        )))
    }
}

impl Moving<'_> {
    /// `None` if the move has been made already.
    fn apply(&mut self, chosen: MatchMove, seen: Option<i64>) -> Result<Option<MatchDeed>> {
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
        if self.after.state.squads != self.before.state.squads {
            self.after.state.proposal = None;
        }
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
        self.check_may_field(seat, own.is_some())?;
        let squad: &mut [Spot] = self.after.squad_mut(seat);
        if let Some(own) = own {
            squad[own] = squad[position];
        }
        squad[position] = Spot::Plays(player);
        Ok(MatchDeed::Fielded)
    }

    /// A captain who knows the match-ups could otherwise choose them alone.
    fn check_may_field(&self, seat: Seat, has_seat: bool) -> Result<()> {
        let refusal: &str = match self.seat {
            None => return Ok(()),
            Some(own) if own != seat => "You can choose only your own team’s players.",
            Some(_) if self.before.has_begun() => {
                "The match has begun. Ask the organiser to bring in a reserve."
            }
            Some(_) if has_seat && !self.before.state.boards.is_empty() => {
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
        let state = &mut self.after.state;
        let took_step: bool = state.exchange.take_back();
        let were_entered: bool =
            self.tournament.match_ups() == MatchUps::Captains && !self.positions.is_empty();
        if !took_step && !were_entered && state.proposal.is_none() {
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
        if self.before.state.details.kind != GameKind::Knockout
            || !self.tournament.match_score(self.before).is_some_and(|score| score.is_level_knockout)
        {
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

/// It never holds a choice: only the games and seats that everyone can see.
fn record(before: &TeamMatch, after: &TeamMatch, did: MatchDeed) -> Record {
    let mut record: Record = Record::new(Deed::Match { a: before.a, b: before.b, round: before.round, did });
    for (from, to) in before.state.squads.concat().into_iter().zip(after.state.squads.concat()) {
        record.note(Subject::field("seat"), Some(Value::Spot(from)), Some(Value::Spot(to)));
    }
    for &table in &before.state.tables {
        let [from, to] = [before, after].map(|teams| {
            let game: &Game = teams.games.iter().find(|game| game.table == table)?;
            Some(Value::Pairing { a: game.a, b: game.b, pinned: false })
        });
        record.note(
            if before.state.details.kind.has_table() {
                Subject::Table(table)
            } else {
                Subject::field("game")
            },
            from,
            to,
        );
    }
    let [from, to] = [before, after].map(|teams| Some(Value::Players(vec![teams.team(teams.state.winner?)])));
    record.note(Subject::GoesThrough, from, to);
    record
}
