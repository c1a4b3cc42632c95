//! Importing rounds and their results.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use super::round::Merger;
use super::{Applied, State, matches, staging};
use crate::commands::Change;
use crate::history::{Difference, Imports};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::by_hand::Named;
use crate::tournament::entry::{Details, Entry, EntryStatus};
use crate::tournament::next_step::still_a_draft;
use crate::tournament::roster::{Roster, Uniques};
use crate::tournament::round::{Benched, Round};
use crate::tournament::scenario::Background;

#[derive(Clone)]
pub struct ResultRow {
    pub row: usize,
    pub round: u32,
    pub placement: Placement<EntryId>,
    pub staging: Staging,
}

/// What a row says of its stage. Most files say nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Staging {
    pub stage: Option<u32>,
    pub group: Option<u32>,
    /// Those of the row's players, in its order.
    pub seeds: [Option<u32>; 2],
}

/// Where a row puts its players. `Who` is how it names one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement<Who> {
    Game {
        table: Option<u32>,
        a: Who,
        b: Who,
        state: State,
    },
    NoGame {
        player: Who,
        reason: Benched,
    },
    /// `has_dropped` is said of the loser.
    Walkover {
        winner: Who,
        loser: Who,
        has_dropped: bool,
    },
    /// In a round robin they are in a group, but have no game in this round.
    Rest {
        player: Who,
    },
}

impl<Who> Placement<Who> {
    pub fn players(&self) -> Vec<&Who> {
        match self {
            Self::Game { a, b, .. } | Self::Walkover { winner: a, loser: b, .. } => vec![a, b],
            Self::NoGame { player, .. } | Self::Rest { player } => vec![player],
        }
    }

    /// The same, with its players named in another way.
    pub fn naming<Other, E>(&self, name: impl Fn(&Who) -> Result<Other, E>) -> Result<Placement<Other>, E> {
        Ok(match self {
            Self::Game { table, a, b, state } => {
                Placement::Game { table: *table, a: name(a)?, b: name(b)?, state: state.clone() }
            }
            Self::NoGame { player, reason } => Placement::NoGame { player: name(player)?, reason: *reason },
            Self::Walkover { winner, loser, has_dropped } => {
                Placement::Walkover { winner: name(winner)?, loser: name(loser)?, has_dropped: *has_dropped }
            }
            Self::Rest { player } => Placement::Rest { player: name(player)? },
        })
    }
}

/// A game, or a player without one, as the file leaves it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GameChange {
    pub row: usize,
    pub round: u32,
    pub table: Option<u32>,
    pub a: String,
    pub b: Option<String>,
    pub result: String,
    /// What the result replaces, in an update.
    pub was: Option<String>,
}

impl Change<'_> {
    /// Enters those whom a file of results names and the event lacks, each with the first row to name them.
    /// Returns the roster in which the file's names are then to be found.
    pub fn enter_for_results(&mut self, newcomers: Vec<(usize, Details)>) -> Result<&Roster> {
        self.before.event.check_open()?;
        let mut taken: Uniques = self.before.roster.taken_but_for(&HashSet::new());
        for (row, details) in newcomers {
            self.enter(details, &mut taken).map_err(|fault| Refusal::in_row(row, fault))?;
        }
        Ok(&self.after.roster)
    }

    /// The rows add to the event and correct its results, but unseat nobody.
    pub fn import_results(
        &mut self,
        rows: Vec<ResultRow>,
        mut background: Background,
    ) -> Result<Applied<GameChange>> {
        self.before.event.check_open()?;
        let mut imported: Applied<GameChange> = Applied::new();
        let newcomers: &[Entry] =
            self.after.roster.all().get(self.before.roster.all().len()..).unwrap_or_default();
        let added: Vec<EntryId> = newcomers.iter().map(|player| player.id).collect();
        if !newcomers.is_empty() {
            imported
                .warnings
                .push(format!("New to the event: {}.", text::list(newcomers.iter().map(Entry::name))));
        }
        let starts_event: bool = self.before.published().is_empty();
        if starts_event && self.before.event.settings.registration.open {
            imported.warnings.push("This import publishes round 1, and so closes sign-up.".to_owned());
        }

        let mut by_round: BTreeMap<u32, Vec<ResultRow>> = BTreeMap::new();
        for row in rows {
            by_round.entry(row.round).or_default().push(row);
        }
        let retirements: HashMap<EntryId, u32> = staging::retirements(&by_round);
        let mut differences: Vec<Difference> = Vec::new();
        for &number in by_round.keys() {
            differences.extend(self.import_round(number, &by_round, &background, &mut imported)?);
            // A round's roles depend on those of the rounds before it.
            background.set_ups.extend(self.effects.set_ups.clone());
            for player in added.iter().filter(|player| retirements.get(player) == Some(&number)) {
                let mut player: Entry = self.after.roster.find(*player)?.clone();
                player.details.status = EntryStatus::Dropped;
                imported
                    .warnings
                    .push(format!("{} has retired, and so is entered as dropped.", player.name()));
                self.after.roster.put(player);
            }
        }

        if let Some(mut record) = imported.record(Imports::Results, &added) {
            record.differences.extend(differences);
            if self.after.has_fixtures()
                && self.after.event.settings.format(self.after.latest_stage()).round_robin().is_some()
            {
                self.complete_round_robin(&mut record, &background)?;
            }
            if starts_event {
                self.close_doors(&mut record);
            }
            self.record = Some(record);
        }
        Ok(imported)
    }

    fn import_round(
        &mut self,
        number: u32,
        by_round: &BTreeMap<u32, Vec<ResultRow>>,
        background: &Background,
        imported: &mut Applied<GameChange>,
    ) -> Result<Vec<Difference>> {
        // A round's tables depend on the standings so far, which only a fresh copy works out again.
        let so_far: Tournament = self.after.clone();
        let rows: &[ResultRow] = &by_round[&number];
        let first_row: usize = rows.first().map_or(0, |first| first.row);
        let mut before: Round =
            starting_point(&so_far, number).map_err(|fault| Refusal::in_row(first_row, fault))?;
        staging::check_stage_numbers(&so_far, &before, rows)?;
        if !before.published && so_far.settles_lineup(&before) {
            let named: Named = staging::named(&so_far, &before, by_round);
            so_far.line_up(&mut before, &named);
        }
        let first_change: usize = imported.rows.len();
        let mut with_matches: Round = before.clone();
        let rows: Vec<ResultRow> =
            matches::take_rows(&so_far, &mut with_matches, rows, imported, &mut self.ids)?;
        let rows: &[ResultRow] = &staging::suited(&so_far, &before, &rows, &mut imported.remarks);
        let merger: Merger<'_> = Merger::new(&so_far, &with_matches, self.context.plays_as, imported);
        let (round, differences) = merger.merge(rows, &mut self.ids)?;
        imported.rows[first_change..].sort_by_key(|(_, change)| change.row);
        let in_round =
            |fault: Refusal| Refusal::invalid(format!("Round {number}, from row {first_row}: {fault}"));
        so_far.check_only_members(&round).map_err(in_round)?;

        self.hand_out_to_changed(&before, &round, background)?;
        let has_same_places: bool = round.has_same_places(&before);
        match self.after.rounds.iter_mut().find(|earlier| earlier.number == number) {
            Some(earlier) if has_same_places => *earlier = round,
            _ => self.put_round(round),
        }
        self.after.check_stage(before.stage).map_err(in_round)?;
        Ok(differences)
    }
}

/// The published round, or a blank one if it is the next.
fn starting_point(tournament: &Tournament, number: u32) -> Result<Round> {
    match tournament.round(number) {
        Ok(round) if round.published => Ok(round.clone()),
        Ok(draft) => Err(still_a_draft(draft)),
        Err(_) => tournament.check_round_follows(number).map(|()| tournament.blank_round(number)),
    }
}
