use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::scoring::{Seat, Winner};

/// What a player or an organiser says happened: bare scores, or a sheet for each seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Report {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// How many the table had. Absent means the pack's usual number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objectives: Option<u32>,
    pub a: SeatReport,
    pub b: SeatReport,
    /// Overrides the scores, as after a concession.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<Winner>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SeatReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vp: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secondary: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<Sheet>,
}

/// Claims by the key of their line. An absent line is zero.
pub type Sheet = BTreeMap<String, LineValue>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SheetLine"))]
#[serde(
    untagged,
    expecting = "a line of a score sheet must be a whole number, true, false or an option’s id"
)]
pub enum LineValue {
    Tick(bool),
    Count(i64),
    Choice(String),
}

impl Report {
    /// Two scores and nothing else.
    pub fn bare(a: i32, b: i32) -> Self {
        let seat = |vp| SeatReport { vp: Some(vp), ..SeatReport::default() };
        Self { a: seat(a), b: seat(b), ..Self::default() }
    }

    /// Whether it has any part of a score sheet.
    pub fn is_itemised(&self) -> bool {
        let itemised = |seat: &SeatReport| seat.role.is_some() || seat.sheet.is_some();
        self.scenario.is_some() || self.objectives.is_some() || itemised(&self.a) || itemised(&self.b)
    }

    pub fn seat(&self, seat: Seat) -> &SeatReport {
        seat.pick(&self.a, &self.b)
    }

    pub fn seat_mut(&mut self, seat: Seat) -> &mut SeatReport {
        seat.pick(&mut self.a, &mut self.b)
    }
}

impl SeatReport {
    pub(super) fn claim(&self, key: &str) -> Option<&LineValue> {
        self.sheet.as_ref()?.get(key)
    }

    /// A line's claim as a number: a tick is 1, and anything unreadable is 0.
    pub(super) fn count(&self, key: &str) -> i64 {
        match self.claim(key) {
            Some(LineValue::Count(count)) => *count,
            Some(LineValue::Tick(true)) => 1,
            _ => 0,
        }
    }
}
