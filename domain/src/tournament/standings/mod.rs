//! The standings of each stage, and of the whole event.

mod reading;

use std::collections::HashMap;
use std::sync::OnceLock;

use super::entry::Entry;
use super::prizes::Adjustment;
use super::round::Round;
use super::stages::within_stage;
use super::{Tournament, no_such_round};
use crate::formats::{MOST_ROUNDS, Results};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::scoring::{Scoring, Tiebreak};
use crate::standings::{self, Row};

/// The standings after 0, 1, 2… rounds, each worked out when first asked for.
#[derive(Debug)]
pub struct Ranked(Vec<Tables>);

#[derive(Clone, Debug, Default)]
struct Tables {
    /// Of the stage that the round is in.
    stage: OnceLock<Vec<Row>>,
    event: OnceLock<Vec<Row>>,
    /// Of a team event's players.
    members: OnceLock<Vec<Row>>,
}

impl Default for Ranked {
    fn default() -> Self {
        Self(vec![Tables::default(); MOST_ROUNDS as usize + 1])
    }
}

/// A tournament is copied to be changed, so the copy works its standings out afresh.
impl Clone for Ranked {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Which standings someone has asked for. The default is the latest of the whole event.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    pub after: Option<u32>,
    pub stage: Option<u32>,
    /// In a team event, those of the players and not of the teams. They cover every stage.
    pub of_players: bool,
}

/// What is shown for each round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Figures {
    #[default]
    Points,
    /// What was scored on the table.
    RawScores,
}

/// The standings after some round.
pub struct Standings<'a> {
    pub tournament: &'a Tournament,
    pub after: u32,
    /// `None` if they cover several.
    pub stage: Option<u32>,
    /// Those that each row has a line for.
    pub rounds: &'a [Round],
    rows: &'a [Row],
    tiebreaks: Vec<Tiebreak>,
    are_of_members: bool,
}

impl Tournament {
    /// The whole event's, after the latest published round.
    pub fn standings(&self) -> Standings<'_> {
        self.standings_within(self.rounds_published())
    }

    /// The same, but in a team event those of its players.
    pub fn player_standings(&self) -> Standings<'_> {
        if self.event.settings.teams.is_some() {
            self.member_standings(self.rounds_published())
        } else {
            self.standings()
        }
    }

    /// Those in which an entry would have its row.
    pub fn standings_with(&self, entry: &Entry) -> Standings<'_> {
        if entry.is_entrant() { self.standings() } else { self.player_standings() }
    }

    /// The players of a team event, by the rules for one game, over the published rounds among the first `after`.
    pub(super) fn member_standings(&self, after: u32) -> Standings<'_> {
        let rounds: &[Round] = self.counted(after);
        let (after, tiebreaks): (u32, Vec<Tiebreak>) =
            (rounds.len() as u32, self.event.settings.scoring.tiebreaks_in_force());
        let rank = || {
            let scoring: Scoring =
                Scoring { tiebreaks: tiebreaks.clone(), ..self.event.settings.scoring.clone() };
            let adjustments = self.adjustments_up_to(after).filter_map(|one| self.as_ranked(one, 1));
            standings::rank(
                scoring.at_size(self.event.settings.army_size),
                &self.members_with_a_place(),
                &self.member_results(rounds),
                &adjustments.collect::<Vec<standings::Adjustment>>(),
            )
        };
        let rows: &[Row] =
            self.ranked.0.get(rounds.len()).map_or(&[], |tables| tables.members.get_or_init(rank));
        Standings { tournament: self, after, stage: Some(1), rounds, rows, tiebreaks, are_of_members: true }
    }

    pub fn standings_for(&self, Scope { after, stage, of_players }: Scope) -> Result<Standings<'_>> {
        if let Some(round) = after.filter(|round| *round as usize > self.published().len()) {
            return Err(no_such_round(round));
        }
        let after: u32 = after.unwrap_or(self.rounds_published());
        if of_players && self.event.settings.teams.is_some() {
            if stage.is_some() {
                return Err(Refusal::invalid(
                    "The players’ standings cover the whole event. Only the teams’ have stages.",
                ));
            }
            return Ok(self.member_standings(after));
        }
        let Some(stage) = stage else { return Ok(self.standings_within(after)) };
        if stage == 0 || stage as usize > self.event.settings.formats().len() {
            return Err(Refusal::not_found(format!("This event has no stage {stage}.")));
        }
        if stage > self.counted(after).last().map_or(1, |round| round.stage) {
            return Err(Refusal::not_found(format!("Stage {stage} has not begun, so it has no standings.")));
        }
        Ok(self.stage_standings_after(stage, after))
    }

    /// One stage's latest standings. Empty if it is a later stage and has no published round.
    pub fn stage_standings(&self, stage: u32) -> Standings<'_> {
        self.stage_standings_after(stage, self.rounds_published())
    }

    /// One stage's standings from the published rounds among the event's first `after`. Empty if it is a later
    /// stage and has none of them.
    pub fn stage_standings_after(&self, stage: u32, after: u32) -> Standings<'_> {
        let rounds: &[Round] = within_stage(self.counted(after), stage);
        let after: u32 = rounds.last().map_or(0, |round| round.number);
        let tables: Option<&Tables> = self.ranked.0.get(after as usize).filter(|_| stage == 1 || after > 0);
        let rows: &[Row] = tables.map_or(&[], |tables| tables.stage.get_or_init(|| self.rank(stage, rounds)));
        let tiebreaks: Vec<Tiebreak> = self.scoring_of(stage).tiebreaks;
        Standings {
            tournament: self,
            after,
            stage: Some(stage),
            rounds,
            rows,
            tiebreaks,
            are_of_members: false,
        }
    }

    /// Each ranked player's total going into `round`. Empty where it would say nothing.
    pub fn totals_before(&self, round: &Round) -> HashMap<EntryId, i64> {
        let before: Standings<'_> = self.stage_standings_after(round.stage, round.number - 1);
        let says_something: bool =
            !before.rounds.is_empty() && before.is_by_points() && !self.format_of(round).is_league();
        before.rows().filter(|_| says_something).map(|(player, row)| (player.id, row.points)).collect()
    }

    fn standings_within(&self, after: u32) -> Standings<'_> {
        let rounds: &[Round] = self.counted(after);
        let Some(last) = rounds.last().filter(|last| last.stage > 1) else {
            return self.stage_standings_after(1, after);
        };
        let combine = || {
            let stages = (1..=last.stage).map(|stage| self.stage_standings_after(stage, after));
            standings::overall(
                &stages.map(|stage| (stage.rows, stage.rounds.len())).collect::<Vec<(&[Row], usize)>>(),
            )
        };
        let rows: &[Row] =
            self.ranked.0.get(rounds.len()).map_or(&[], |tables| tables.event.get_or_init(combine));
        Standings {
            tournament: self,
            after: last.number,
            stage: None,
            rounds,
            rows,
            tiebreaks: Vec::new(),
            are_of_members: false,
        }
    }

    fn rounds_published(&self) -> u32 {
        self.published().len() as u32
    }

    fn counted(&self, after: u32) -> &[Round] {
        &self.published()[..self.published().len().min(after as usize)]
    }

    /// A stage's bonuses and penalties after a round. Its latest standings have them all, even those given in a
    /// round that has since been deleted.
    fn adjustments_within(&self, stage: u32, after: u32) -> impl Iterator<Item = &Adjustment> {
        let is_latest: bool = self.published_of(stage).last().is_none_or(|last| last.number <= after);
        let all = self.adjustments.iter().map(|(_, one)| one);
        all.filter(move |one| one.stage == stage && (is_latest || one.round <= after))
    }

    /// The same over every stage.
    fn adjustments_up_to(&self, after: u32) -> impl Iterator<Item = &Adjustment> {
        let is_latest: bool = after as usize >= self.published().len();
        self.adjustments.iter().map(|(_, one)| one).filter(move |one| is_latest || one.round <= after)
    }

    /// For standings that begin with round `first`.
    fn as_ranked(&self, one: &Adjustment, first: u32) -> Option<standings::Adjustment> {
        let round: u32 = (one.round + 1).saturating_sub(first);
        Some(standings::Adjustment { entry: self.roster.entry(one.player)?, round, points: one.points })
    }

    fn rank(&self, stage: u32, rounds: &[Round]) -> Vec<Row> {
        let mut results: Results = self.results(stage, rounds);
        let (first, last) = (rounds.first().map_or(1, |round| round.number), rounds.last());
        let adjustments = self.adjustments_within(stage, last.map_or(0, |round| round.number));
        results.adjustments.extend(adjustments.filter_map(|one| self.as_ranked(one, first)));
        self.add_up_members(&mut results.rounds, rounds, &results.scoring.tiebreaks);
        // Until there is a round, there are no groups or seeds.
        let mut rows: Vec<Row> = if rounds.is_empty() {
            results.by_points()
        } else {
            self.event.settings.format(stage).rank(&results)
        };
        rows.iter_mut().for_each(|row| row.stage = stage);
        rows
    }
}
