//! The steps, their order, and when each is needed.

use super::scenarios::{ADVANCE, DELIBERATE, POSITIONAL, SPOILING};
use super::{Battle, Layout};
use crate::rulesets::setup::SharedStep;
use crate::scoring::Seat;
use crate::terrain::Ground;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Ground,
    Laying,
    FirstTerrain,
    /// Rolling for a zone, when so many have been rolled for already.
    Zone(usize),
    LastZones,
    Candidates,
    Shift,
    Moves,
    Roads,
    FirstObjective,
    Naming,
    Modifier(Seat),
    Situation,
    Roles,
    Season,
    Attack,
    Spoil,
    NameEdge,
    EdgeDie,
    EdgeRollOff,
    PickEdge,
    Lists,
    LowScorerHq,
    Reinforcements,
    Minefields,
    Reconnaissance,
    Orders,
    Night,
    Weather,
    BadWeather,
}

/// In the book's order, with ids and titles. The ids are stored, and key the dice: never change one.
const STEPS: [(Step, &str, &str); 35] = [
    (Step::Ground, "ground", "Ground"),
    (Step::Laying, "laying", "Terrain"),
    (Step::FirstTerrain, "first-terrain", "Who places terrain first"),
    (Step::Zone(0), "first-zone", "The first zone"),
    (Step::Zone(1), "second-zone", "The second zone"),
    (Step::Zone(2), "third-zone", "The third zone"),
    (Step::Zone(3), "fourth-zone", "The fourth zone"),
    (Step::Zone(4), "fifth-zone", "The fifth zone"),
    (Step::LastZones, "last-zones", "The last two zones"),
    (Step::Candidates, "candidates", "Desert objectives"),
    (Step::Shift, "shift", "Shifting terrain"),
    (Step::Moves, "moves", "Moving pieces"),
    (Step::Roads, "roads", "Roads"),
    (Step::FirstObjective, "first-objective", "Who names an objective first"),
    (Step::Naming, "naming", "Naming the objectives"),
    (Step::Modifier(Seat::A), "modifier-a", "Situation modifier"),
    (Step::Modifier(Seat::B), "modifier-b", "Situation modifier"),
    (Step::Situation, "situation", "Situation"),
    (Step::Roles, SharedStep::Roles.id(), SharedStep::Roles.title()),
    (Step::Season, "season", "Season"),
    (Step::Attack, "attack", "Kind of attack"),
    (Step::Spoil, "spoil", "Defend or spoil"),
    (Step::NameEdge, "name-edge", "Defender’s edge"),
    (Step::EdgeDie, "edge-die", "Roll for the edge"),
    (Step::EdgeRollOff, "edge-roll-off", "Who picks an edge"),
    (Step::PickEdge, "pick-edge", "Table edges"),
    (Step::Lists, "lists", "Army lists"),
    (Step::LowScorerHq, "low-scorer-hq", "Low scorer’s HQ"),
    (Step::Reinforcements, SharedStep::Reinforcements.id(), SharedStep::Reinforcements.title()),
    (Step::Minefields, "minefields", "HQs and minefields"),
    (Step::Reconnaissance, "reconnaissance", "Reconnaissance"),
    (Step::Orders, "orders", "Deployment and orders"),
    (Step::Night, "night", "Night"),
    (Step::Weather, "weather", "Weather"),
    (Step::BadWeather, "bad-weather", "Bad weather"),
];

impl Step {
    pub(super) fn with_id(id: &str) -> Option<Self> {
        STEPS.iter().find(|(_, own, _)| *own == id).map(|(step, ..)| *step)
    }

    pub(super) fn id(self) -> &'static str {
        STEPS.iter().find(|(step, ..)| *step == self).map_or("", |(_, id, _)| id)
    }

    pub(super) fn earlier(self) -> impl Iterator<Item = Self> {
        STEPS.iter().map(|(step, ..)| *step).take_while(move |step| *step != self)
    }

    /// Whether nothing in the game depends on its answer.
    pub(super) fn only_guides(self) -> bool {
        matches!(self, Self::Zone(_) | Self::LastZones | Self::Moves | Self::Roads | Self::Naming)
    }

    pub(super) fn title(self) -> &'static str {
        STEPS.iter().find(|(step, ..)| *step == self).map_or("", |(.., title)| title)
    }
}

impl Battle<'_> {
    pub(super) fn due(&self) -> Option<Step> {
        STEPS.iter().map(|(step, ..)| *step).find(|step| self.needs(*step))
    }

    /// Whether a step is still to come, given all that is known so far.
    pub(super) fn needs(&self, step: Step) -> bool {
        if !self.state.may_need(step.id()) {
            return false;
        }
        let unrolled = self.state.is_any_scenario_possible();
        let positional =
            self.state.possible.iter().any(|scenario| POSITIONAL.contains(&scenario.id.as_str()));
        let fluid = self.state.possible.iter().any(|scenario| !POSITIONAL.contains(&scenario.id.as_str()));
        match step {
            Step::Roles => self.state.needs(SharedStep::Roles),
            Step::Reinforcements => self.state.needs(SharedStep::Reinforcements),
            Step::Ground | Step::Laying => self.state.assignment.terrain.is_none(),
            Step::FirstTerrain
            | Step::Zone(_)
            | Step::LastZones
            | Step::Shift
            | Step::Roads
            | Step::FirstObjective
            | Step::Naming => self.layout == Layout::ByPlayers,
            Step::Moves => self.laying.moves[0] != self.laying.moves[1],
            Step::Candidates => self.state.objectives.is_none(),
            Step::Modifier(seat) => unrolled && self.state.modifier(seat).is_none(),
            Step::Situation => unrolled,
            Step::Season => self.ground.is_none_or(|ground| ground == Ground::Temperate),
            Step::Attack | Step::Spoil => self.state.possible.len() > 1,
            Step::NameEdge | Step::EdgeDie => positional,
            Step::EdgeRollOff | Step::PickEdge | Step::Lists => fluid,
            Step::LowScorerHq => self.state.is(ADVANCE),
            Step::Reconnaissance => self.state.is(DELIBERATE),
            Step::Minefields | Step::Night => self.state.is(DELIBERATE) || self.state.is(SPOILING),
            Step::Orders | Step::Weather => true,
            Step::BadWeather => self.bad_weather,
        }
    }
}
