//! An event's standings, and how a correction would move them.

use std::collections::{HashMap, HashSet};

use adjutant_domain::EntryNumber;
use adjutant_domain::scoring::{Outcome, Tiebreak, Verdict};
use adjutant_domain::standings::{self, Figure, Line, PlayedGame, RoundResults, Row, Term};
use serde::Serialize;

use super::ids::{GameId, PlayerId};
use super::player::Player;
use super::prizes::Adjustment;
use super::round::{Benched, Round, RoundStatus};
use super::snapshot::{Snapshot, no_such_round};
use crate::error::Result;

/// The standings after some round.
pub struct Standings<'a> {
    pub snapshot: &'a Snapshot,
    pub after: u32,
    rows: &'a [Row],
}

/// One player's place and points, before and after a correction.
#[derive(Debug, Serialize, schemars::JsonSchema)]
#[schemars(rename = "PlaceChange")]
pub struct Move {
    pub player: PlayerId,
    pub name: String,
    pub from: Position,
    pub to: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
pub struct Position {
    pub place: u32,
    pub points: i64,
}

impl Snapshot {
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
        let rows = self.standings.get(counted.len()).map(|cell| cell.get_or_init(|| self.rank(counted)));
        Standings {
            snapshot: self,
            after: counted.last().map_or(0, |round| round.number),
            rows: rows.map_or(&[], Vec::as_slice),
        }
    }

    /// Whose place or points would change if a game had ended in `outcome`.
    pub fn moves_if(&self, game: GameId, outcome: Outcome) -> Vec<Move> {
        let position = |row: &Row| Position { place: row.place, points: row.points };
        let now: HashMap<EntryNumber, Position> =
            self.standings().rows.iter().map(|row| (row.entry, position(row))).collect();
        let mut rounds = self.published().to_vec();
        for found in rounds.iter_mut().flat_map(|round| &mut round.games).filter(|found| found.id == game) {
            found.reports.rule(outcome.into());
        }
        let moved = |row: &Row| {
            let (player, from) = (self.roster.entered_as(row.entry)?, *now.get(&row.entry)?);
            (from != position(row)).then(|| Move {
                player: player.id,
                name: player.name().to_owned(),
                from,
                to: position(row),
            })
        };
        self.rank(&rounds).iter().filter_map(moved).collect()
    }

    /// The bonuses and penalties in the standings after so many rounds. The latest standings have them all,
    /// even those given in a round that has since been deleted.
    fn adjustments_within(&self, rounds: usize) -> impl Iterator<Item = &Adjustment> {
        let is_latest = rounds >= self.published().len();
        self.adjustments.iter().filter(move |one| is_latest || one.round as usize <= rounds)
    }

    /// Those who have a place: whoever has taken part, and until the event is closed whoever still may. The spare
    /// has none.
    fn ranked(&self) -> impl Iterator<Item = &Player> {
        let participants = self.participants();
        self.roster.all().iter().filter(move |player| {
            let may_yet_play = player.is_active() && !self.event.closed;
            !player.details.spare && (may_yet_play || participants.contains(&player.id))
        })
    }

    fn rank(&self, rounds: &[Round]) -> Vec<Row> {
        let entries: Vec<EntryNumber> = self.ranked().map(|player| player.entry).collect();
        let results: Vec<RoundResults> = rounds.iter().map(|round| self.results(round)).collect();
        let mut adjustments: Vec<standings::Adjustment> = Vec::new();
        for &Adjustment { player, round, points, .. } in self.adjustments_within(rounds.len()) {
            adjustments.push(standings::Adjustment { entry: self.roster.entry(player), round, points });
        }
        standings::rank(&self.event.settings.scoring, &entries, &results, &adjustments)
    }

    fn results(&self, round: &Round) -> RoundResults {
        let entry = |id: PlayerId| self.roster.entry(id);
        let games = round.games.iter().filter_map(|game| {
            Some(PlayedGame { a: entry(game.a), b: entry(game.b), outcome: *game.reports.outcome()? })
        });
        let credits = round.bench.iter().filter_map(|(player, why)| match why {
            Benched::Credit { points } => Some((entry(*player), *points)),
            _ => None,
        });
        RoundResults {
            games: games.collect(),
            byes: round.byes().map(entry).collect(),
            credits: credits.collect(),
        }
    }
}

impl<'a> Standings<'a> {
    /// Best first.
    pub fn rows(&self) -> impl Iterator<Item = (&'a Player, &'a Row)> + use<'a> {
        let roster = &self.snapshot.roster;
        self.rows.iter().filter_map(|row| Some((roster.entered_as(row.entry)?, row)))
    }

    pub fn row(&self, player: &Player) -> Option<&'a Row> {
        self.rows.iter().find(|row| row.entry == player.entry)
    }

    /// The bonuses and penalties that these totals include.
    pub fn adjustments(&self) -> Vec<&'a Adjustment> {
        let ranked: HashSet<PlayerId> = self.rows().map(|(player, _)| player.id).collect();
        self.snapshot
            .adjustments_within(self.after as usize)
            .filter(|one| ranked.contains(&one.player))
            .collect()
    }

    pub fn tiebreaks(&self) -> &'a [Tiebreak] {
        &self.snapshot.event.settings.scoring.tiebreaks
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
        let counted = self.snapshot.published().iter().take(self.after as usize);
        let results: Vec<RoundResults> = counted.map(|round| self.snapshot.results(round)).collect();
        standings::explain(&self.snapshot.event.settings.scoring, &results, self.rows, row)
    }

    pub fn is_final(&self) -> bool {
        self.snapshot.event.closed && self.after as usize == self.snapshot.published().len()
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
        match self.snapshot.round(after).map(Round::status) {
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
