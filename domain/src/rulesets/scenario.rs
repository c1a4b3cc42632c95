//! Scenarios, their roles, and what each role may bring.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Fact, Pack, Section};
use crate::words::signed;

/// The option that every player may take, for nothing.
pub(super) const NO_OPTION: &str = "none";

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub briefing: String,
    /// Two, or none if the players are alike.
    #[serde(default)]
    pub roles: Vec<Role>,
    /// For both players.
    #[serde(default)]
    pub(super) facts: Vec<Fact>,
    #[serde(default)]
    pub(super) options: BTreeMap<String, i32>,
    #[serde(default)]
    pub(super) all_objectives_held: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Role {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub(super) facts: Vec<Fact>,
    #[serde(default)]
    pub(super) options: BTreeMap<String, i32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OptionName {
    pub id: String,
    pub name: String,
}

/// An option that a player may take in secret, and what it does to their score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reinforcement {
    pub id: String,
    pub name: String,
    pub(super) points: i32,
}

impl Reinforcement {
    /// The name with its cost, such as "Option A (−1)".
    pub fn label(&self) -> String {
        match self.points {
            0 if self.id == NO_OPTION => self.name.clone(),
            0 => format!("{} (free)", self.name),
            points => format!("{} ({})", self.name, signed(points)),
        }
    }
}

/// What one player plays: a scenario, and a role in it if it has roles.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub scenario: &'a Scenario,
    pub role: Option<&'a Role>,
}

impl<'a> Part<'a> {
    /// Whether `target`, which is `scenario` or `scenario.role`, takes in this part.
    pub(super) fn is(self, target: &str) -> bool {
        match target.split_once('.') {
            Some((scenario, role)) => {
                scenario == self.scenario.id && self.role.is_some_and(|own| own.id == role)
            }
            None => target == self.scenario.id,
        }
    }

    pub(super) fn short_name(self) -> &'a str {
        self.role.map_or(&self.scenario.name, |role| &role.name)
    }

    pub(super) fn full_name(self) -> String {
        match self.role {
            Some(role) => format!("{}: {}", self.scenario.name, role.name),
            None => self.scenario.name.clone(),
        }
    }
}

impl Scenario {
    pub fn role(&self, id: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.id == id)
    }

    /// Its briefing, for a place where nothing else says which scenario that is of.
    pub(super) fn named_briefing(&self) -> String {
        format!("{}. {}", self.name, self.briefing)
    }

    pub(super) fn parts(&self) -> Vec<Part<'_>> {
        if self.roles.is_empty() {
            return vec![Part { scenario: self, role: None }];
        }
        self.roles.iter().map(|role| Part { scenario: self, role: Some(role) }).collect()
    }
}

/// Whether something that a pack keeps to the scenarios `only` (all, if empty) bears on `possible`.
pub(super) fn bears_on(only: &[String], possible: &[&Scenario]) -> bool {
    only.is_empty() || possible.iter().any(|scenario| only.contains(&scenario.id))
}

impl Pack {
    pub fn scenarios(&self) -> &[Scenario] {
        &self.data.scenarios
    }

    pub fn scenario(&self, id: &str) -> Option<&Scenario> {
        self.scenarios().iter().find(|scenario| scenario.id == id)
    }

    /// What a part may choose from, with "none" first; or nothing, if it has no choice.
    pub(super) fn reinforcements(&self, part: Part) -> Vec<Reinforcement> {
        let offered = self.data.options.iter().filter_map(|option| {
            let own = part.role.and_then(|role| role.options.get(&option.id));
            let points = *own.or_else(|| part.scenario.options.get(&option.id))?;
            Some(Reinforcement { id: option.id.clone(), name: option.name.clone(), points })
        });
        let none = Reinforcement { id: NO_OPTION.to_owned(), name: "None".to_owned(), points: 0 };
        let all: Vec<_> = std::iter::once(none).chain(offered).collect();
        if all.len() > 1 { all } else { Vec::new() }
    }

    /// Each role's options and facts side by side, if there are any.
    pub(super) fn roles_table(&self, scenarios: &[&Scenario]) -> Option<Section> {
        let alone = scenarios.len() == 1;
        let subjects = scenarios.iter().flat_map(|scenario| scenario.parts()).map(|part| {
            let name = match (alone, part.role) {
                (true, Some(role)) => role.name.clone(),
                (true, None) => "Both players".to_owned(),
                (false, _) => part.full_name(),
            };
            (name, self.facts_of(part))
        });
        let table = Section::comparing("Forces", &subjects.collect::<Vec<_>>())?;
        Some(if alone { table } else { table.turned() })
    }

    fn facts_of(&self, part: Part) -> Vec<Fact> {
        let own = part.role.iter().flat_map(|role| &role.facts);
        let mut facts: Vec<Fact> = own.chain(&part.scenario.facts).cloned().collect();
        let options: Vec<_> = self.reinforcements(part).iter().skip(1).map(Reinforcement::label).collect();
        if !options.is_empty() {
            facts.insert(0, Fact::new("Reinforcements", options.join(", ")));
        }
        facts
    }
}
