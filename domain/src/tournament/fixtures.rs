//! The games of a round robin, league or knockout, which follow from the lineup and the results.

use std::collections::{HashMap, HashSet};

use super::Tournament;
use super::draw::Pair;
use super::lineup::Lineup;
use super::matches::Match;
use super::round::{Benched, Round};
use crate::EntryNumber;
use crate::formats::round_robin::Owed;
use crate::formats::{Fixtures, MOST_ROUNDS, Results};
use crate::ids::{EntryId, NewIds};
use crate::pairing::{ByeReason, Origin};
use crate::teams::MatchUps;

impl Tournament {
    /// `draft` with the games that its stage has next, in place of any that it had.
    pub(crate) fn with_fixtures(&self, mut draft: Round, ids: &mut NewIds) -> Round {
        let rounds: &[Round] = self.rounds_of(draft.stage);
        let earlier: &[Round] = &rounds[..rounds.partition_point(|round| round.number < draft.number)];
        let lineup: Option<&Lineup> = draft.lineup.as_ref().or(self.lineup(draft.stage));
        let results: Results = self.results_for(draft.stage, lineup, earlier);
        let Fixtures { games, byes } = self.format_of(&draft).fixtures(&results);

        draft.matches.clear();
        draft.bench.clear();
        self.add_byes(&mut draft, &byes);
        self.add_fixtures(&mut draft, &games, ids);
        self.keep_draft_matches(&mut draft);
        draft.bench.sort_by_key(|(player, _)| *player);
        draft
    }

    /// Puts every game that the latest stage still owes into a published round: an earlier one in which both
    /// players are free, or else a new one. Past the limit on rounds it stops, and the stage's check refuses it.
    pub(crate) fn fill_league(&mut self, ids: &mut NewIds) {
        let stage: u32 = self.latest_stage();
        let Some(league) = self.event.settings.format(stage).round_robin() else { return };
        let mut owed: Owed = league.owed(&self.results(stage, self.rounds_of(stage)));
        for mut round in self.rounds_of(stage).to_vec() {
            let busy: HashSet<EntryNumber> =
                round.placed().into_iter().filter_map(|id| self.roster.entry(id)).collect();
            self.add_fixtures(&mut round, &owed.take_among(|entry| !busy.contains(&entry)), ids);
            let index: usize = round.number as usize - 1;
            self.rounds[index] = round;
        }
        let opposite_sides: bool = self.rounds.last().is_some_and(|round| round.opposite_sides);
        while self.next_round() <= MOST_ROUNDS {
            let games: Vec<(EntryNumber, EntryNumber)> = owed.take_round();
            if games.is_empty() {
                return;
            }
            let mut round: Round =
                Round { published: true, ..Round::blank(self.next_round(), stage, opposite_sides) };
            self.add_fixtures(&mut round, &games, ids);
            self.rounds.push(round);
        }
    }

    fn add_byes(&self, round: &mut Round, byes: &[EntryNumber]) {
        for player in byes.iter().filter_map(|entry| self.roster.entered_as(*entry)) {
            let why: Benched =
                if player.is_active() { Benched::Bye { why: ByeReason::Bracket } } else { Benched::Retired };
            round.bench.push((player.id, why));
        }
    }

    /// Seats those who are both still here. Any other fixture is a walkover.
    fn add_fixtures(&self, round: &mut Round, fixtures: &[(EntryNumber, EntryNumber)], ids: &mut NewIds) {
        let mut pairs: Vec<Pair> = Vec::new();
        for &(a, b) in fixtures {
            let (Some(a), Some(b)) = (self.roster.entered_as(a), self.roster.entered_as(b)) else { continue };
            if a.is_active() && b.is_active() {
                pairs.push(Pair { a: a.id, b: b.id });
            } else {
                self.give_up(round, Pair { a: a.id, b: b.id });
            }
        }
        self.seat_fixtures(round, &pairs, ids);
    }

    fn seat_fixtures(&self, round: &mut Round, pairs: &[Pair], ids: &mut NewIds) {
        if pairs.is_empty() {
            return;
        }
        let mut matches: Vec<Match> = self.seated(round, pairs, ids);
        matches.iter_mut().for_each(|met| met.details_mut().origin = Origin::Drawn);
        round.matches.extend(matches);
        round.sort_by_table();
    }

    /// Benches the two players of a fixture, of whom one or both have left.
    fn give_up(&self, round: &mut Round, Pair { a, b }: Pair) {
        // A round robin forgets a game between two who have both left, so that it is owed again if one returns.
        if self.format_of(round).knockout().is_none()
            && !self.roster.is_active(a)
            && !self.roster.is_active(b)
        {
            return;
        }
        for (player, over) in [(a, b), (b, a)] {
            let why: Benched =
                if self.roster.is_active(player) { Benched::Walkover { over } } else { Benched::Retired };
            round.bench.push((player, why));
        }
    }

    /// Makes a walkover of each unreported game of the players who are `leaving`. Returns those who win by it.
    pub(crate) fn forfeit_games(&self, round: &mut Round, leaving: &[EntryId]) -> Vec<EntryId> {
        let mut winners: Vec<EntryId> = Vec::new();
        let is_lost = |met: &&Match| !met.has_reports() && leaving.iter().any(|entrant| met.has(*entrant));
        for [a, b] in round.matches.iter().filter(is_lost).map(Match::entrants).collect::<Vec<[EntryId; 2]>>()
        {
            let pair: Pair = Pair { a, b };
            round.matches.retain(|met| !met.has(a));
            self.give_up(round, pair);
            winners.extend([pair.a, pair.b].into_iter().filter(|player| self.roster.is_active(*player)));
        }
        winners
    }

    /// Gives back the games that the players who are `returning` lost by leaving. Returns those who had a walkover
    /// for one. In a knockout, `round` is the latest.
    pub(crate) fn restore_games(
        &self,
        round: &mut Round,
        returning: &[EntryId],
        ids: &mut NewIds,
    ) -> Vec<EntryId> {
        let mut lost: Fixtures = Fixtures::default();
        let rounds: &[Round] = self.rounds_of(round.stage);
        // Only the bracket knows the opponent of someone whose opponent had left too.
        match self.bracket(rounds) {
            Some(bracket) => lost = bracket.fixtures(rounds.len() - 1),
            None => lost.games.extend(round.walkovers().filter_map(|(a, b)| self.roster.entries(a, b))),
        }
        let mut back: HashSet<EntryNumber> = HashSet::new();
        for (player, _) in round.bench.iter().filter(|(_, why)| *why == Benched::Retired) {
            back.extend(self.roster.entry(*player).filter(|_| returning.contains(player)));
        }
        lost.games.retain(|(a, b)| back.contains(a) || back.contains(b));
        lost.byes.retain(|entry| back.contains(entry));

        let is_in_it = |entry: EntryNumber| {
            back.contains(&entry) || lost.games.iter().any(|game| game.0 == entry || game.1 == entry)
        };
        let is_affected = |player: EntryId| self.roster.entry(player).is_some_and(is_in_it);
        let winners = round.walkovers().map(|(winner, _)| winner);
        let opponents: Vec<EntryId> = winners.filter(|winner| is_affected(*winner)).collect();
        round.bench.retain(|(player, _)| !is_affected(*player));
        self.add_byes(round, &lost.byes);
        self.add_fixtures(round, &lost.games, ids);
        opponents
    }

    /// Two entrants who meet in the present draft too keep their match, and so whatever hangs from it. Two teams
    /// also keep its squads and games, if it is pinned or those are for the captains to settle.
    pub(super) fn keep_draft_matches(&self, round: &mut Round) {
        let earlier: HashMap<[EntryId; 2], &Match> =
            self.draft().iter().flat_map(|draft| &draft.matches).map(|met| (met.entrants(), met)).collect();
        let is_for_captains: bool = self.match_ups() == MatchUps::Captains;
        for met in &mut round.matches {
            match earlier.get(&met.entrants()) {
                Some(same) if same.teams().is_some() && (same.details().pinned || is_for_captains) => {
                    let drawn: Match = std::mem::replace(met, (*same).clone());
                    met.move_to(drawn.tables());
                    if !same.details().pinned {
                        (met.details_mut().origin, met.details_mut().pinned) =
                            (drawn.details().origin, drawn.details().pinned);
                    }
                }
                Some(same) => met.succeed(same),
                None => {}
            }
        }
    }
}
