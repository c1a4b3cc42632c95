//! Tables and notes to print.

use serde::{Deserialize, Serialize};

use super::scenario::bears_on;
use super::{Assignment, Pack, Scenario};
use crate::words::each_once;

/// Some text under a short label.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fact {
    pub name: String,
    pub text: String,
}

impl Fact {
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// A heading over a table, some paragraphs, or both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Section {
    pub name: String,
    /// The table's headings. Empty if there is no table.
    #[serde(default)]
    pub columns: Vec<String>,
    /// Each is as long as `columns`, and its first cell is its label.
    #[serde(default)]
    pub rows: Vec<Vec<String>>,
    /// Paragraphs, to go under the table.
    #[serde(default)]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing)]
    pub(super) on_card: bool,
    #[serde(default, skip_serializing)]
    pub(super) scenarios: Vec<String>,
}

/// Conditions that a round or a table is played under, such as a planet's gravity.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Environment {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub(super) facts: Vec<Fact>,
}

impl Section {
    fn of_notes(name: &str, notes: Vec<String>) -> Self {
        let name = name.to_owned();
        Self { name, columns: Vec::new(), rows: Vec::new(), notes, on_card: false, scenarios: Vec::new() }
    }

    /// A column for each subject, and a row for each fact that any of them has.
    pub(super) fn comparing(name: &str, subjects: &[(String, Vec<Fact>)]) -> Option<Self> {
        let labels = each_once(subjects.iter().flat_map(|(_, facts)| facts).map(|fact| &fact.name));
        let row = |label: &String| {
            let cells = subjects.iter().map(|(_, facts)| {
                facts.iter().find(|fact| fact.name == *label).map_or("–", |fact| &fact.text).to_owned()
            });
            std::iter::once(label.clone()).chain(cells).collect()
        };
        let columns = std::iter::once(String::new()).chain(subjects.iter().map(|(name, _)| name.clone()));
        (!labels.is_empty()).then(|| Self {
            columns: columns.collect(),
            rows: labels.into_iter().map(row).collect(),
            ..Self::of_notes(name, Vec::new())
        })
    }

    /// The same table with rows for columns.
    pub(super) fn turned(self) -> Self {
        let lines: Vec<&Vec<String>> = std::iter::once(&self.columns).chain(&self.rows).collect();
        let mut turned = (0..self.columns.len())
            .map(|index| lines.iter().filter_map(|line| line.get(index).cloned()).collect::<Vec<_>>());
        let columns = turned.next().unwrap_or_default();
        let rows = turned.collect();
        Self { columns, rows, ..self }
    }
}

impl Pack {
    pub fn environments(&self) -> &[Environment] {
        &self.data.environments
    }

    pub fn environment(&self, id: &str) -> Option<&Environment> {
        self.environments().iter().find(|environment| environment.id == id)
    }

    /// The one that a game is played in, if the organiser has chosen any.
    pub fn environment_of(&self, assignment: &Assignment) -> Option<&Environment> {
        self.environment(assignment.environment.as_deref()?)
    }

    /// The game's reference sheet: its scenarios, environments and tables. Empty if it has none.
    pub fn reference(&self) -> Vec<Section> {
        let scenarios: Vec<_> = self.scenarios().iter().collect();
        let briefed = scenarios.iter().filter(|scenario| !scenario.briefing.is_empty());
        let briefings: Vec<_> = briefed.map(|scenario| scenario.named_briefing()).collect();
        let briefings = (!briefings.is_empty()).then(|| Section::of_notes("Scenarios", briefings));
        let made = [briefings, self.roles_table(&scenarios), self.environments_table(&[])];
        made.into_iter().flatten().chain(self.data.reference.iter().cloned()).collect()
    }

    /// The environments with these ids, or all of them if there are no ids.
    pub(super) fn environments_table(&self, ids: &[&String]) -> Option<Section> {
        let shown = self.environments().iter().filter(|each| ids.is_empty() || ids.contains(&&each.id));
        let subjects: Vec<_> = shown.map(|each| (each.name.clone(), each.facts.clone())).collect();
        Section::comparing(if subjects.len() == 1 { "Environment" } else { "Environments" }, &subjects)
    }

    pub(super) fn card_sections(&self, possible: &[&Scenario]) -> impl Iterator<Item = Section> {
        self.data.reference.iter().filter(|each| each.on_card && bears_on(&each.scenarios, possible)).cloned()
    }
}
