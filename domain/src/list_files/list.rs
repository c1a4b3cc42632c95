//! What is kept of a list. It is stored as JSON, so its fields keep their names.

use serde::{Deserialize, Serialize};

use super::{Cost, ReadError, bounds, names};

/// The shape that a list came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ListSource"))]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// XML, or the same tree in JSON.
    RosterFile,
    GamesWorkshopApp,
    /// Text that begins with a block between rows of `+`.
    PlusBlock,
    NewRecruitText,
    OldWorldBuilder,
    NinthAge,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::RosterFile => "BattleScribe or New Recruit file",
            Self::GamesWorkshopApp => "Games Workshop app text",
            Self::PlusBlock => "Tournament format text",
            Self::NewRecruitText => "New Recruit text",
            Self::OldWorldBuilder => "Old World Builder text",
            Self::NinthAge => "The 9th Age text",
        }
    }
}

/// The names, numbers and costs in a list that a list builder made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReadList {
    pub source: Source,
    /// As the builder writes it. It may have several parts, joined by " - ".
    pub faction: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detachment: Option<String>,
    /// The builder's data that the list was made with, such as "Name, revision 5".
    pub catalogues: Vec<String>,
    /// What the list says that it costs.
    pub stated_total: Option<Cost>,
    /// The sum of the units' costs. There is none if no kind of cost in the file is points.
    pub total: Option<Cost>,
    pub units: Vec<Unit>,
}

/// One line of a list: a unit, or something else that has a cost of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ListUnit"))]
pub struct Unit {
    pub name: String,
    /// The number that the builder writes with the name, or 1.
    pub count: u32,
    /// For the whole line, with all its models and gear.
    pub cost: Option<Cost>,
    /// Its heading, category or force.
    pub group: Option<String>,
    /// Short names of its models and gear. If there are too many to keep, the last is "…".
    pub details: Vec<String>,
}

impl ReadList {
    pub(super) fn with_detachment(self, name: Option<&str>) -> Self {
        Self { detachment: name.and_then(|name| names::filled(name, bounds::TITLE)), ..self }
    }

    /// Holds a list from elsewhere, such as an archive, to the limits that [`read`](super::read) keeps.
    pub fn check(&self) -> Result<(), ReadError> {
        bounds::at_most("units", self.units.len(), bounds::UNITS)?;
        bounds::at_most("catalogues", self.catalogues.len(), bounds::CATALOGUES)?;
        for title in self.faction.iter().chain(&self.detachment).chain(&self.catalogues) {
            check_name(title, bounds::TITLE)?;
        }
        for unit in &self.units {
            unit.check()?;
        }
        for total in self.stated_total.iter().chain(&self.total) {
            total.check()?;
        }
        let adds_up: bool = match self.total {
            Some(total) => total == sum(&self.units),
            None => self.units.iter().all(|unit| unit.cost.is_none()),
        };
        if adds_up { Ok(()) } else { Err(ReadError::WrongTotal) }
    }
}

impl Unit {
    pub(super) fn add_detail(&mut self, text: &str) {
        let Some(detail) = names::filled(text, bounds::DETAIL) else { return };
        if self.details.len() < bounds::DETAILS {
            self.details.push(detail);
        } else {
            self.details[bounds::DETAILS - 1] = "…".to_owned();
        }
    }

    fn check(&self) -> Result<(), ReadError> {
        check_name(&self.name, bounds::NAME)?;
        if let Some(group) = &self.group {
            check_name(group, bounds::NAME)?;
        }
        if self.count > bounds::COUNT {
            return Err(ReadError::Count(self.count.to_string()));
        }
        bounds::at_most("details for one unit", self.details.len(), bounds::DETAILS)?;
        for detail in &self.details {
            check_name(detail, bounds::DETAIL)?;
        }
        self.cost.map_or(Ok(()), Cost::check)
    }
}

pub(super) fn sum(units: &[Unit]) -> Cost {
    units.iter().filter_map(|unit| unit.cost).sum()
}

fn check_name(name: &str, limit: usize) -> Result<(), ReadError> {
    let tidied: String = names::tidy(name, limit);
    if name.is_empty() || name != tidied { Err(ReadError::Name(tidied)) } else { Ok(()) }
}
