//! The steps, their order, and when each is needed.

use super::State;
use crate::rulesets::Ground;
use crate::rulesets::spearhead::{ADVANCE, DELIBERATE, POSITIONAL, SPOILING};
use crate::scoring::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rulesets) enum Step {
    Ground,
    Laying,
    FirstTerrain,
    Candidates,
    Shift,
    FirstObjective,
    Modifier(Seat),
    Situation,
    Scenario,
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
const STEPS: [(Step, &str, &str); 27] = [
    (Step::Ground, "ground", "Ground"),
    (Step::Laying, "laying", "Terrain"),
    (Step::FirstTerrain, "first-terrain", "Who places terrain first"),
    (Step::Candidates, "candidates", "Desert objectives"),
    (Step::Shift, "shift", "Shifting terrain"),
    (Step::FirstObjective, "first-objective", "Who names an objective first"),
    (Step::Modifier(Seat::A), "modifier-a", "Situation modifier"),
    (Step::Modifier(Seat::B), "modifier-b", "Situation modifier"),
    (Step::Situation, "situation", "Situation"),
    (Step::Scenario, "scenario", "Scenario"),
    (Step::Roles, "roles", "Roles"),
    (Step::Season, "season", "Season"),
    (Step::Attack, "attack", "Kind of attack"),
    (Step::Spoil, "spoil", "Defend or spoil"),
    (Step::NameEdge, "name-edge", "Defender’s edge"),
    (Step::EdgeDie, "edge-die", "Roll for the edge"),
    (Step::EdgeRollOff, "edge-roll-off", "Who picks an edge"),
    (Step::PickEdge, "pick-edge", "Table edges"),
    (Step::Lists, "lists", "Army lists"),
    (Step::LowScorerHq, "low-scorer-hq", "Low scorer’s HQ"),
    (Step::Reinforcements, "reinforcements", "Reinforcements"),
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

    pub(super) fn title(self) -> &'static str {
        STEPS.iter().find(|(step, ..)| *step == self).map_or("", |(.., title)| title)
    }

    /// The steps just before it that a stored set-up may have no answer for. Nothing depends on theirs.
    pub(super) fn implies(self) -> &'static [Self] {
        match self {
            Self::Reinforcements => &[Self::LowScorerHq],
            Self::Orders => &[Self::LowScorerHq, Self::Minefields, Self::Reconnaissance],
            _ => &[],
        }
    }

    /// Whether the higher of two dice decides it, so that a tie is rolled again.
    pub(super) fn is_roll_off(self) -> bool {
        matches!(self, Self::FirstTerrain | Self::FirstObjective | Self::EdgeRollOff)
    }
}

impl State<'_> {
    pub(super) fn due(&self) -> Option<Step> {
        STEPS.iter().map(|(step, ..)| *step).find(|step| self.needs(*step))
    }

    /// Whether a step is still to come, given all that is known so far.
    pub(in crate::rulesets) fn needs(&self, step: Step) -> bool {
        if self.possible.is_empty() || self.done.contains(&step) {
            return false;
        }
        let unrolled = self.possible.len() == self.pack.scenarios().len() && self.possible.len() > 1;
        let positional = self.possible.iter().any(|scenario| POSITIONAL.contains(&scenario.id.as_str()));
        let fluid = self.possible.iter().any(|scenario| !POSITIONAL.contains(&scenario.id.as_str()));
        match step {
            Step::Scenario => unrolled && !self.pack.has_generator(),
            Step::Roles => {
                self.first_role.is_none() && self.scenario().is_some_and(|own| !own.roles.is_empty())
            }
            Step::Reinforcements => !self.yet_to_choose().is_empty(),
            _ if !self.pack.has_generator() => false,
            Step::Ground | Step::Laying => self.assignment.terrain.is_none(),
            Step::FirstTerrain | Step::Shift | Step::FirstObjective => self.laying,
            Step::Candidates => self.objectives.is_none(),
            Step::Modifier(seat) => unrolled && self.modifier(seat).is_none(),
            Step::Situation => unrolled,
            Step::Season => self.ground.is_none_or(|ground| ground == Ground::Temperate),
            Step::Attack | Step::Spoil => self.possible.len() > 1,
            Step::NameEdge | Step::EdgeDie => positional,
            Step::EdgeRollOff | Step::PickEdge | Step::Lists => fluid,
            Step::LowScorerHq => self.is(ADVANCE),
            Step::Reconnaissance => self.is(DELIBERATE),
            Step::Minefields | Step::Night => self.is(DELIBERATE) || self.is(SPOILING),
            Step::Orders | Step::Weather => true,
            Step::BadWeather => self.bad_weather,
        }
    }
}
