//! The standings of each stage, and of the whole event.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use super::entry::Entry;
use super::labels::{figure_label, group_place_label, place_label, run_label};
use super::lineup::group_name;
use super::prizes::Adjustment;
use super::round::{Round, RoundStatus};
use super::stages::within_stage;
use super::{Tournament, no_such_round};
use crate::formats::{Format, MOST_ROUNDS, Results};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::scoring::{Counter, RankBy, Scoring, Tiebreak};
use crate::standings::{self, PlacedBy, RoundResults, Row, Term};

/// The standings after 0, 1, 2… rounds, each worked out when first asked for.
#[derive(Debug)]
pub struct Ranked(Vec<Tables>);

#[derive(Clone, Debug, Default)]
struct Tables {
    /// Of the stage that the round is in.
    stage: OnceLock<Vec<Row>>,
    event: OnceLock<Vec<Row>>,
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
}

impl Tournament {
    /// The whole event's, after the latest published round.
    pub fn standings(&self) -> Standings<'_> {
        self.standings_within(u32::MAX)
    }

    pub fn standings_for(&self, Scope { after, stage }: Scope) -> Result<Standings<'_>> {
        if let Some(round) = after.filter(|round| *round as usize > self.published().len()) {
            return Err(no_such_round(round));
        }
        let after: u32 = after.unwrap_or(u32::MAX);
        let Some(stage) = stage else { return Ok(self.standings_within(after)) };
        if stage == 0 || stage as usize > self.event.settings.formats().len() {
            return Err(Refusal::not_found(format!("This event has no stage {stage}.")));
        }
        if stage > self.counted(after).last().map_or(1, |round| round.stage) {
            return Err(Refusal::not_found(format!("Stage {stage} has not begun, so it has no standings.")));
        }
        Ok(self.stage_standings(stage, after))
    }

    /// One stage's standings from the published rounds among the event's first `after`. Empty if it is a later
    /// stage and has none of them.
    pub fn stage_standings(&self, stage: u32, after: u32) -> Standings<'_> {
        let rounds: &[Round] = within_stage(self.counted(after), stage);
        let after: u32 = rounds.last().map_or(0, |round| round.number);
        let tables: Option<&Tables> = self.ranked.0.get(after as usize).filter(|_| stage == 1 || after > 0);
        let rows: &[Row] = tables.map_or(&[], |tables| tables.stage.get_or_init(|| self.rank(stage, rounds)));
        let tiebreaks: Vec<Tiebreak> = self.scoring_of(stage).tiebreaks;
        Standings { tournament: self, after, stage: Some(stage), rounds, rows, tiebreaks }
    }

    /// Each ranked player's total going into `round`. Empty where it would say nothing.
    pub fn totals_before(&self, round: &Round) -> HashMap<EntryId, i64> {
        let before: Standings<'_> = self.stage_standings(round.stage, round.number - 1);
        let says_something: bool =
            !before.rounds.is_empty() && before.is_by_points() && !self.format_of(round).is_league();
        before.rows().filter(|_| says_something).map(|(player, row)| (player.id, row.points)).collect()
    }

    fn standings_within(&self, after: u32) -> Standings<'_> {
        let rounds: &[Round] = self.counted(after);
        let Some(last) = rounds.last().filter(|last| last.stage > 1) else {
            return self.stage_standings(1, after);
        };
        let combine = || {
            let stages = (1..=last.stage).map(|stage| self.stage_standings(stage, after));
            standings::overall(
                &stages.map(|stage| (stage.rows, stage.rounds.len())).collect::<Vec<(&[Row], usize)>>(),
            )
        };
        let rows: &[Row] =
            self.ranked.0.get(rounds.len()).map_or(&[], |tables| tables.event.get_or_init(combine));
        Standings { tournament: self, after: last.number, stage: None, rounds, rows, tiebreaks: Vec::new() }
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

    fn rank(&self, stage: u32, rounds: &[Round]) -> Vec<Row> {
        let mut results: Results = self.results(stage, rounds);
        let (first, last) = (rounds.first().map_or(1, |round| round.number), rounds.last());
        for one in self.adjustments_within(stage, last.map_or(0, |round| round.number)) {
            let (round, points): (u32, i32) = ((one.round + 1).saturating_sub(first), one.points);
            let entry = self.roster.entry(one.player);
            results.adjustments.extend(entry.map(|entry| standings::Adjustment { entry, round, points }));
        }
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

impl<'a> Standings<'a> {
    /// Best first.
    pub fn rows(&self) -> impl Iterator<Item = (&'a Entry, &'a Row)> + use<'a> {
        let roster = &self.tournament.roster;
        self.rows.iter().filter_map(|row| Some((roster.entered_as(row.entry)?, row)))
    }

    pub fn row(&self, player: &Entry) -> Option<&'a Row> {
        self.rows.iter().find(|row| row.entry == player.number)
    }

    /// `None` if they cover several stages.
    pub fn format(&self) -> Option<Format> {
        Some(self.tournament.event.settings.format(self.stage?))
    }

    pub fn has_groups(&self) -> bool {
        self.stage.is_some() && self.rows.first().is_some_and(|row| row.group().is_some())
    }

    /// Whether the places follow from the points. If not, each row's [`result`](Self::result) gives the reason.
    pub fn is_by_points(&self) -> bool {
        self.stage.is_some() && self.rows.first().is_none_or(|row| row.run().is_none())
    }

    /// The rounds that get a column. A league has many, which say little, so it shows them only for raw scores.
    pub fn shown_rounds(&self, figures: Figures) -> &'a [Round] {
        let has_league: bool = self.rounds.iter().any(|round| self.tournament.format_of(round).is_league());
        if has_league && figures == Figures::Points { &[] } else { self.rounds }
    }

    /// Each group's rows, best first. Without groups, they are all one.
    pub fn groups(&self) -> Vec<Vec<(&'a Entry, &'a Row)>> {
        let mut groups: Vec<Vec<(&'a Entry, &'a Row)>> = vec![Vec::new()];
        for (player, row) in self.rows() {
            let group: usize =
                row.group().filter(|_| self.stage.is_some()).map_or(1, |own| own.group as usize);
            groups.resize(groups.len().max(group), Vec::new());
            groups[group - 1].push((player, row));
        }
        groups
    }

    /// The bonuses and penalties that these totals include.
    pub fn adjustments(&self) -> Vec<&'a Adjustment> {
        let Some(stage) = self.stage else {
            return self.stages().iter().flat_map(Self::adjustments).collect();
        };
        let ranked: HashSet<EntryId> = self.rows().map(|(player, _)| player.id).collect();
        self.tournament
            .adjustments_within(stage, self.after)
            .filter(|one| ranked.contains(&one.player))
            .collect()
    }

    /// Those of each stage that these cover.
    pub fn stages(&self) -> Vec<Self> {
        let last: u32 = self.rounds.last().map_or(1, |round| round.stage);
        (self.stage.unwrap_or(1)..=last)
            .map(|stage| self.tournament.stage_standings(stage, self.after))
            .collect()
    }

    /// None if they cover several stages, since each has its own.
    pub fn tiebreaks(&self) -> &[Tiebreak] {
        &self.tiebreaks
    }

    pub fn scoring(&self) -> &'a Scoring {
        &self.tournament.event.settings.scoring
    }

    /// The counters whose totals no tiebreak shows, each with its place among a row's.
    pub fn other_counters(&self) -> Vec<(usize, &'a Counter)> {
        let counters = self.scoring().counters.iter().enumerate();
        counters.filter(|(_, counter)| !self.tiebreaks.contains(&counter.total())).collect()
    }

    /// The tiebreaks that need a column. Points have one already.
    pub fn columns(&self) -> impl Iterator<Item = &Tiebreak> {
        self.tiebreaks.iter().filter(|tiebreak| **tiebreak != Tiebreak::Points)
    }

    /// What a row has in those [columns](Self::columns).
    pub fn cells(&self, row: &Row) -> Vec<String> {
        let figures = self.tiebreaks.iter().zip(self.figures(row));
        figures.filter(|(tiebreak, _)| **tiebreak != Tiebreak::Points).map(|(_, figure)| figure).collect()
    }

    /// A row's tiebreaks, as they are shown.
    pub fn figures(&self, row: &Row) -> Vec<String> {
        let figures = self.tiebreaks.iter().zip(&row.tiebreaks);
        figures.map(|(tiebreak, figure)| figure_label(tiebreak, *figure)).collect()
    }

    /// The figures behind each of a row's tiebreaks.
    pub fn explain(&self, row: &Row) -> Vec<Vec<Term>> {
        self.terms(self.tiebreaks.clone(), row)
    }

    /// The same for the total of each of the [other counters](Self::other_counters).
    pub fn explain_counters(&self, row: &Row) -> Vec<Vec<Term>> {
        self.terms(self.other_counters().into_iter().map(|(_, counter)| counter.total()).collect(), row)
    }

    fn terms(&self, tiebreaks: Vec<Tiebreak>, row: &Row) -> Vec<Vec<Term>> {
        let results: Vec<RoundResults> =
            self.rounds.iter().map(|round| self.tournament.round_results(round)).collect();
        let scoring: Scoring = Scoring { tiebreaks, ..self.scoring().clone() };
        standings::explain(
            scoring.at_size(self.tournament.event.settings.army_size),
            &results,
            self.rows,
            row,
        )
    }

    /// Within their group, if these standings have groups.
    pub fn place(&self, row: &Row) -> String {
        if self.has_groups() { group_place_label(row) } else { place_label(row) }
    }

    /// What a row's place rests on, in a few words: "Winner, seed 3" or "Group A, place 2".
    pub fn result(&self, row: &Row) -> String {
        match row.placed_by {
            PlacedBy::Points => self.tournament.event.settings.stage_name(row.stage),
            PlacedBy::Group(own) => format!("{}, place {}", group_name(own.group), group_place_label(row)),
            PlacedBy::Knockout(run) => format!("{}, seed {}", run_label(run), run.seed),
        }
    }

    /// How the places come about, where points and tiebreaks do not say it all.
    pub fn rule(&self) -> Option<&'static str> {
        match self.format() {
            None => Some(
                "Those who reached the last stage come first, in its order. The rest follow in the order of the last \
                 stage that they played. The total is of all stages, and does not decide the place.",
            ),
            Some(_) if !self.is_by_points() => Some("Places go by the round reached, and then by seed."),
            Some(_) if self.has_groups() && self.scoring().rank_by == RankBy::Wins => Some(
                "Players are ranked by their wins. Across the groups, they are ranked by their place in the group, then \
                 by wins per game, and then by the tiebreaks other than head to head.",
            ),
            Some(_) if self.scoring().rank_by == RankBy::Wins => {
                Some("Players are ranked by their wins first.")
            }
            Some(_) if self.has_groups() => Some(
                "Across the groups, players are ranked by their place in the group, then by points per game, and \
                 then by the tiebreaks other than head to head.",
            ),
            Some(_) => None,
        }
    }

    pub fn is_final(&self) -> bool {
        let is_whole: bool = self.rounds.len() == self.tournament.published().len();
        self.tournament.event.closed && is_whole
    }

    pub fn title(&self) -> String {
        match self.stage.filter(|_| self.tournament.current_stage() > 1) {
            _ if self.is_final() && self.after > 0 => "Final standings".to_owned(),
            Some(stage) => {
                format!("{}: standings {}", self.tournament.event.settings.stage_name(stage), self.moment())
            }
            None => format!("Standings {}", self.moment()),
        }
    }

    /// "during round 3", or in a league "after 12 of 45 games".
    pub fn moment(&self) -> String {
        let Some(last) = self.rounds.last() else { return "before round 1".to_owned() };
        if self.tournament.format_of(last).is_league() {
            let progress = self.tournament.league_progress(within_stage(self.rounds, last.stage));
            return format!("after {} of {} games", progress.settled, progress.games);
        }
        let is_during: bool = last.status() == RoundStatus::Published && !self.tournament.event.closed;
        format!("{} {}", if is_during { "during" } else { "after" }, self.tournament.round_phrase(self.after))
    }
}
