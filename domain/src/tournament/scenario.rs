//! What each game is about: a round's plan, and one game's set-up.

use std::collections::HashMap;

use chrono::{NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};

use super::Tournament;
use super::game::Game;
use super::mission::Picture;
use super::round::Round;
use crate::ids::{ArmyId, EntryId, GameId};
use crate::refusal::{Kind, Refusal, Result};
use crate::reporting::Claim;
use crate::rulesets::{
    Assignment, Fixture, FixtureArmy, FixturePlayer, Pack, Reinforcement, Report, RoundPlan, ScenarioPlan,
    Sealed, SetUp, SetUpError, SheetError,
};
use crate::scoring::{Given, Outcome, SECONDARY, Scorer, Seat, VP};

/// For errors, where the players' names are not at hand.
pub const SEAT_NAMES: [&str; 2] = ["`a`", "`b`"];

/// What the organiser has settled for a round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub scenario: RoundPlan,
    /// For the cards, which are printed before the clock starts.
    pub finishes_at: Option<NaiveTime>,
    /// The last day for a league's games of this round.
    pub play_by: Option<NaiveDate>,
    /// In the order in which they were added.
    pub pictures: Vec<Picture>,
    /// Whether anyone may read it before its round is published.
    pub published_ahead: bool,
    /// 0 until it is first saved.
    pub version: i64,
}

/// A game's set-up, with the choices that its players have sealed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameSetUp {
    pub steps: SetUp,
    pub sealed: Vec<Sealed>,
}

pub type SetUps = HashMap<GameId, GameSetUp>;

/// What an assignment depends on beyond the tournament.
#[derive(Clone, Default)]
pub struct Background {
    pub set_ups: SetUps,
    /// The class of each army whose list gives one. Its situation modifier depends on that.
    pub classes: HashMap<ArmyId, String>,
}

impl GameSetUp {
    pub fn new(assignment: Assignment) -> Self {
        Self { steps: SetUp::new(assignment), sealed: Vec::new() }
    }

    /// Itself with the map of `assignment`, if its players have begun it and that is for the same game.
    pub(crate) fn going_on_as(&self, assignment: &Assignment) -> Option<Self> {
        let goes_on: bool = self.steps.is_started() && self.steps.assignment().is_same_game(assignment);
        let mut set_up: Self = goes_on.then(|| self.clone())?;
        set_up.steps.take_map(assignment);
        Some(set_up)
    }

    /// A seat's sealed choice, if `viewer` may see it yet.
    pub fn choice(
        &self,
        pack: &Pack,
        game: &Game,
        seat: Seat,
        viewer: Option<Seat>,
    ) -> Option<Reinforcement> {
        let sealed = self.sealed.iter().find(|sealed| sealed.seat() == seat)?;
        self.steps.reveal(pack, sealed, viewer, game.has_reports())
    }

    /// Whether the game can be reported line by line: its pack has a sheet, and it plays no scenario of the organiser's own.
    pub fn has_sheet(&self, pack: &Pack) -> bool {
        pack.has_sheet() && (pack.scenarios().is_empty() || !self.steps.situation(pack).possible.is_empty())
    }
}

impl Tournament {
    pub fn plan(&self, round: u32) -> Plan {
        self.plans.get(&round).cloned().unwrap_or_default()
    }

    /// Whether there is anything to say about what a round's games are about.
    pub fn has_scenario(&self, round: &Round) -> bool {
        !self.pack.scenarios().is_empty() || !self.plan(round.number).is_blank()
    }

    /// What each game of a round is to play: as it was handed out, or for a draft as it would be.
    pub fn assignments(&self, round: &Round, background: &Background) -> Result<Vec<Assignment>> {
        let games: Vec<&Game> = round.games().collect();
        let mut assignments: Vec<Assignment> = self.assign(round.number, &games, background)?;
        for (game, assignment) in games.iter().zip(&mut assignments) {
            let Some(set_up) = background.set_ups.get(&game.id) else { continue };
            if round.published {
                *assignment = set_up.steps.assignment().clone();
            } else if let Some(begun) = set_up.going_on_as(assignment) {
                *assignment = begun.steps.assignment().clone();
            }
        }
        Ok(assignments)
    }

    /// Applies a round's plan afresh to each of `games`.
    pub(crate) fn assign(
        &self,
        round: u32,
        games: &[&Game],
        background: &Background,
    ) -> Result<Vec<Assignment>> {
        let plan: RoundPlan = self.plan(round).scenario;
        let roles: HashMap<EntryId, Vec<String>> = match plan.scenario {
            ScenarioPlan::Fixed(_) => self.roles_before(round, background),
            _ => HashMap::new(),
        };
        let settings = &self.event.settings;
        let mut assignments: Vec<Assignment> = Vec::with_capacity(games.len());
        for game in games {
            let fixture: Fixture<'_> = Fixture {
                seed: settings.pairing.seed,
                period: settings.period.as_ref(),
                overrides: &settings.modifiers,
                round,
                table: game.table,
                map: self.map_at(game.at_table()),
                a: self.participant(game, Seat::A, &roles, background)?,
                b: self.participant(game, Seat::B, &roles, background)?,
            };
            assignments.push(self.pack.assign(&plan, &fixture).map_err(Refusal::conflict)?);
        }
        Ok(assignments)
    }

    fn participant<'a>(
        &'a self,
        game: &Game,
        seat: Seat,
        roles: &'a HashMap<EntryId, Vec<String>>,
        background: &'a Background,
    ) -> Result<FixturePlayer<'a>> {
        let (player, army) = (self.roster.find(game.player(seat))?, self.fielded(game, seat));
        Ok(FixturePlayer {
            entry: player.number,
            force: FixtureArmy {
                nation: army.and_then(|army| army.nation.as_deref()),
                class: army.and_then(|army| background.classes.get(&army.id?)).map(String::as_str),
                modifier: army.and_then(|army| army.modifier),
            },
            earlier_roles: roles.get(&player.id).map_or(&[], Vec::as_slice),
        })
    }

    /// A game's scenario and roles: as the confirmed sheet has them, or else the set-up.
    pub(super) fn heading(&self, game: &Game, set_ups: &SetUps) -> Option<Report> {
        game.sheet().cloned().or_else(|| Some(set_ups.get(&game.id)?.steps.situation(&self.pack).report()))
    }

    /// Each player's roles so far, oldest first.
    fn roles_before(&self, round: u32, background: &Background) -> HashMap<EntryId, Vec<String>> {
        let mut roles: HashMap<EntryId, Vec<String>> = HashMap::new();
        for game in self.published().iter().filter(|earlier| earlier.number < round).flat_map(Round::games) {
            let Some(heading) = self.heading(game, &background.set_ups) else { continue };
            for seat in Seat::BOTH {
                roles.entry(game.player(seat)).or_default().extend(heading.seat(seat).role.clone());
            }
        }
        roles
    }
}

/// What a report comes to, or why it cannot be true. `names` are those of seats A and B.
pub fn judge(pack: &Pack, scorer: Scorer<'_>, report: &Report, names: [&str; 2]) -> Result<Claim> {
    if !report.is_itemised() {
        return Ok(judge_given(scorer, &report.given(), names)?.into());
    }
    let scored = pack.score(report).map_err(|SheetError { seat, key, reason, .. }| {
        let Some(seat) = seat else { return Refusal::invalid(reason) };
        let error = Refusal::invalid(format!("{}: {reason}", seat.pick(names[0], names[1])));
        Refusal { field: key.map(|key| format!("{}.sheet.{key}", seat.pick("a", "b"))), ..error }
    })?;
    let outcome: Outcome = judge_given(scorer, &scored.given(report), names)?;
    // A concession can set other scores than the sheet's.
    let stands: bool = Seat::BOTH.iter().all(|seat| outcome.score(*seat).vp == scored.total(*seat));
    Ok(Claim { outcome, sheet: stands.then_some(scored.report) })
}

/// The same for bare scores, which need no pack.
pub fn judge_given(scorer: Scorer<'_>, given: &Given, names: [&str; 2]) -> Result<Outcome> {
    scorer.judge(given).map_err(|fault| {
        let field: String = match &fault.figure {
            Some((seat, id)) if [VP, SECONDARY].contains(&id.as_str()) => {
                format!("{}.{id}", seat.pick("a", "b"))
            }
            Some((seat, id)) => format!("{}.counters.{id}", seat.pick("a", "b")),
            None => "winner".to_owned(),
        };
        Refusal::invalid(fault.naming(names)).at(&field)
    })
}

impl From<SetUpError> for Refusal {
    fn from(cause: SetUpError) -> Self {
        Self::new(if cause == SetUpError::Stale { Kind::Stale } else { Kind::Invalid }, cause)
    }
}
