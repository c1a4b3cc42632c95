//! Standings, computed from confirmed games.

mod ledger;
mod overall;
mod ranking;
mod results;
mod row;

use std::collections::{HashMap, HashSet};

pub use overall::overall;
pub use results::{Adjustment, PlayedGame, RoundResults};
pub use row::{Fate, Figure, GroupPlace, Line, PlacedBy, Row, Run};

use crate::EntryNumber;
use crate::scoring::{Scorer, Tiebreak};

/// What one round adds to a tiebreak.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// From 1.
    pub round: usize,
    /// The arithmetic behind the value, such as "17 ÷ 3", if there is any.
    pub working: Option<String>,
    pub value: Figure,
}

/// The terms of each of `row`'s tiebreaks, where `rows` is what [`rank`] gave for the same rounds. A
/// [fractional](crate::scoring::Tiebreak::is_fractional) tiebreak is the mean of its terms, and any other their sum.
pub fn explain(scorer: Scorer<'_>, rounds: &[RoundResults], rows: &[Row], row: &Row) -> Vec<Vec<Term>> {
    let ledger = ledger::Ledger::new(scorer, &[], rounds);
    let terms = |(index, tiebreak): (usize, &Tiebreak)| {
        let is_level = |other: &&Row| {
            other.group().map(|place| place.group) == row.group().map(|place| place.group)
                && other.lead == row.lead
                && other.tiebreaks.get(..index) == row.tiebreaks.get(..index)
        };
        let level: Vec<EntryNumber> = rows.iter().filter(is_level).map(|other| other.entry).collect();
        ledger.terms(tiebreak, row.entry, &level)
    };
    scorer.scoring.tiebreaks.iter().enumerate().map(terms).collect()
}

/// Ranks `players` over `rounds` and every one of `adjustments`, best first; those who share a place come in entry order.
///
/// Anyone who appears in a round but not in `players`, as the spare does, takes no place but
/// still counts as an opponent. Within [`SCORE_LIMIT`](crate::scoring::SCORE_LIMIT) the fractions are exact
/// in 30 games each, or in 62 without the extended strength of schedule. Beyond that, one may be rounded at its 24th
/// decimal place.
pub fn rank(
    scorer: Scorer<'_>,
    players: &[EntryNumber],
    rounds: &[RoundResults],
    adjustments: &[Adjustment],
) -> Vec<Row> {
    ranking::rank(players, adjustments, &ledger::Ledger::new(scorer, players, rounds))
}

/// Ranks each of several groups that play the same `rounds` on its own.
pub fn rank_groups(
    scorer: Scorer<'_>,
    groups: &[Vec<EntryNumber>],
    rounds: &[RoundResults],
    adjustments: &[Adjustment],
) -> Vec<Vec<Row>> {
    let ledger = ledger::Ledger::new(scorer, &groups.concat(), rounds);
    groups.iter().map(|group| ranking::rank(group, adjustments, &ledger)).collect()
}

/// Gives the rounds of `teams` what the `players` of each have done in them, for the tiebreaks that go by that.
pub fn add_up_teams(
    teams: &mut [RoundResults],
    tiebreaks: &[Tiebreak],
    scorer: Scorer<'_>,
    players: &[RoundResults],
    team_of: &HashMap<EntryNumber, EntryNumber>,
) {
    let ledger = ledger::Ledger::new(scorer, &[], players);
    for tiebreak in tiebreaks {
        let Some(of_player) = tiebreak.of_each_player() else { continue };
        let mut sums: Vec<HashMap<EntryNumber, i128>> = vec![HashMap::new(); teams.len()];
        for (player, team) in team_of {
            for (index, value) in ledger.values(&of_player, *player, &HashSet::new()) {
                *sums[index].entry(*team).or_default() += value.to_integer();
            }
        }
        for (round, sums) in teams.iter_mut().zip(sums) {
            round.sums.push((tiebreak.clone(), sums));
        }
    }
}

/// Numbers rows that are in order. Neighbours who `are_level` share a place.
pub(crate) fn give_places(rows: &mut [Row], are_level: impl FnMut(&Row, &Row) -> bool) {
    let mut next_place: u32 = 1;
    for group in rows.chunk_by_mut(are_level) {
        let (place, shared) = (next_place, group.len() > 1);
        for row in group {
            (row.place, row.shares_place) = (place, shared);
            next_place += 1;
        }
    }
}
