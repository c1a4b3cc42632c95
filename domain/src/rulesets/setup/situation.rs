//! What a set-up hands on to the score sheet.

use serde::Serialize;

use super::State;
use crate::rulesets::{Report, SeatReport, Sheet};
use crate::scoring::Seat;

/// The result of a set-up so far. Pairs are for seats A and B.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Situation {
    /// The ids of the scenarios that it may still be. Empty if the game plays none of the pack's.
    pub possible: Vec<String>,
    /// Set once only one is possible.
    pub scenario: Option<String>,
    /// Role ids, once the scenario is known and if it has roles.
    roles: [Option<String>; 2],
    objectives: Option<u32>,
}

impl Situation {
    /// An empty score sheet for this game, with as much of its heading as is known.
    pub fn report(&self) -> Report {
        let [a, b] = self.roles.clone().map(|role| SeatReport {
            role,
            sheet: Some(Sheet::new()),
            ..SeatReport::default()
        });
        Report {
            scenario: self.scenario.clone(),
            objectives: self.objectives,
            a,
            b,
            winner: None,
            conceded: None,
        }
    }
}

impl State<'_> {
    pub(super) fn situation(&self) -> Situation {
        Situation {
            possible: self.possible.iter().map(|scenario| scenario.id.clone()).collect(),
            scenario: self.scenario().map(|scenario| scenario.id.clone()),
            roles: Seat::BOTH.map(|seat| Some(self.part(seat)?.role?.id.clone())),
            objectives: self.objectives,
        }
    }
}
