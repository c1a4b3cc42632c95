//! What pages, paper and files read from a set of standings.

use std::collections::HashSet;

use super::{Figures, Standings};
use crate::formats::Format;
use crate::formats::swiss::Swiss;
use crate::ids::EntryId;
use crate::scoring::{Counter, RankBy, Scoring, Tiebreak};
use crate::standings::{self, PlacedBy, RoundResults, Row, Term};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::entry::Entry;
use crate::tournament::labels::{figure_label, group_place_label, place_label, run_label};
use crate::tournament::lineup::group_name;
use crate::tournament::membership::Entrants;
use crate::tournament::prizes::Adjustment;
use crate::tournament::round::{Round, RoundStatus};
use crate::tournament::stages::within_stage;

impl<'a> Standings<'a> {
    /// Best first.
    pub fn rows(&self) -> impl Iterator<Item = (&'a Entry, &'a Row)> + use<'a> {
        let roster = &self.tournament.roster;
        self.rows.iter().filter_map(|row| Some((roster.entered_as(row.entry)?, row)))
    }

    pub fn row(&self, player: &Entry) -> Option<&'a Row> {
        self.rows.iter().find(|row| row.entry == player.number)
    }

    /// Whether they rank the players of a team event, and not its teams.
    pub fn are_of_members(&self) -> bool {
        self.are_of_members
    }

    /// Whom they rank.
    pub fn entrants(&self) -> Entrants {
        if self.are_of_members { Entrants::Players } else { self.tournament.entrants() }
    }

    pub fn are_of_teams(&self) -> bool {
        self.entrants() == Entrants::Teams
    }

    pub fn title_of(&self, tiebreak: &Tiebreak) -> String {
        if self.are_of_teams() {
            tiebreak.title_for_teams(self.scoring())
        } else {
            tiebreak.title(self.scoring())
        }
    }

    pub fn meaning_of(&self, tiebreak: &Tiebreak) -> String {
        if self.are_of_teams() {
            tiebreak.meaning_for_teams(self.scoring())
        } else {
            tiebreak.meaning(self.scoring())
        }
    }

    /// Those that a row's figures are for, even if these standings cover several stages.
    pub fn tiebreaks_in(&self, stage: u32) -> Vec<Tiebreak> {
        if self.are_of_members {
            self.tiebreaks.clone()
        } else {
            self.tournament.event.settings.tiebreaks_of(stage)
        }
    }

    /// `None` if they cover several stages.
    pub fn format(&self) -> Option<Format> {
        if self.are_of_members {
            return Some(Format::Swiss(Swiss::plain(self.after)));
        }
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
        let is_ranked = |one: &&Adjustment| ranked.contains(&one.player);
        if self.are_of_members {
            return self.tournament.adjustments_up_to(self.after).filter(is_ranked).collect();
        }
        self.tournament.adjustments_within(stage, self.after).filter(is_ranked).collect()
    }

    /// Those of each stage that these cover.
    pub fn stages(&self) -> Vec<Self> {
        if self.are_of_members {
            return vec![self.tournament.member_standings(self.after)];
        }
        let last: u32 = self.rounds.last().map_or(1, |round| round.stage);
        (self.stage.unwrap_or(1)..=last)
            .map(|stage| self.tournament.stage_standings_after(stage, self.after))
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
        counters
            .filter(|(_, counter)| !self.are_of_teams() && !self.tiebreaks.contains(&counter.total()))
            .collect()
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
        let tournament: &Tournament = self.tournament;
        let (results, scoring): (Vec<RoundResults>, Scoring) = if self.are_of_members {
            (tournament.member_results(self.rounds), self.scoring().clone())
        } else {
            let mut results: Vec<RoundResults> =
                self.rounds.iter().map(|round| tournament.round_results(round)).collect();
            tournament.add_up_members(&mut results, self.rounds, &tiebreaks);
            (results, tournament.scoring_of(row.stage))
        };
        let scoring: Scoring = Scoring { tiebreaks, ..scoring };
        standings::explain(scoring.at_size(tournament.event.settings.army_size), &results, self.rows, row)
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
            Some(_) if self.are_of_teams() && self.has_groups() => Some(
                "Across the groups, teams are ranked by their place in the group, then by points per match, and then by \
                 the tiebreaks other than head to head.",
            ),
            Some(_) if self.are_of_teams() => None,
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
        let subject: &str = match self.tournament.entrants() {
            Entrants::Teams if self.are_of_members => "players’ standings",
            Entrants::Teams => "team standings",
            _ => "standings",
        };
        match self.stage.filter(|_| self.tournament.current_stage() > 1 && !self.are_of_members) {
            _ if self.is_final() && self.after > 0 => format!("Final {subject}"),
            Some(stage) => {
                format!("{}: {subject} {}", self.tournament.event.settings.stage_name(stage), self.moment())
            }
            None => format!("{} {}", text::capitalised(subject), self.moment()),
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
