//! What a correction would move, and why a stage has the players that it has in spite of one.

use std::collections::HashMap;

use serde::Serialize;

use super::Tournament;
use super::entry::Entry;
use super::game::Game;
use super::matches::Match;
use super::round::{Benched, Place, Round};
use crate::formats::knockout::{Bracket, Tie};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::scoring::{Outcome, Seat, Verdict};
use crate::standings::Row;

/// One player's place and points, before and after a correction.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "PlaceChange"))]
pub struct Move {
    pub player: EntryId,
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

/// What would follow if a game had ended otherwise.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Preview"))]
pub struct Consequences {
    /// Whose place or points would change, in the game’s own stage.
    pub moves: Vec<Move>,
    /// Who would go on in a knockout, or who would have been in a later stage that stays as it was published.
    pub warnings: Vec<String>,
}

impl Tournament {
    pub fn consequences_if(&self, game: &Game, outcome: Outcome) -> Result<Consequences> {
        game.details.kind.check_outcome(&outcome)?;
        let mut warnings: Vec<String> = Vec::new();

        if game.reports.set_points().is_some() && game.reports.outcome() != Some(&outcome) {
            warnings.push(
                "The points that were set by hand go, and the new result is scored by the rules.".to_owned(),
            );
        }
        let stage: u32 = self.round(game.round)?.stage;
        let mut corrected: Tournament = self.clone();
        if let Some(same) =
            corrected.rounds.iter_mut().flat_map(Round::games_mut).find(|same| same.id == game.id)
        {
            same.reports.rule(outcome.into());
        }
        if let Some(met) = corrected.round(game.round)?.match_with(game.id)
            && let Some(seat) = self.seat_that_went_on(met)
            && corrected.verdict_in(met, seat) == Some(Verdict::Loss)
        {
            warnings
                .insert(0, self.check_can_replace(game.round, met.entrant(seat), met.entrant(seat.other()))?);
        }
        let rows = self.stage_standings(stage).rows();
        let now: HashMap<EntryId, Position> =
            rows.map(|(player, row)| (player.id, Position::of(row))).collect();
        let mut moves: Vec<Move> = Vec::new();
        for (player, row) in corrected.stage_standings(stage).rows() {
            let to: Position = Position::of(row);
            if let Some(&from) = now.get(&player.id).filter(|from| **from != to) {
                moves.push(Move { player: player.id, name: player.name().to_owned(), from, to });
            }
        }
        let next: Option<&Round> = corrected.published_of(stage + 1).first();
        warnings.extend(next.and_then(|first| corrected.hindsight(first)));
        Ok(Consequences { moves, warnings })
    }

    /// Whether a knockout's `winner` can go on from a round in place of its `loser`. If so, gives the words for that.
    pub(crate) fn check_can_replace(&self, round: u32, loser: EntryId, winner: EntryId) -> Result<String> {
        self.check_not_played_on(round, loser)?;
        self.check_not_played_on(round, winner)?;
        let (winner, loser) = (self.roster.name(winner), self.roster.name(loser));
        Ok(format!("{winner} takes the place of {loser} in {}.", self.round_phrase(round + 1)))
    }

    /// The seat whose player is in the next round of the bracket, if that has been drawn.
    pub(crate) fn seat_that_went_on(&self, met: &Match) -> Option<Seat> {
        let rounds: &[Round] = self.rounds_of(self.round(met.round() + 1).ok()?.stage);
        let bracket: Bracket = self.bracket(rounds)?;
        // A match of the stage before leads to no tie.
        let index: usize = rounds.iter().position(|round| round.number == met.round())?;
        let next: &[Tie] = bracket.rounds.get(index + 1)?;
        Seat::BOTH.into_iter().find(|seat| {
            self.roster.entry(met.entrant(*seat)).is_some_and(|entry| next.iter().any(|tie| tie.has(entry)))
        })
    }

    /// Whether it is a knockout's round, from which a later one has been drawn.
    pub(crate) fn leads_on(&self, round: u32) -> bool {
        round + 1 < self.next_round()
            && self.round(round).is_ok_and(|round| self.format_of(round).knockout().is_some())
    }

    pub(crate) fn check_not_played_on(&self, after: u32, player: EntryId) -> Result<()> {
        for round in self.rounds.iter().filter(|round| round.number > after) {
            let is_latest: bool = round.number + 1 == self.next_round();
            let fix: &str = match round.place_of(player) {
                Place::Table(game, _) if game.has_reports() => "Clear the result of that game first.",
                Place::Match(teams, _) if teams.has_reports() => "Clear the results of that match first.",
                Place::Bench(Benched::NoShow) => "Take back that walkover first.",
                Place::Bench(Benched::Retired) if !is_latest => "Delete the rounds after that one first.",
                _ => continue,
            };
            let (name, round) = (self.roster.name(player), self.round_phrase(round.number));
            return Err(Refusal::conflict(format!("{name} has already played on, in {round}. {fix}")));
        }
        Ok(())
    }

    /// For the published `first` round of a later stage: why a player of the stage before is in it, or is not.
    pub fn passage(&self, first: &Round, player: &Entry) -> Option<String> {
        let lineup = first.lineup.as_ref().filter(|_| first.published && first.stage > 1)?;
        let (intake, stage) =
            (self.intake_in_hindsight(first.stage, lineup), self.event.settings.stage_phrase(first.stage));
        let mut sentences: Vec<String> = vec![match lineup.seed_of(player.id) {
            Some(seed) => format!("They went on to {stage} as seed {seed}."),
            None if intake.passed_over.iter().any(|other| other.id == player.id) => {
                format!("They had left when {stage} was drawn, and so were passed over.")
            }
            None => format!("They did not go on to {stage}."),
        }];
        if lineup.by_hand {
            sentences.push("The organiser changed that stage’s seeds or groups by hand.".to_owned());
        } else if let Some(change) = self.hindsight(first) {
            sentences.push(change);
        } else if let Some(tie) = intake.level.iter().find(|tie| tie.contains(&player.id)) {
            let names: String = self.roster.names(tie);
            sentences.push(format!(
                "{names} were level on every tiebreak, and the event’s random seed put them in that order."
            ));
        }
        Some(sentences.join(" "))
    }

    /// For the published `first` round of a later stage: what corrections since its draw would have changed.
    pub fn hindsight(&self, first: &Round) -> Option<String> {
        let lineup = first.lineup.as_ref().filter(|_| first.published && first.stage > 1)?;
        let intake = self.intake_in_hindsight(first.stage, lineup);
        if *first.basis.as_ref()? == intake.basis() {
            return None;
        }
        let would_be_in: Vec<EntryId> = intake.players().collect();
        let gainers: Vec<EntryId> =
            would_be_in.iter().copied().filter(|player| !lineup.has(*player)).collect();
        let losers: Vec<EntryId> = lineup.players().filter(|player| !would_be_in.contains(player)).collect();
        let stage: String = self.event.settings.stage_phrase(first.stage);
        let change: String = if gainers.is_empty() || losers.is_empty() {
            format!(
                "By the corrected standings, the same players would have been in {stage}, but with other seeds."
            )
        } else {
            let (gainers, losers) = (self.roster.names(&gainers), self.roster.names(&losers));
            format!("By the corrected standings, {gainers} would have been in {stage}, in place of {losers}.")
        };
        Some(format!("{change} The stage stays as it was published."))
    }
}
