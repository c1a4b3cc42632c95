//! Bonus and penalty points, and the awards that the organiser gives by hand.

use serde::{Deserialize, Serialize};

use super::stages::first_stage;
use crate::formats::{MOST_ROUNDS, MOST_STAGES};
use crate::ids::{EntryId, HoldsIds, IdKind};
use crate::refusal::Result;
use crate::scoring::SCORE_LIMIT;
use crate::text;

const LONGEST_REASON: usize = 200;
/// Keeps any player's total within what a draw can weigh.
pub(crate) const MOST_ADJUSTMENTS_EACH: usize = 30;
pub(crate) const MOST_AWARDS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    pub player: EntryId,
    /// The one stage in which it counts.
    #[serde(default = "first_stage")]
    pub stage: u32,
    /// It counts from this round on, and in the latest standings of its stage even if that round is deleted.
    pub round: u32,
    pub points: i32,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct OwnAward {
    pub title: String,
    pub player: EntryId,
}

impl Adjustment {
    pub(crate) fn checked(self) -> Result<Self> {
        text::check_range("stage", self.stage as usize, 1..=MOST_STAGES)?;
        text::check_range("round", self.round, 1..=MOST_ROUNDS)?;
        text::check_range("points", self.points, -SCORE_LIMIT..=SCORE_LIMIT)?;
        Ok(Self { reason: text::required_line("reason", &self.reason, LONGEST_REASON)?, ..self })
    }
}

impl OwnAward {
    pub(crate) fn checked(self) -> Result<Self> {
        Ok(Self { title: text::name("title", &self.title)?, ..self })
    }
}

impl HoldsIds for Adjustment {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.player.for_each_id(visit);
    }
}

impl HoldsIds for OwnAward {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.player.for_each_id(visit);
    }
}
