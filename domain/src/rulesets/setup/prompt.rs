//! What a step asks of the players.

use serde::Serialize;

use crate::rulesets::Reinforcement;
use crate::scoring::Seat;

/// The step that is due.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prompt {
    /// To send back with the answer.
    pub step: &'static str,
    pub title: &'static str,
    /// Who must do what.
    pub text: String,
    pub ask: Ask,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Ask {
    /// One D6 for each label.
    Dice { labels: Vec<String> },
    /// `seat` is whose choice it is, or `None` if they agree on it. Either phone may send it.
    Choice { seat: Option<Seat>, choices: Vec<Choice> },
    /// Those still to choose in secret, each with their options. Only a seat's own phone may
    /// [seal](super::SetUp::seal) for it.
    Seal { waiting: Vec<(Seat, Vec<Reinforcement>)> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Choice {
    pub id: String,
    pub label: String,
}

impl Ask {
    /// Each choice is an id and a label.
    pub(crate) fn choice<I: ToString, L: ToString>(
        seat: Option<Seat>,
        choices: impl IntoIterator<Item = (I, L)>,
    ) -> Self {
        let choices =
            choices.into_iter().map(|(id, label)| Choice { id: id.to_string(), label: label.to_string() });
        Self::Choice { seat, choices: choices.collect() }
    }
}
