//! Keeping the squads of team matches in step with whoever joins a team, leaves it or comes back.

use super::{Audience, Change};
use crate::history::{Record, Subject, Value};
use crate::ids::{EntryId, NewIds};
use crate::refusal::Result;
use crate::scoring::Seat;
use crate::teams::{Exchange, MatchUps};
use crate::tournament::Tournament;

use crate::tournament::match_ups::MatchMaker;
use crate::tournament::round::Round;
use crate::tournament::scenario::Background;
use crate::tournament::team_match::{Spot, TeamMatch};

/// One change to the teams, as it bears on one round.
struct Follower<'a> {
    before: &'a Tournament,
    after: &'a Tournament,
    round: &'a Round,
    maker: MatchMaker<'a>,
}

impl Change<'_> {
    /// Checks the teams, and then makes their matches follow.
    pub(super) fn follow_teams(&mut self, record: &mut Record, background: &Background) -> Result<()> {
        let has_same_rules: bool = self.after.event.settings.teams == self.before.event.settings.teams;
        if self.after.event.settings.is_singles()
            || (has_same_rules && self.after.roster == self.before.roster)
        {
            return Ok(());
        }
        self.after.roster.name_pairs();
        self.after.check_teams()?;

        if self.after.event.settings.teams.is_none() {
            return Ok(());
        }
        let earlier: Vec<Round> = self.after.rounds.clone();
        for (index, round) in earlier.iter().enumerate() {
            let maker: MatchMaker<'_> = self.after.match_maker(round);
            let follower: Follower<'_> = Follower { before: self.before, after: &self.after, round, maker };
            let mut followed: Round = round.clone();
            followed.team_matches_mut().for_each(|teams| follower.follow(teams, &mut self.ids));
            self.after.rounds[index] = followed;
        }
        if earlier == self.after.rounds {
            return Ok(());
        }
        self.tell_of_spots(&earlier, record);
        self.effects.audience = Audience::Everyone;
        self.conclude_rounds(&earlier, background)
    }

    /// Notes who stands for each team that has a bye or is absent, so that a later change of order moves no points.
    pub(super) fn note_benched_squads(&mut self) {
        if self.after.event.settings.teams.is_none() {
            return;
        }
        for index in 0..self.after.rounds.len() {
            let round: &Round = &self.after.rounds[index];
            let mut squads: Vec<(EntryId, Vec<EntryId>)> = Vec::new();
            for (team, _) in round.bench.iter().filter(|(_, why)| why.scores_players()) {
                let noted =
                    round.benched_squads.iter().find(|(own, _)| own == team).filter(|_| round.published);
                squads.push(noted.cloned().unwrap_or_else(|| (*team, self.after.first_choice(*team))));
            }
            self.after.rounds[index].benched_squads = squads;
        }
    }

    fn tell_of_spots(&mut self, earlier: &[Round], record: &mut Record) {
        let mut news: Vec<String> = Vec::new();
        for (was, is) in earlier.iter().zip(&self.after.rounds).filter(|(_, is)| is.published) {
            let spots = |round: &'_ Round| -> Vec<Spot> {
                round.team_matches().flat_map(|teams| teams.state.squads.concat()).collect()
            };
            for (from, to) in spots(was).into_iter().zip(spots(is)).filter(|(from, to)| from != to) {
                let Some(player) = to.player() else { continue };
                record.note(
                    Subject::PlayerInRound { player, round: is.number },
                    Some(Value::Spot(from)),
                    Some(Value::Spot(to)),
                );
                let name: &str = self.after.roster.name(player);
                let sentence: String = match (to, self.after.format_of(is).is_league()) {
                    (Spot::Plays(_), true) => format!("{name} plays in the matches that are still to come."),
                    (Spot::Plays(_), false) => format!("{name} plays in round {}.", is.number),
                    (_, true) => format!("{name} forfeits their games, unless a reserve takes their seat."),
                    (_, false) => format!(
                        "{name} forfeits their game in round {}, unless a reserve takes their seat.",
                        is.number
                    ),
                };
                if !news.contains(&sentence) {
                    news.push(sentence);
                }
            }
        }
        self.effects.news.extend(news);
    }
}

impl Follower<'_> {
    fn follow(&self, teams: &mut TeamMatch, ids: &mut NewIds) {
        let is_by_rule: bool = self.after.match_ups() != MatchUps::Captains;
        let has_new_rule: bool = self.after.match_ups() != self.before.match_ups();
        let earlier: [Vec<Spot>; 2] = teams.state.squads.clone();
        for seat in Seat::BOTH {
            self.follow_squad(teams, seat);
        }
        if teams.state.squads != earlier {
            teams.state.proposal = None;
            self.maker.follow_boards(teams, ids);
        }
        let is_open: bool = !teams.state.exchange.has_begun()
            && if self.round.published {
                is_by_rule && teams.state.boards.is_empty()
            } else {
                !teams.state.details.pinned
            };
        if has_new_rule && is_open {
            (teams.state.exchange, teams.state.proposal) = (Exchange::default(), None);
            self.maker.apply_rule(teams, ids);
        }
        if Seat::BOTH.iter().any(|seat| self.has_walked_out(teams, *seat)) && !teams.has_all_boards() {
            self.pair_off_the_rest(teams, ids);
        }
    }

    fn follow_squad(&self, teams: &mut TeamMatch, seat: Seat) {
        let team: EntryId = teams.team(seat);
        let [was, is] = [self.before, self.after].map(|tournament| {
            tournament.roster.available(team).map(|member| member.id).collect::<Vec<EntryId>>()
        });
        let (was_here, is_here): (bool, bool) =
            (self.before.roster.is_active(team), self.after.roster.is_active(team));
        if was == is && was_here == is_here {
            return;
        }
        // Nobody has travelled for these, so the team's order still decides who plays.
        let is_ahead: bool =
            (!self.round.published || self.after.format_of(self.round).is_league()) && !teams.has_begun();
        let is_untouched: bool = teams
            .squad(seat)
            .iter()
            .filter_map(|spot| spot.present())
            .eq(was.iter().copied().take(teams.size()));
        let is_settled: bool = !teams.state.boards.is_empty() && self.after.match_ups() == MatchUps::Captains;
        if is_ahead && is_untouched && !is_settled && was.iter().all(|player| is.contains(player)) {
            teams.squad_mut(seat).copy_from_slice(&self.maker.first_squad(team));
            return;
        }
        let is_current: bool = self.after.format_of(self.round).is_league()
            || self.round.number + 1 >= self.after.coming_round();
        let has_walked_out: bool = self.has_walked_out(teams, seat);
        let takes_newcomers: bool = is_ahead || (is_current && !teams.is_over());
        for position in 0..teams.size() {
            let reserve: Option<EntryId> =
                is.iter().copied().find(|player| teams.position_of(*player).is_none());
            let is_member =
                |player: EntryId| self.after.roster.get(player).is_some_and(|own| own.team() == Some(team));
            let spot: Spot = match teams.spot(seat, position) {
                _ if teams.is_reported(seat, position) => continue,
                Spot::Plays(player) | Spot::Missing(player) | Spot::Left(player) if !is_member(player) => {
                    reserve.map_or(Spot::Empty, Spot::Plays)
                }
                Spot::Plays(player) if !is.contains(&player) && is_ahead => {
                    reserve.map_or(Spot::Left(player), Spot::Plays)
                }
                Spot::Plays(player) if !is.contains(&player) || has_walked_out => Spot::Left(player),
                Spot::Left(player)
                    if is_current && is_here && is.contains(&player) && !self.after.leads_on(teams.round) =>
                {
                    Spot::Plays(player)
                }
                Spot::Empty if takes_newcomers && !has_walked_out => {
                    reserve.filter(|player| !was.contains(player)).map_or(Spot::Empty, Spot::Plays)
                }
                spot => spot,
            };
            teams.squad_mut(seat)[position] = spot;
        }
    }

    /// A team that drops before any result gives up the whole match, as a player does. After one, it forfeits only
    /// the games that are left.
    fn has_walked_out(&self, teams: &TeamMatch, seat: Seat) -> bool {
        teams.has_reports() && !self.after.roster.is_active(teams.team(seat))
    }

    fn pair_off_the_rest(&self, teams: &mut TeamMatch, ids: &mut NewIds) {
        let [of_a, of_b] = Seat::BOTH.map(|seat| {
            (0..teams.size())
                .filter(|position| teams.board_of(seat, *position).is_none())
                .collect::<Vec<usize>>()
        });
        let mut positions: Vec<[usize; 2]> = teams.state.boards.iter().map(|board| board.positions).collect();
        positions.extend(of_a.into_iter().zip(of_b).map(<[usize; 2]>::from));
        (teams.state.exchange, teams.state.proposal) = (Exchange::default(), None);
        self.maker.set_boards(teams, &positions, ids);
    }
}
