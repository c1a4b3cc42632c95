//! The words for what is discarded when games are ended or given to other players.

use std::collections::HashSet;

use super::Change;
use super::scenarios::has_begun;
use crate::ids::EntryId;
use crate::scoring::Seat;
use crate::teams::MatchUps;
use crate::text;
use crate::tournament::game::Game;
use crate::tournament::matches::Match;
use crate::tournament::round::{Benched, Round};
use crate::tournament::scenario::SetUps;
use crate::tournament::table;

impl Change<'_> {
    /// Notes what their players have entered for games that are ended, or given to other players.
    pub(super) fn note_losses(&mut self, undone: &[&Game], set_ups: &SetUps) {
        let unsettled: Vec<&Game> =
            undone.iter().copied().filter(|game| game.reports.confirmed.is_none()).collect();
        for game in &unsettled {
            for seat in Seat::BOTH.into_iter().filter(|seat| game.reports.claim(*seat).is_some()) {
                let name: &str = self.before.roster.name(game.player(seat));
                let loss: String = format!(
                    "{name} has reported a result for {}, and that report will be discarded.",
                    self.before.roster.name_game(game)
                );
                self.effects.losses.push(loss);
            }
        }
        self.note_lost_set_ups(&unsettled, set_ups);
        if !self.effects.losses.is_empty() {
            self.tell("What the players had entered for the changed games is discarded.");
        }
    }

    pub(super) fn note_lost_set_ups(&mut self, games: &[&Game], set_ups: &SetUps) {
        let (tabled, others): (Vec<&Game>, Vec<&Game>) =
            games.iter().filter(|game| has_begun(game, set_ups)).partition(|game| game.at_table().is_some());
        let mut places: Vec<String> = Vec::new();
        if !tabled.is_empty() {
            places.push(format!("at {}", table::named(tabled.iter().map(|game| game.table).collect())));
        }
        places.extend(others.iter().map(|game| format!("for {}", self.before.roster.name_game(game))));
        if !places.is_empty() {
            let loss: String = format!(
                "Setting up has begun {}. The dice and sealed choices there will be lost.",
                text::list(places)
            );
            self.effects.losses.push(loss);
        }
    }

    /// Notes the matches of `before` whose captains have begun to settle the games, and which `after` lacks.
    pub(super) fn note_lost_exchanges(&mut self, before: &Round, after: &Round) {
        let kept: HashSet<[EntryId; 2]> = after.matches.iter().map(Match::entrants).collect();
        let by_captains: bool = self.before.match_ups() == MatchUps::Captains;
        let mut lost: Vec<String> = Vec::new();
        for teams in before.team_matches().filter(|teams| by_captains && !kept.contains(&[teams.a, teams.b]))
        {
            if teams.has_any_match_ups() {
                lost.push(format!(
                    "{} v {}",
                    self.before.roster.name(teams.a),
                    self.before.roster.name(teams.b)
                ));
            }
        }
        if !lost.is_empty() {
            self.effects.losses.push(format!(
                "What has been settled about who plays whom will be lost for {}.",
                text::list(lost)
            ));
        }
    }

    pub(super) fn note_lost_rounds(&mut self, rounds: &[Round]) {
        for round in rounds {
            self.note_lost_exchanges(round, &Round::blank(round.number, round.stage, round.opposite_sides));
        }
    }

    pub(super) fn note_lost_points(&mut self, rounds: &[Round]) {
        let mut ruled: Vec<EntryId> = Vec::new();
        for (player, why) in rounds.iter().filter(|round| round.published).flat_map(|round| &round.bench) {
            let is_ruled: bool =
                matches!(why, Benched::ForfeitWin | Benched::Walkover { .. } | Benched::Credit { .. });
            if is_ruled && !ruled.contains(player) {
                ruled.push(*player);
            }
        }
        if !ruled.is_empty() {
            let names: String = self.before.roster.names(&ruled);
            self.effects
                .losses
                .push(format!("{names} will lose the points that were awarded in this round."));
        }
    }
}
