//! A price that an organiser adds or corrects for one event.

use serde::{Deserialize, Serialize};

use super::Category;
use crate::defaults::is_default;
use crate::lists::{ListError, Points, bounds};
use crate::rulesets::Pack;

const LONGEST_NOTE: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Price {
    /// Absent if it is for every nation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nation: Option<String>,
    pub unit: String,
    pub cost: Points,
    /// By default a corrected unit keeps its category, and a new one is [`Category::Other`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub category: Option<Category>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl Price {
    pub(crate) fn resolved(&self, pack: &Pack) -> Result<Self, ListError> {
        bounds::filled("unit of a price", &self.unit)?;
        bounds::name("unit of a price", &self.unit)?;
        bounds::printable("note on a price", &self.note, LONGEST_NOTE, bounds::LINE_BREAKS_AND_TABS)?;
        let nation = self.nation.as_ref().map(|nation| pack.resolve_nation(nation)).transpose()?;
        Ok(Self { nation, ..self.clone() })
    }
}
