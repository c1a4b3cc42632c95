//! What needs attention: results that are still out, rounds that were missed, and anything that is amiss.

use super::Tournament;
use super::arrangement::Arrangement;
use super::game::Game;
use super::player::Player;
use super::round::{Benched, Place, Round};
use crate::ids::{ArrangementId, PlayerId};
use crate::reporting::Status;
use crate::scoring::Seat;
use crate::text;

pub struct Warning {
    pub text: String,
    pub concerns: Concern,
}

/// The part of the event in which to fix it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    Round(u32),
    Settings,
    Players,
}

impl Tournament {
    /// Disputes first, then lone reports, then games in play, then those that are postponed.
    pub fn outstanding(&self) -> Vec<&Game> {
        let games = self.published().iter().flat_map(Round::games);
        let mut unconfirmed: Vec<&Game> = games.filter(|game| game.reports.confirmed.is_none()).collect();
        unconfirmed.sort_by_key(|game| match game.reports.status() {
            Status::Disputed => 0,
            Status::Reported => 1,
            Status::Open => 2,
            Status::Postponed | Status::Confirmed => 3,
        });
        unconfirmed
    }

    /// The games that a player is shown: this round's, then any earlier one that has no result.
    pub fn current_games_of(&self, player: PlayerId) -> Vec<(&Round, &Game, Seat)> {
        let mut games: Vec<(&Round, &Game, Seat)> = Vec::new();
        if self.event.closed {
            return games;
        }
        for round in self.published().iter().rev() {
            if let Place::Table(game, seat) = round.place_of(player)
                && (round.number + 1 == self.coming_round() || game.reports.confirmed.is_none())
            {
                games.push((round, game, seat));
            }
        }
        games
    }

    /// The published rounds for which a player can be given points, each with any that they have been given.
    pub fn rounds_missed_by(&self, player: &Player) -> Vec<(&Round, Option<i32>)> {
        let mut missed: Vec<(&Round, Option<i32>)> = Vec::new();
        for round in self.published() {
            match round.place_of(player.id) {
                Place::Table(..) => {}
                Place::Bench(why) if why.is_bye() => {}
                Place::Bench(Benched::Credit { points }) => missed.push((round, Some(points))),
                _ if player.takes_part() => missed.push((round, None)),
                _ => {}
            }
        }
        missed
    }

    /// Those that can still affect a draw.
    pub fn pending_arrangements(&self) -> impl Iterator<Item = &(ArrangementId, Arrangement)> {
        self.arrangements
            .iter()
            .filter(|(_, one)| one.round().is_none_or(|round| round >= self.coming_round()))
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings: Vec<Warning> = Vec::new();
        if let Some(round) = self.rounds.last() {
            let concerns: Concern = Concern::Round(round.number);
            warnings.extend(self.faults_of(round).into_iter().map(|text| Warning { text, concerns }));
        }
        warnings
            .extend(self.cautions().into_iter().map(|text| Warning { text, concerns: Concern::Settings }));
        warnings.extend(self.without_a_side().map(|text| Warning { text, concerns: Concern::Players }));
        if self.pack.years().is_some() && self.event.settings.period.is_none() {
            let text: &str = "Set the year and theatre: scenario modifiers and list budgets depend on them.";
            warnings.push(Warning { text: text.to_owned(), concerns: Concern::Settings });
        }
        warnings
    }

    fn faults_of(&self, round: &Round) -> Vec<String> {
        let mut faults: Vec<String> = self.review(round, true).blockers(round);
        let unpaired: Vec<&Player> = self.unpaired(round);
        if !unpaired.is_empty() && (!round.published || round.is_in_play()) {
            let names: String = text::list(unpaired.iter().map(|player| player.name()));
            faults.push(format!("Unpaired in round {}: {names}.", round.number));
        }
        faults
    }

    /// Where sides are kept apart and others have one, a player with none has probably been overlooked.
    fn without_a_side(&self) -> Option<String> {
        let has_side = |player: &&Player| player.armies().any(|(_, army)| army.side(&self.pack).is_some());
        let (with, without): (Vec<&Player>, Vec<&Player>) = self.roster.field().partition(has_side);
        if !self.event.settings.pairing.opposite_sides || with.is_empty() || without.is_empty() {
            return None;
        }
        let names: String = text::list(without.iter().map(|player| player.name()));
        Some(format!("With no nation or side, {names} can be drawn against anyone."))
    }
}
