//! What the organiser settles for a round.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Pack;
use crate::refusal::Refusal;
use crate::terrain::Ground;
use crate::text;
use crate::words::{quoted, series};

const LONGEST_TITLE: usize = 100;
const LONGEST_TEXT: usize = 5000;
/// For terrain that does not say. Stored plans and the API rely on it.
const USUAL_OBJECTIVES: u32 = 5;

/// The default leaves everything to the players.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RoundPlan {
    pub scenario: ScenarioPlan,
    /// The organiser's own heading for the round's cards. Goes with any `scenario`.
    pub title: String,
    /// The organiser's own briefing, in Markdown. Each line is a paragraph.
    pub text: String,
    /// Set if the tables are laid already. Only for a pack with a generator.
    pub terrain: Option<Terrain>,
    /// How many objectives each table has, where no `terrain` says so. If unset, the set-up decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objectives: Option<u32>,
    pub environment: Option<String>,
    /// By table number, for tables that differ from `environment`.
    pub table_environments: BTreeMap<u32, String>,
}

impl RoundPlan {
    /// With its title and briefing cleaned.
    pub(crate) fn checked(mut self, pack: &Pack) -> Result<Self, Refusal> {
        self.title = text::line("title", Some(&self.title), usize::MAX)?.unwrap_or_default();
        self.text = text::paragraphs("text", Some(&self.text), usize::MAX)?.unwrap_or_default();
        pack.check_plan(&self).map_err(Refusal::invalid)?;
        Ok(self)
    }

    /// Whether the game at `table` is the same under both plans, however they are worded.
    pub fn plays_as(&self, other: &Self, table: u32) -> bool {
        (&self.scenario, self.terrain, self.objectives) == (&other.scenario, other.terrain, other.objectives)
            && self.environment_at(table) == other.environment_at(table)
    }

    pub(super) fn environment_at(&self, table: u32) -> Option<&String> {
        self.table_environments.get(&table).or(self.environment.as_ref())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ScenarioPlan {
    /// The players roll for a scenario, or agree on one.
    #[default]
    AtTable,
    /// Every die before the players' first choice is rolled from the event's seed. The terrain is
    /// taken to be laid already.
    PreRolled,
    /// Everyone plays this scenario, with its roles shared out.
    Fixed(String),
    /// None of the pack's scenarios: only the title and text, scored directly.
    Own,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Terrain {
    pub ground: Ground,
    pub objectives: u32,
}

impl Default for Terrain {
    fn default() -> Self {
        Self { ground: Ground::Temperate, objectives: USUAL_OBJECTIVES }
    }
}

/// Why a round's plan does not suit a pack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    #[error("{game} has no {what}. Leave that out of the round’s plan.")]
    NotUsed { game: String, what: &'static str },
    #[error("{game} has no {what} {}. Choose {}.", quoted(.id), series(.known, "or"))]
    Unknown { game: String, what: &'static str, id: String, known: Vec<String> },
    #[error("The round’s {what} is longer than {most} characters, and would not fit its card. Shorten it.")]
    TooLong { what: &'static str, most: usize },
    #[error("A scenario of your own needs a title. Type one.")]
    Untitled,
    /// In the game's own words.
    #[error("{0}")]
    Terrain(String),
    #[error("The table cannot have {count} objectives. Give it {}.", series(.allowed, "or"))]
    ObjectiveCount { count: u32, allowed: Vec<u32> },
    #[error(
        "The round has {round} objectives, but its preset terrain has {terrain}. Give only one of the numbers."
    )]
    ObjectivesDiffer { round: u32, terrain: u32 },
    #[error("Tables are numbered from 1 to 9999, so there is no table {0}. Correct the number.")]
    Table(u32),
}

impl Pack {
    pub(super) fn check_plan(&self, plan: &RoundPlan) -> Result<(), PlanError> {
        for (what, text, most) in [("title", &plan.title, LONGEST_TITLE), ("text", &plan.text, LONGEST_TEXT)]
        {
            if text.chars().count() > most {
                return Err(PlanError::TooLong { what, most });
            }
        }
        match &plan.scenario {
            ScenarioPlan::PreRolled if !self.has_generator() => return Err(self.unused("dice to pre-roll")),
            ScenarioPlan::Own if plan.title.trim().is_empty() => return Err(PlanError::Untitled),
            ScenarioPlan::Fixed(id) => {
                self.knows("scenario", id, self.scenarios().iter().map(|each| &each.id))?
            }
            _ => {}
        }
        plan.terrain.map_or(Ok(()), |terrain| self.check_terrain(terrain))?;
        if let Some(count) = plan.objectives {
            self.check_objectives(count, plan.terrain)?;
        }
        if let Some(table) = plan.table_environments.keys().find(|table| !(1..=9999).contains(*table)) {
            return Err(PlanError::Table(*table));
        }
        let mut environments = plan.environment.iter().chain(plan.table_environments.values());
        environments
            .try_for_each(|id| self.knows("environment", id, self.environments().iter().map(|each| &each.id)))
    }

    fn check_terrain(&self, terrain: Terrain) -> Result<(), PlanError> {
        let Some(generator) = self.generator() else { return Err(self.unused("preset terrain")) };
        match generator.objection_to(terrain) {
            Some(objection) => Err(PlanError::Terrain(objection)),
            None => Ok(()),
        }
    }

    fn check_objectives(&self, count: u32, terrain: Option<Terrain>) -> Result<(), PlanError> {
        let allowed = self.objective_counts();
        if allowed.is_empty() {
            return Err(self.unused("objectives"));
        }
        if !allowed.contains(&count) {
            return Err(PlanError::ObjectiveCount { count, allowed: allowed.to_vec() });
        }
        match terrain {
            Some(terrain) if terrain.objectives != count => {
                Err(PlanError::ObjectivesDiffer { round: count, terrain: terrain.objectives })
            }
            _ => Ok(()),
        }
    }

    fn knows<'a>(
        &self,
        what: &'static str,
        id: &str,
        ids: impl Iterator<Item = &'a String>,
    ) -> Result<(), PlanError> {
        let known: Vec<&String> = ids.collect();
        if known.iter().any(|each| *each == id) {
            return Ok(());
        }
        if known.is_empty() {
            return Err(self.unused(what));
        }
        let known = known.into_iter().cloned().collect();
        Err(PlanError::Unknown { game: self.name().to_owned(), what, id: id.to_owned(), known })
    }

    fn unused(&self, what: &'static str) -> PlanError {
        PlanError::NotUsed { game: self.name().to_owned(), what }
    }
}
