//! What a format needs to know of a stage to rank it, or to give its next round.

use std::collections::HashSet;

use super::Tournament;
use super::entry::Entry;
use super::lineup::Lineup;
use super::round::{Benched, Round};
use crate::formats::knockout::Bracket;
use crate::formats::{Results, Seed};
use crate::ids::EntryId;
use crate::scoring::Scoring;
use crate::standings::{PlayedGame, RoundResults};

impl Tournament {
    /// A stage after some of its `rounds`, without bonuses and penalties.
    pub(super) fn results(&self, stage: u32, rounds: &[Round]) -> Results {
        self.results_for(stage, rounds.first().and_then(|first| first.lineup.as_ref()), rounds)
    }

    pub(super) fn results_for(&self, stage: u32, lineup: Option<&Lineup>, rounds: &[Round]) -> Results {
        let entrants: Vec<(&Entry, u32)> = match lineup {
            Some(lineup) => lineup
                .seeds
                .iter()
                .filter_map(|seed| Some((self.roster.get(seed.entrant)?, seed.group)))
                .collect(),
            None => self.entrants_with_a_place().map(|player| (player, 1)).collect(),
        };
        let gone = entrants.iter().filter(|(player, _)| !player.is_active());
        Results {
            scoring: self.scoring_of(stage),
            army_size: self.event.settings.army_size,
            seeds: entrants.iter().map(|&(player, group)| Seed { entrant: player.number, group }).collect(),
            gone: gone.map(|(player, _)| player.number).collect(),
            rounds: rounds.iter().map(|round| self.round_results(round)).collect(),
            adjustments: Vec::new(),
        }
    }

    /// The tree of a knockout, from the first of its `rounds` on. `None` for another format, or with no rounds.
    pub fn bracket(&self, rounds: &[Round]) -> Option<Bracket> {
        let first: &Round = rounds.first()?;
        Some(self.format_of(first).knockout()?.bracket(&self.results(first.stage, rounds)))
    }

    pub(super) fn scoring_of(&self, stage: u32) -> Scoring {
        let settings = &self.event.settings;
        let of_teams: Option<Scoring> = settings.teams.as_ref().map(|rules| rules.scoring(settings.scorer()));
        Scoring {
            tiebreaks: settings.tiebreaks_of(stage),
            ..of_teams.unwrap_or_else(|| settings.scoring.clone())
        }
    }

    /// Those who have a place in a first stage that is for everyone: whoever has taken part, and until it is over
    /// whoever still may. The spare has none.
    fn entrants_with_a_place(&self) -> impl Iterator<Item = &Entry> {
        let participants: HashSet<EntryId> = self.participants();
        let is_over: bool = self.event.closed || self.current_stage() > 1;
        self.roster.entrants().filter(move |player| {
            let may_yet_play: bool = player.is_active() && !is_over;
            !player.details.spare && (may_yet_play || participants.contains(&player.id))
        })
    }

    pub(super) fn round_results(&self, round: &Round) -> RoundResults {
        let mut results: RoundResults = RoundResults::default();
        for met in &round.matches {
            match (self.entries(met.entrants()), self.counted_result(met)) {
                (Some((a, b)), Some((outcome, set_points))) => {
                    results.games.push(PlayedGame { a, b, outcome, set_points })
                }
                (pair, _) => results.pending.extend(pair),
            }
        }
        for &(player, why) in &round.bench {
            let Some(entry) = self.roster.entry(player) else { continue };
            match why {
                Benched::Bye { .. } | Benched::AwardedBye => results.byes.push(entry),
                Benched::ForfeitWin => results.add_forfeit_win(entry),
                Benched::Walkover { over } => results.walkovers.extend(self.roster.entries(player, over)),
                Benched::NoShow | Benched::Retired => results.absent.push(entry),
                Benched::Credit { points } => results.credits.push((entry, points)),
                Benched::SitsOut => {}
            }
        }
        results
    }
}
