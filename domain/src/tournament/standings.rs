//! An event's standings, and how a correction would move them.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use serde::Serialize;

use super::event::MOST_ROUNDS;
use super::player::Player;
use super::prizes::Adjustment;
use super::round::{Benched, Round, RoundStatus};
use super::{Tournament, no_such_round};
use crate::EntryNumber;
use crate::formats::Results;
use crate::ids::{GameId, PlayerId};
use crate::refusal::Result;
use crate::scoring::{Outcome, Tiebreak, Verdict};
use crate::standings::{self, Figure, Line, PlayedGame, RoundResults, Row, Term};

/// The standings after 0, 1, 2… rounds, each worked out when first asked for.
#[derive(Debug)]
pub struct Ranked(Vec<OnceLock<Vec<Row>>>);

impl Default for Ranked {
    fn default() -> Self {
        Self(vec![OnceLock::new(); MOST_ROUNDS as usize + 1])
    }
}

/// A tournament is copied to be changed, so the copy works its standings out afresh.
impl Clone for Ranked {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The standings after some round.
pub struct Standings<'a> {
    pub tournament: &'a Tournament,
    pub after: u32,
    rows: &'a [Row],
}

/// One player's place and points, before and after a correction.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "PlaceChange"))]
pub struct Move {
    pub player: PlayerId,
    pub name: String,
    pub from: Position,
    pub to: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Position {
    pub place: u32,
    pub points: i64,
}

impl Position {
    fn of(row: &Row) -> Self {
        Self { place: row.place, points: row.points }
    }
}

impl Tournament {
    /// The standings after the latest published round.
    pub fn standings(&self) -> Standings<'_> {
        self.standings_within(u32::MAX)
    }

    /// The standings after a round that someone asked for, or the latest.
    pub fn standings_after(&self, round: Option<u32>) -> Result<Standings<'_>> {
        match round {
            Some(round) if round as usize > self.published().len() => Err(no_such_round(round)),
            _ => Ok(self.standings_within(round.unwrap_or(u32::MAX))),
        }
    }

    /// Each ranked player's total going into `round`. Empty for round 1, where it would say nothing.
    pub fn totals_before(&self, round: &Round) -> HashMap<PlayerId, i64> {
        let rows = self.standings_within(round.number - 1).rows().filter(|_| round.number > 1);
        rows.map(|(player, row)| (player.id, row.points)).collect()
    }

    /// The standings from the published rounds among the first `rounds`.
    pub(super) fn standings_within(&self, rounds: u32) -> Standings<'_> {
        let counted = &self.published()[..self.published().len().min(rounds as usize)];
        let rows = self.ranked.0.get(counted.len()).map(|cell| cell.get_or_init(|| self.rank(counted)));
        Standings {
            tournament: self,
            after: counted.last().map_or(0, |round| round.number),
            rows: rows.map_or(&[], Vec::as_slice),
        }
    }

    /// Whose place or points would change if a game had ended in `outcome`.
    pub fn moves_if(&self, game: GameId, outcome: Outcome) -> Vec<Move> {
        let now: HashMap<EntryNumber, Position> =
            self.standings().rows.iter().map(|row| (row.entry, Position::of(row))).collect();
        let mut rounds: Vec<Round> = self.published().to_vec();
        if let Some(found) = rounds.iter_mut().flat_map(Round::games_mut).find(|found| found.id == game) {
            found.reports.rule(outcome.into());
        }
        let mut moves: Vec<Move> = Vec::new();
        for row in self.rank(&rounds) {
            let (Some(player), Some(&from)) = (self.roster.entered_as(row.entry), now.get(&row.entry)) else {
                continue;
            };
            let to: Position = Position::of(&row);
            if from != to {
                moves.push(Move { player: player.id, name: player.name().to_owned(), from, to });
            }
        }
        moves
    }

    /// The bonuses and penalties in the standings after so many rounds. The latest standings have them all,
    /// even those given in a round that has since been deleted.
    fn adjustments_within(&self, rounds: usize) -> impl Iterator<Item = &Adjustment> {
        let is_latest = rounds >= self.published().len();
        self.adjustments
            .iter()
            .map(|(_, one)| one)
            .filter(move |one| is_latest || one.round as usize <= rounds)
    }

    /// Those who have a place: whoever has taken part, and until the event is closed whoever still may. The spare
    /// has none.
    fn entrants_with_a_place(&self) -> impl Iterator<Item = &Player> {
        let participants = self.participants();
        self.roster.all().iter().filter(move |player| {
            let may_yet_play = player.is_active() && !self.event.closed;
            !player.details.spare && (may_yet_play || participants.contains(&player.id))
        })
    }

    fn rank(&self, rounds: &[Round]) -> Vec<Row> {
        let mut adjustments: Vec<standings::Adjustment> = Vec::new();
        for &Adjustment { player, round, points, .. } in self.adjustments_within(rounds.len()) {
            adjustments.extend(self.roster.entry(player).map(|entry| standings::Adjustment {
                entry,
                round,
                points,
            }));
        }
        let settings = &self.event.settings;
        settings.stage_of(rounds.last().map_or(1, |round| round.number)).format.rank(&Results {
            scoring: &settings.scoring,
            entrants: self.entrants_with_a_place().map(|player| player.entry).collect(),
            rounds: rounds.iter().map(|round| self.results(round)).collect(),
            adjustments,
        })
    }

    fn results(&self, round: &Round) -> RoundResults {
        let mut results: RoundResults = RoundResults { byes: self.byes(round), ..RoundResults::default() };
        for met in &round.matches {
            if let Some(((a, b), outcome)) = self.entries(met.entrants()).zip(met.outcome()) {
                results.games.push(PlayedGame { a, b, outcome });
            }
        }
        for &(player, why) in &round.bench {
            if let (Benched::Credit { points }, Some(entry)) = (why, self.roster.entry(player)) {
                results.credits.push((entry, points));
            }
        }
        results
    }
}

impl<'a> Standings<'a> {
    /// Best first.
    pub fn rows(&self) -> impl Iterator<Item = (&'a Player, &'a Row)> + use<'a> {
        let roster = &self.tournament.roster;
        self.rows.iter().filter_map(|row| Some((roster.entered_as(row.entry)?, row)))
    }

    pub fn row(&self, player: &Player) -> Option<&'a Row> {
        self.rows.iter().find(|row| row.entry == player.entry)
    }

    /// The bonuses and penalties that these totals include.
    pub fn adjustments(&self) -> Vec<&'a Adjustment> {
        let ranked: HashSet<PlayerId> = self.rows().map(|(player, _)| player.id).collect();
        self.tournament
            .adjustments_within(self.after as usize)
            .filter(|one| ranked.contains(&one.player))
            .collect()
    }

    pub fn tiebreaks(&self) -> &'a [Tiebreak] {
        &self.tournament.event.settings.scoring.tiebreaks
    }

    /// A row's tiebreaks, as they are shown.
    pub fn figures(&self, row: &Row) -> Vec<String> {
        self.tiebreaks()
            .iter()
            .zip(&row.tiebreaks)
            .map(|(tiebreak, figure)| figure_label(*tiebreak, *figure))
            .collect()
    }

    /// The figures behind each of a row's tiebreaks.
    pub fn explain(&self, row: &Row) -> Vec<Vec<Term>> {
        let counted = self.tournament.published().iter().take(self.after as usize);
        let results: Vec<RoundResults> = counted.map(|round| self.tournament.results(round)).collect();
        standings::explain(&self.tournament.event.settings.scoring, &results, self.rows, row)
    }

    pub fn is_final(&self) -> bool {
        self.tournament.event.closed && self.after as usize == self.tournament.published().len()
    }

    pub fn title(&self) -> String {
        if self.is_final() && self.after > 0 {
            "Final standings".to_owned()
        } else {
            format!("Standings {}", self.moment())
        }
    }

    /// "during round 3".
    pub fn moment(&self) -> String {
        let after = self.after;
        match self.tournament.round(after).map(Round::status) {
            Err(_) => "before round 1".to_owned(),
            Ok(RoundStatus::Published) if !self.is_final() => format!("during round {after}"),
            Ok(_) => format!("after round {after}"),
        }
    }
}

/// "3", or "=3" if it is shared.
pub fn place_label(row: &Row) -> String {
    format!("{}{}", if row.shares_place { "=" } else { "" }, row.place)
}

/// The points of one round, and a mark for how they came.
pub fn line_label(line: &Line) -> (String, &'static str) {
    let mark = match (line, line.verdict()) {
        (Line::Blank, _) => return ("–".to_owned(), ""),
        (Line::Bye { .. }, _) => "bye",
        (_, Some(Verdict::Win)) => "W",
        (_, Some(Verdict::Draw)) => "D",
        (_, Some(Verdict::Loss)) => "L",
        (_, None) => "",
    };
    (line.points().to_string(), mark)
}

pub fn figure_label(tiebreak: Tiebreak, figure: Figure) -> String {
    if tiebreak.is_fractional() { format!("{:.2}", figure.rounded(2)) } else { figure.to_string() }
}
