//! A built list of any game, priced and ready to show.

use serde::Serialize;

use super::finding::{Findings, Place};
use super::keyword::{Keyword, keywords};
use super::{Finding, Level, Points};

/// Its lists, formations and stands are in the order of those that were built, one for one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PricedArmy {
    /// The nation's name.
    pub nation: String,
    /// Other facts about the whole army, as short phrases.
    pub details: Vec<String>,
    pub lists: Vec<PricedList>,
    pub findings: Vec<Finding>,
    /// What no check covers, and a person must judge.
    pub to_judge: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PricedList {
    /// A Spearhead kind's id, or `force`.
    pub kind: &'static str,
    /// Such as "Attack list" or "Option A (2)".
    pub title: String,
    pub details: Vec<String>,
    pub cost: Points,
    /// Absent if neither the game nor the organiser sets one.
    pub budget: Option<Points>,
    pub formations: Vec<PricedFormation>,
    /// The title before it was numbered.
    #[serde(skip)]
    pub(crate) name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PricedFormation {
    /// Its name, numbered if the list has another of that name.
    pub title: String,
    /// Such as "Battalion" and "Veteran".
    pub details: Vec<String>,
    pub size: Option<SizeClass>,
    /// How many stands or bases count towards its size.
    pub strength: u32,
    pub multiplier: Points,
    /// After the multiplier.
    pub cost: Points,
    pub stands: Vec<PricedStand>,
    /// The title before it was numbered.
    #[serde(skip)]
    pub(crate) name: String,
}

/// Some identical stands, bases or other purchases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PricedStand {
    pub name: String,
    /// Such as its weapons.
    pub details: Vec<String>,
    pub count: u32,
    /// Absent if no price is known.
    pub unit_cost: Option<Points>,
    /// Of them all, before the formation's multiplier.
    pub cost: Points,
    /// Whether the formation's multiplier applies.
    pub multiplied: bool,
    /// How many boxes a roster sheet needs to mark their loss: none for ammunition or minefields.
    pub loss_boxes: u32,
}

keywords! {
    pub enum SizeClass {
        Normal = "normal", "Normal Battalion";
        Small = "small", "Small Battalion";
        SmallSupport = "small-support", "Small Support Battalion";
    }
}

impl PricedArmy {
    /// The findings that block approval.
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.level == Level::Error)
    }

    /// Whether there is neither an error nor a warning.
    pub fn is_clean(&self) -> bool {
        self.findings.is_empty()
    }
}

impl PricedList {
    pub(crate) fn check_budget<C: Keyword>(&self, check: C, place: &Place, findings: &mut Findings<'_, C>) {
        if let Some(budget) = self.budget.filter(|budget| self.cost > *budget) {
            let (cost, excess) = (self.cost, self.cost - budget);
            let text = format!("It costs {cost} points, which is {excess} over its budget of {budget}.");
            findings.error(check, place, text);
        }
    }
}

/// The phrases whose condition holds.
pub(crate) fn details(phrases: impl IntoIterator<Item = Option<String>>) -> Vec<String> {
    phrases.into_iter().flatten().collect()
}
