use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::scoring::{Given, GivenScore, Seat, Winner};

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
    /// Overrides the scores. Some games always need it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<Winner>,
    /// Who gave the game up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conceded: Option<Seat>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SeatReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vp: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secondary: Option<i32>,
    /// By id. One that is left out is 0, and a tick is 1.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, i32>,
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
        Self::default().with(Given::bare(a, b))
    }

    /// With these in place of all but its score sheets.
    #[must_use]
    pub fn with(self, Given { a, b, winner, conceded }: Given) -> Self {
        let [a, b] = [(self.a, a), (self.b, b)].map(|(own, GivenScore { vp, secondary, counters })| {
            SeatReport { vp, secondary, counters, ..own }
        });
        Self { a, b, winner, conceded, ..self }
    }

    /// All but its score sheets.
    pub fn given(&self) -> Given {
        let [a, b] = [&self.a, &self.b].map(|own| GivenScore {
            vp: own.vp,
            secondary: own.secondary,
            counters: own.counters.clone(),
        });
        Given { a, b, winner: self.winner, conceded: self.conceded }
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
