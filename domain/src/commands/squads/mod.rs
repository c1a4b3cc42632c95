//! Keeping the squads of team matches in step with whoever joins a team, leaves it or comes back.

mod follower;

use std::collections::HashMap;

use follower::{Follower, Turnover};

use super::{Audience, Change};
use crate::history::{Record, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::Result;
use crate::tournament::entry::Entry;
use crate::tournament::round::Round;
use crate::tournament::scenario::Background;
use crate::tournament::team_match::Spot;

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

        let turnovers: HashMap<EntryId, Turnover> =
            self.after.roster.entrants().filter_map(|team| Some((team.id, self.turnover(team)?))).collect();
        let mut rounds: Vec<Round> = self.after.rounds.clone();
        for (followed, round) in rounds.iter_mut().zip(&self.after.rounds) {
            // What a later stage or a later round of a knockout was drawn from stays as it is.
            if round.stage >= self.after.current_stage() && !self.after.leads_on(round.number) {
                let follower: Follower<'_> = Follower::new(self.before, &self.after, &turnovers, round);
                followed.team_matches_mut().for_each(|teams| follower.follow(teams, &mut self.ids));
            }
        }
        if rounds == self.after.rounds {
            return Ok(());
        }
        let earlier: Vec<Round> = std::mem::replace(&mut self.after.rounds, rounds);
        self.tell_of_spots(&earlier, record);
        self.effects.audience = Audience::Everyone;
        self.conclude_rounds(&earlier, background)
    }

    /// `None` if the team is as it was.
    fn turnover(&self, team: &Entry) -> Option<Turnover> {
        let [was, is] = [self.before, &self.after]
            .map(|own| own.roster.available(team.id).map(|member| member.id).collect::<Vec<EntryId>>());
        let is_in_it = |id: EntryId| self.after.roster.get(id).and_then(Entry::team) == Some(team.id);
        let has_lost_nobody: bool = self.before.roster.members(team.id).all(|member| is_in_it(member.id));
        let was_here: bool = self.before.roster.is_active(team.id);
        let is_same: bool = was == is && has_lost_nobody && was_here == team.is_active();
        (!is_same).then_some(Turnover { was, is, has_just_dropped: was_here && !team.is_active() })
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
                let team: Option<&Entry> = self.after.roster.team_with(player);
                let moved: Option<&Entry> =
                    team.filter(|team| team.is_active() != self.before.roster.is_active(team.id));
                let sentence: String = match (to, self.after.format_of(is).is_league()) {
                    _ if moved.is_some_and(Entry::is_active) => {
                        "Its players have their games back.".to_owned()
                    }
                    _ if moved.is_some() => "Its players forfeit the games that have no report.".to_owned(),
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
