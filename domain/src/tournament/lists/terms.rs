//! What an event asks of its lists.

use std::collections::BTreeSet;

use chrono::Utc;
use serde::{Deserialize, Serialize};

use crate::lists::{MOST_LISTS_EACH, Overrides, Policy, Rules};
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::entry::Army;

/// What the organiser chooses. Stored, and shown by the API, in this shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Asks players for lists even though there is no deadline.
    pub required: bool,
    /// How many lists each player hands in. Without it, as is usual for the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub each: Option<u32>,
    pub approve_clean_lists: bool,
    pub revealed: bool,
    pub overrides: Overrides,
}

/// The settings, with all else in the event that bears on a list.
#[derive(Clone, Debug)]
pub struct Terms {
    pub policy: Policy,
    pub rules: Rules,
}

impl Settings {
    /// These settings for another event, whose lists start secret.
    #[must_use]
    pub fn copied(&self) -> Self {
        Self { revealed: false, ..self.clone() }
    }

    pub fn rules(&self, tournament: &Tournament) -> Result<Rules> {
        let rules = Rules::new(&tournament.pack, tournament.event.settings.period.as_ref(), &self.overrides)?;
        let lists_each: u32 = self.each.unwrap_or(tournament.pack.lists_each());
        text::check_range("each", lists_each, 1..=MOST_LISTS_EACH)?;
        let rules: Rules = Rules { army_size: tournament.event.settings.list_size(), lists_each, ..rules };
        Ok(rules.with_environments(environments(tournament))?)
    }
}

impl Terms {
    pub fn new(tournament: &Tournament, settings: &Settings) -> Result<Self> {
        let event = &tournament.event.settings;
        let deadline = event.lists_due_at.and_then(|due| due.instant(event.time_zone));
        let policy = Policy {
            deadline: deadline.map(|deadline| deadline.with_timezone(&Utc)),
            approve_clean_lists: settings.approve_clean_lists,
            revealed: settings.revealed,
        };
        let rules = settings.rules(tournament).map_err(|error| {
            Refusal::conflict(format!(
                "The organiser must fix the list settings, which do not suit the game. {error}"
            ))
        })?;
        Ok(Self { policy, rules })
    }

    #[must_use]
    pub fn for_army(&self, army: &Army) -> Self {
        Self { policy: self.policy.clone(), rules: self.rules.for_nation(army.nation.as_deref()) }
    }
}

/// The environments that the event's rounds will use.
fn environments(tournament: &Tournament) -> BTreeSet<&String> {
    let plans = tournament.plans.values().map(|plan| &plan.scenario);
    plans.flat_map(|plan| plan.environment.iter().chain(plan.table_environments.values())).collect()
}
