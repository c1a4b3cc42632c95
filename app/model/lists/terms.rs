//! What an event asks of its lists.

use std::collections::BTreeSet;

use adjutant_domain::lists::{Overrides, Policy, Rules};
use chrono::Utc;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::model::snapshot::Snapshot;

/// What the organiser chooses. Stored, and shown by the API, in this shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Asks players for lists even though there is no deadline.
    pub required: bool,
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
    pub fn rules(&self, snapshot: &Snapshot) -> Result<Rules> {
        let rules = Rules::new(&snapshot.pack, snapshot.event.settings.period.as_ref(), &self.overrides)?;
        Ok(rules.with_environments(environments(snapshot))?)
    }
}

impl Terms {
    pub fn new(snapshot: &Snapshot, settings: &Settings) -> Result<Self> {
        let event = &snapshot.event.settings;
        let deadline = event.lists_due_at.and_then(|due| due.instant(event.time_zone));
        let mut policy = Policy::default();
        policy.deadline = deadline.map(|deadline| deadline.with_timezone(&Utc));
        policy.approve_clean_lists = settings.approve_clean_lists;
        policy.revealed = settings.revealed;
        let rules = settings.rules(snapshot).map_err(|error| {
            Error::conflict(format!(
                "The organiser must mend the list settings, which do not suit the game. {error}"
            ))
        })?;
        Ok(Self { policy, rules })
    }
}

/// The environments that the event's rounds will use.
fn environments(snapshot: &Snapshot) -> BTreeSet<&String> {
    let plans = snapshot.plans.values().map(|plan| &plan.scenario);
    plans.flat_map(|plan| plan.environment.iter().chain(plan.table_environments.values())).collect()
}
