//! A calculation whose questions are all answered.

use serde::Serialize;

use super::{Chance, Dice, Outcome, Throw, Trial};
use crate::rulesets::Fact;

pub struct Case {
    /// The numbers needed, and how they were found.
    pub needed: Vec<Fact>,
    /// Only those that this case rests on.
    pub assumptions: Vec<Assumption>,
    trial: Box<dyn Trial>,
}

/// Something that a result rests on, and that the game's rules do not clearly say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Assumption {
    pub basis: Basis,
    pub text: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    /// Our reading of text that is unclear or damaged.
    Inference,
    /// Our choice where the rules are silent.
    Ruling,
}

pub struct Roll {
    pub throws: Vec<Throw>,
    pub outcome: Outcome,
}

/// What a calculation writes down as it works.
#[derive(Default)]
pub(crate) struct Notes {
    needed: Vec<Fact>,
    assumptions: Vec<Assumption>,
}

impl Case {
    pub(super) fn new(Notes { needed, assumptions }: Notes, trial: Box<dyn Trial>) -> Self {
        Self { needed, assumptions, trial }
    }

    /// They add up to 1.
    pub fn chances(&self) -> Vec<(Outcome, Chance)> {
        self.trial.outcomes().into_iter().zip(self.trial.chances()).collect()
    }

    pub fn roll(&self, mut dice: Dice) -> Roll {
        let outcome: Outcome = self.trial.roll(&mut dice);
        Roll { throws: dice.into_throws(), outcome }
    }
}

impl Assumption {
    pub(crate) const fn inference(text: &'static str) -> Self {
        Self { basis: Basis::Inference, text }
    }

    pub(crate) const fn ruling(text: &'static str) -> Self {
        Self { basis: Basis::Ruling, text }
    }
}

impl Notes {
    pub(crate) fn need(&mut self, name: impl Into<String>, text: impl ToString) {
        self.needed.push(Fact::new(name, text.to_string()));
    }

    pub(crate) fn assume(&mut self, assumption: Assumption) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    pub(crate) fn assume_if(&mut self, matters: bool, assumption: Assumption) {
        if matters {
            self.assume(assumption);
        }
    }
}
