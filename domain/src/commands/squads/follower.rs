//! What a change to its teams does to one match, spot by spot.

use std::collections::HashMap;

use crate::formats::Format;
use crate::ids::{EntryId, NewIds};
use crate::scoring::Seat;
use crate::teams::MatchUps;
use crate::tournament::Tournament;
use crate::tournament::match_ups::MatchMaker;
use crate::tournament::round::Round;
use crate::tournament::team_match::{Board, Spot, TeamMatch};

/// What one change has done to one team.
pub(super) struct Turnover {
    /// Those who could be given a game before it, in the team's order.
    pub was: Vec<EntryId>,
    pub is: Vec<EntryId>,
    pub has_just_dropped: bool,
}

/// One change to the teams, as it bears on one round.
pub(super) struct Follower<'a> {
    before: &'a Tournament,
    after: &'a Tournament,
    turnovers: &'a HashMap<EntryId, Turnover>,
    round: &'a Round,
    /// Whether a game that was forfeited can still be played.
    is_open: bool,
    old_maker: MatchMaker<'a>,
    maker: MatchMaker<'a>,
}

impl Turnover {
    fn is_only_of_order(&self) -> bool {
        self.was.len() == self.is.len() && self.was.iter().all(|player| self.is.contains(player))
    }

    /// Those who could take a seat in its squad, in the team's order.
    fn reserves(&self, squad: &[Spot]) -> impl Iterator<Item = EntryId> {
        self.is.iter().copied().filter(|player| squad.iter().all(|spot| spot.player() != Some(*player)))
    }

    /// Who takes the seat of a player who is no longer among the team's first choice.
    fn successor(&self, squad: &[Spot], player: EntryId) -> Option<EntryId> {
        let is_among =
            |order: &[EntryId], id: EntryId| order.iter().take(squad.len()).any(|first| *first == id);
        let is_demoted: bool = is_among(&self.was, player) && !is_among(&self.is, player);
        self.reserves(squad).find(|one| is_demoted && is_among(&self.is, *one) && !is_among(&self.was, *one))
    }
}

impl<'a> Follower<'a> {
    pub(super) fn new(
        before: &'a Tournament,
        after: &'a Tournament,
        turnovers: &'a HashMap<EntryId, Turnover>,
        round: &'a Round,
    ) -> Self {
        let is_open: bool = match after.format_of(round) {
            Format::League(_) | Format::Knockout(_) => true,
            _ => !round.published || (round.number + 1 == after.coming_round() && round.is_in_play()),
        };
        let [old_maker, maker]: [MatchMaker<'a>; 2] = [before, after].map(|own| own.match_maker(round));
        Self { before, after, turnovers, round, is_open, old_maker, maker }
    }

    pub(super) fn follow(&self, teams: &mut TeamMatch, ids: &mut NewIds) {
        let has_new_rule: bool = self.after.match_ups() != self.before.match_ups();
        let turnovers: [Option<&Turnover>; 2] = [teams.a, teams.b].map(|team| self.turnovers.get(&team));
        if !has_new_rule && turnovers.iter().all(Option::is_none) {
            return;
        }
        let earlier: TeamMatch = teams.clone();
        // Nobody has changed what the rule made of it, so it can be made afresh.
        let is_as_drawn: bool = self.is_ahead(teams) && self.old_maker.has_boards_by_rule(teams);
        let mut is_remade: bool = is_as_drawn && has_new_rule;
        for (seat, turnover) in Seat::BOTH.into_iter().zip(turnovers) {
            let (Some(turnover), team) = (turnover, teams.team(seat)) else { continue };
            if is_as_drawn
                && !self.round.published
                && turnover.is_only_of_order()
                && teams.squad(seat) == self.old_maker.first_squad(team)
            {
                teams.squad_mut(seat).copy_from_slice(&self.maker.first_squad(team));
                is_remade |= teams.squad(seat) != earlier.squad(seat);
            } else {
                self.follow_spots(teams, seat, turnover);
            }
        }
        self.maker.follow_squads(teams, &earlier, ids);

        let is_left_to_captains: bool = self.after.match_ups() == MatchUps::Captains
            && !Seat::BOTH.iter().any(|seat| self.has_walked_out(teams, *seat));
        if is_remade {
            self.maker.apply_rule(teams, ids);
        } else if !is_left_to_captains && !teams.has_all_boards() {
            self.maker.pair_off_the_rest(teams, ids);
        }
        teams.state.proposal.take_if(|_| has_new_rule);
    }

    fn follow_spots(&self, teams: &mut TeamMatch, seat: Seat, turnover: &Turnover) {
        for position in 0..teams.size() {
            teams.squad_mut(seat)[position] = if self.is_ahead(teams) {
                self.spot_ahead(teams, seat, position, turnover)
            } else {
                self.spot_under_way(teams, seat, position, turnover)
            };
        }
    }

    /// Nobody has travelled for such a match, so a reserve can take a free seat unasked.
    fn is_ahead(&self, teams: &TeamMatch) -> bool {
        (!self.round.published || self.after.format_of(self.round).is_league()) && !teams.has_begun()
    }

    fn spot_ahead(&self, teams: &TeamMatch, seat: Seat, position: usize, turnover: &Turnover) -> Spot {
        let (squad, spot): (&[Spot], Spot) = (teams.squad(seat), teams.spot(seat, position));
        // A captain who knows the match-ups could otherwise choose them, by changing the team's order.
        let is_agreed: bool = self.round.published
            || (self.after.match_ups() == MatchUps::Captains && !teams.state.boards.is_empty());
        match spot.player().filter(|player| turnover.is.contains(player)) {
            None => turnover.reserves(squad).next().map_or(self.vacated(spot), Spot::Plays),
            Some(player) if spot == Spot::Missing(player) => spot,
            Some(player) => {
                Spot::Plays(turnover.successor(squad, player).filter(|_| !is_agreed).unwrap_or(player))
            }
        }
    }

    /// No reserve is brought in unasked, since they may not be in the hall.
    fn spot_under_way(&self, teams: &TeamMatch, seat: Seat, position: usize, turnover: &Turnover) -> Spot {
        let (spot, team): (Spot, EntryId) = (teams.spot(seat, position), teams.team(seat));
        let can_play: bool = self.is_open && self.after.roster.is_active(team);
        let Some(player) = spot.player() else {
            let newcomer: Option<EntryId> =
                turnover.reserves(teams.squad(seat)).find(|one| !turnover.was.contains(one));
            return newcomer.filter(|_| can_play && !teams.is_over()).map_or(spot, Spot::Plays);
        };
        let is_available: bool = turnover.is.contains(&player);
        let has_just_left: bool = (turnover.was.contains(&player) && !is_available)
            || (turnover.has_just_dropped && self.has_walked_out(teams, seat));
        // A forfeit is a result too.
        let is_decided = |board: Board| teams.game_at(board).is_none_or(|game| game.has_reports());
        match spot {
            _ if !is_available && !self.round.published => Spot::Empty,
            Spot::Plays(_) if has_just_left && !teams.board_of(seat, position).is_some_and(is_decided) => {
                Spot::Left(player)
            }
            Spot::Left(_) if is_available && can_play => Spot::Plays(player),
            _ => spot,
        }
    }

    /// Whoever leaves a draft has not been in that round.
    fn vacated(&self, spot: Spot) -> Spot {
        spot.player().filter(|_| self.round.published).map_or(Spot::Empty, Spot::Left)
    }

    /// A team that drops before any result gives up the whole match, as a player does. After one, it forfeits only
    /// the games that are left.
    fn has_walked_out(&self, teams: &TeamMatch, seat: Seat) -> bool {
        teams.has_reports() && !self.after.roster.is_active(teams.team(seat))
    }
}
