//! The steps that any pack may have. Without a generator, they are the whole set-up.

use super::{Ask, Procedure, Prompt, State};
use crate::rulesets::card::Decision;
use crate::scoring::Seat;
use crate::words::series;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SharedStep {
    Scenario,
    Roles,
    Reinforcements,
}

impl SharedStep {
    const IN_ORDER: [Self; 3] = [Self::Scenario, Self::Roles, Self::Reinforcements];

    fn with_id(id: &str) -> Option<Self> {
        Self::IN_ORDER.into_iter().find(|step| step.id() == id)
    }

    /// These are stored: never change one.
    pub(crate) const fn id(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::Roles => "roles",
            Self::Reinforcements => "reinforcements",
        }
    }

    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Scenario => "Scenario",
            Self::Roles => "Roles",
            Self::Reinforcements => "Reinforcements",
        }
    }
}

impl State<'_> {
    /// Whether a step is still to come, given all that is known so far.
    pub(crate) fn needs(&self, step: SharedStep) -> bool {
        if !self.may_need(step.id()) {
            return false;
        }
        match step {
            SharedStep::Scenario => self.is_any_scenario_possible(),
            SharedStep::Roles => {
                self.first_role.is_none() && self.scenario().is_some_and(|own| !own.roles.is_empty())
            }
            SharedStep::Reinforcements => !self.yet_to_choose().is_empty(),
        }
    }

    pub(crate) fn ask(&self, step: SharedStep) -> Ask {
        match step {
            SharedStep::Scenario => {
                Ask::choice(None, self.possible.iter().map(|scenario| (&scenario.id, &scenario.name)))
            }
            SharedStep::Roles => {
                Ask::choice(None, Seat::BOTH.map(|seat| (seat.pick("a", "b"), self.name(seat))))
            }
            SharedStep::Reinforcements => Ask::Seal {
                waiting: self.yet_to_choose().into_iter().map(|seat| (seat, self.options(seat))).collect(),
            },
        }
    }

    pub(crate) fn instruction(&self, step: SharedStep) -> String {
        match step {
            SharedStep::Scenario => "Roll for a scenario, or agree on one.".into(),
            SharedStep::Roles => {
                let first = self.scenario().and_then(|scenario| scenario.roles.first());
                format!("Who is the {}?", first.map(|role| role.name.to_lowercase()).unwrap_or_default())
            }
            SharedStep::Reinforcements => self.sealing_instruction(None),
        }
    }

    /// `section` is where the game's book gives the rule.
    pub(crate) fn sealing_instruction(&self, section: Option<&str>) -> String {
        format!(
            "{} must choose one reinforcement or none, in secret{}. It is shown when the result is reported.",
            series(self.yet_to_choose().into_iter().map(|seat| self.name(seat)), "and"),
            section.map(|section| format!(" ({section})")).unwrap_or_default(),
        )
    }
}

impl<'a> Procedure<'a> for State<'a> {
    fn state(&self) -> &Self {
        self
    }

    fn state_mut(&mut self) -> &mut Self {
        self
    }

    fn prompt(&self) -> Option<Prompt> {
        let step: SharedStep = SharedStep::IN_ORDER.into_iter().find(|step| self.needs(*step))?;
        Some(Prompt {
            step: step.id(),
            title: step.title(),
            text: self.instruction(step),
            ask: self.ask(step),
        })
    }

    fn title(&self, step: &str) -> Option<&'static str> {
        SharedStep::with_id(step).map(SharedStep::title)
    }

    fn is_open(&self, decision: Decision) -> bool {
        match decision {
            Decision::Scenario => self.needs(SharedStep::Scenario),
            Decision::Roles => {
                self.first_role.is_none() && self.possible.iter().any(|each| !each.roles.is_empty())
            }
            Decision::Terrain | Decision::Season | Decision::Attack | Decision::EdgePicker => false,
        }
    }

    fn chose(&mut self, step: &str, id: &str) -> String {
        match SharedStep::with_id(step) {
            Some(SharedStep::Scenario) => {
                self.narrow(&[id]);
                format!("The scenario is {}.", self.scenario().map_or(id, |scenario| &scenario.name))
            }
            Some(SharedStep::Roles) => {
                self.first_role = Some(if id == "a" { Seat::A } else { Seat::B });
                self.roles_in_words().unwrap_or_default()
            }
            Some(SharedStep::Reinforcements) | None => String::new(),
        }
    }
}
