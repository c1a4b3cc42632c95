//! What the players of a team event have done: for their own standings, and for their teams' tiebreaks.

use std::collections::{HashMap, HashSet};

use super::Tournament;
use super::entry::Entry;
use super::round::{Benched, Round};
use super::team_match::{Board, TeamMatch};
use crate::EntryNumber;
use crate::ids::EntryId;
use crate::scoring::Tiebreak;
use crate::standings::{self, PlayedGame, RoundResults};

impl Tournament {
    /// Whoever has been in a squad, and until the event closes whoever still may be. The spare team's have none.
    pub(super) fn members_with_a_place(&self) -> Vec<EntryNumber> {
        let fielded: HashSet<EntryId> = self.published().iter().flat_map(Round::fielded).collect();
        let has_place = |player: &&Entry| {
            let Some(team) = self.roster.team_of(player).filter(|team| !team.details.spare) else {
                return false;
            };
            let may_yet_play: bool =
                player.plays() && player.is_active() && team.is_active() && !self.event.closed;
            may_yet_play || fielded.contains(&player.id)
        };
        self.roster.players().filter(has_place).map(|player| player.number).collect()
    }

    pub(super) fn member_results(&self, rounds: &[Round]) -> Vec<RoundResults> {
        let mut all: Vec<RoundResults> = Vec::with_capacity(rounds.len());
        for round in rounds {
            let mut results: RoundResults = RoundResults::default();
            for teams in round.team_matches() {
                teams.state.boards.iter().for_each(|board| self.add_board(&mut results, teams, *board));
            }
            for (team, squad) in &round.benched_squads {
                let players = squad.iter().filter_map(|player| self.roster.entry(*player));
                match round.benched(*team) {
                    Some(Benched::Bye { .. } | Benched::AwardedBye) => results.byes.extend(players),
                    Some(Benched::ForfeitWin | Benched::Walkover { .. }) => {
                        players.for_each(|player| results.add_forfeit_win(player));
                    }
                    _ => results.absent.extend(players),
                }
            }
            all.push(results);
        }
        all
    }

    fn add_board(&self, results: &mut RoundResults, teams: &TeamMatch, board: Board) {
        let spots = teams.spots_at(board);
        let [a, b] = spots.map(|spot| self.roster.entry(spot.player()?));
        if let (Some(game), Some(a), Some(b)) = (teams.game_at(board), a, b) {
            let set_points: Option<[i32; 2]> = game.reports.set_points().map(|set| [set.a, set.b]);
            let played =
                game.reports.outcome().cloned().map(|outcome| PlayedGame { a, b, outcome, set_points });
            results.games.extend(played);
            return;
        }
        for (spot, own, other) in [(spots[0], a, b), (spots[1], b, a)] {
            match (own, spot.present(), other) {
                (Some(own), Some(_), Some(other)) => results.walkovers.push((own, other)),
                (Some(own), Some(_), None) => results.add_forfeit_win(own),
                (Some(own), None, _) => results.absent.push(own),
                (None, ..) => {}
            }
        }
    }

    /// Gives the teams' `results` of `rounds` the figures that are added up over their players.
    pub(super) fn add_up_members(
        &self,
        results: &mut [RoundResults],
        rounds: &[Round],
        tiebreaks: &[Tiebreak],
    ) {
        if self.event.settings.teams.is_none() || tiebreaks.iter().all(|one| one.of_each_player().is_none()) {
            return;
        }
        let mut teams: HashMap<EntryNumber, EntryNumber> = HashMap::new();
        for player in self.roster.players() {
            teams.extend(self.roster.team_of(player).map(|team| (player.number, team.number)));
        }
        standings::add_up_teams(
            results,
            tiebreaks,
            self.event.settings.scorer(),
            &self.member_results(rounds),
            &teams,
        );
    }
}
