//! Score sheets: what may be claimed, and what it comes to.

mod error;
mod form;
mod judge;
mod report;
mod tally;

pub use error::SheetError;
pub use form::{Field, FieldKind};
pub use report::{LineValue, Report, SeatReport, Sheet};
use serde::Deserialize;
pub use tally::{Scored, TallyLine};

use super::Pack;
use super::scenario::Part;

/// The sheet's key for the reinforcement that a player took.
pub(super) const OPTION_KEY: &str = "option";
pub(super) const OPTION_LABEL: &str = "Reinforcement taken";
/// For a line that states no maximum. It only catches slips of the finger.
const DEFAULT_MAX: u32 = 99;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SheetRules {
    /// How many objectives a table may have, the usual number first.
    pub objectives: Vec<u32>,
    pub lines: Vec<Line>,
    pub notes: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub help: String,
    pub points: i32,
    pub max: Option<u32>,
    /// Each is `scenario` or `scenario.role`. Empty means everyone.
    #[serde(default)]
    pub claimed_by: Vec<String>,
    /// A line whose count this one may not pass.
    pub at_most: Option<String>,
    pub not_with: Option<String>,
    /// The two players share the table's objectives on this line.
    #[serde(default)]
    pub counts_objectives: bool,
    /// Scores only for a player who is ahead without such lines.
    #[serde(default)]
    pub leader_only: bool,
}

impl Line {
    pub(super) fn is_tick(&self) -> bool {
        self.max == Some(1)
    }

    /// `part` is `None` in a pack with no scenarios, or before one is chosen.
    pub(super) fn is_open_to(&self, part: Option<Part>) -> bool {
        self.claimed_by.is_empty()
            || part.is_some_and(|part| self.claimed_by.iter().any(|target| part.is(target)))
    }
}

impl SheetRules {
    fn line(&self, id: &str) -> Option<&Line> {
        self.lines.iter().find(|line| line.id == id)
    }

    /// The line whose count this one may not pass.
    pub(super) fn ceiling_of(&self, line: &Line) -> Option<&Line> {
        self.line(line.at_most.as_deref()?)
    }

    /// The line that cannot be claimed along with this one.
    pub(super) fn rival_of(&self, line: &Line) -> Option<&Line> {
        self.line(line.not_with.as_deref()?)
    }

    /// The most that can be claimed on a line, on a table with this many objectives.
    fn most(&self, line: &Line, objectives: Option<u32>) -> u32 {
        let own = |line: &Line| {
            let shared = objectives.filter(|_| line.counts_objectives);
            line.max.into_iter().chain(shared).min().unwrap_or(DEFAULT_MAX)
        };
        own(line).min(self.ceiling_of(line).map_or(u32::MAX, own))
    }
}

impl Pack {
    /// Whether games can be reported line by line. Bare scores are always taken.
    pub fn has_sheet(&self) -> bool {
        !self.data.sheet.lines.is_empty()
    }

    /// How many objectives a table may have, the usual number first. Empty if the sheet counts none.
    pub fn objective_counts(&self) -> &[u32] {
        &self.data.sheet.objectives
    }

    fn objectives_or_usual(&self, objectives: Option<u32>) -> Option<u32> {
        objectives.or(self.objective_counts().first().copied())
    }
}
