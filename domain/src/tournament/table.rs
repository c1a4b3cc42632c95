//! The hall's tables.

use serde::{Deserialize, Serialize};

use crate::refusal::Result;
use crate::text::{self, LONGEST_NAME};

pub const MOST_TABLES: u32 = 4096;
const LONGEST_TERRAIN: usize = 300;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "TableDetails"))]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub name: Option<String>,
    pub terrain: Option<String>,
    /// No game is drawn on a closed table.
    pub closed: bool,
}

impl Table {
    pub fn checked(self) -> Result<Self> {
        Ok(Self {
            name: text::line("name", self.name.as_deref(), LONGEST_NAME)?,
            terrain: text::line("terrain", self.terrain.as_deref(), LONGEST_TERRAIN)?,
            ..self
        })
    }
}

pub fn check_number(number: u32) -> Result<()> {
    text::check_range("table", number, 1..=MOST_TABLES)
}

/// "table 3", or "tables 3 and 4".
pub(crate) fn named(numbers: Vec<u32>) -> String {
    match numbers[..] {
        [only] => format!("table {only}"),
        _ => format!("tables {}", text::list(numbers)),
    }
}

/// "11–15", or "1–3, 5–6". They must be in rising order.
pub fn ranges(numbers: &[u32]) -> String {
    let mut parts: Vec<String> = Vec::new();
    for run in numbers.chunk_by(|one, next| one + 1 == *next) {
        parts.push(match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
    }
    parts.join(", ")
}
