//! Spearhead's lists, as the core sees them.

use serde::Deserialize;

use super::code::Check;
use super::costed::{self, CostedList};
use super::setting::Setting;
use super::{Army, Kind, List, Quality, allowances, checks, picks, price_rows, steps, view};
use crate::games::{BuiltList, ListBuilder};
use crate::lists::steps::has_units;
use crate::lists::{
    Allowance, Code, Content, Focus, Imported, Keyword, ListError, ListOption, Named, Pick, PricedArmy,
    PricedList, Prices, RowsError, Rules, Step,
};

/// The two games share their kind of army, and differ in prices and in some checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum System {
    #[serde(rename = "spearhead")]
    Spearhead,
    #[serde(rename = "modern-spearhead")]
    Modern,
}

impl System {
    /// `None` for another game's builder.
    pub fn with_builder(builder: &dyn ListBuilder) -> Option<Self> {
        [Self::Spearhead, Self::Modern].into_iter().find(|system| system.key() == builder.key())
    }

    pub fn of(rules: &Rules) -> Result<Self, ListError> {
        rules.builder().and_then(Self::with_builder).ok_or_else(|| rules.wrong_game())
    }
}

impl ListBuilder for System {
    fn key(&self) -> &'static str {
        match self {
            Self::Spearhead => "spearhead",
            Self::Modern => "modern-spearhead",
        }
    }

    fn blank(&self, nation: &str, class: Option<&str>) -> Result<Content, ListError> {
        let quality: Option<Quality> = match class.map(Quality::read) {
            None => None,
            Some(Ok(quality)) => Some(quality),
            Some(Err(why)) => return Err(ListError::Invalid(format!("The quality {why}"))),
        };
        Ok(Content::Spearhead(steps::blank_army(nation, quality)))
    }

    fn read_rows(&self, rows: &[Vec<String>], nation: &str) -> Result<Imported<Content>, RowsError> {
        Army::new(nation).read_rows(rows)
    }

    fn main_headings(&self) -> &'static [&'static str] {
        &["List", "Formation", "Role", "Unit", "Count"]
    }

    fn checks(&self) -> Vec<Code> {
        Check::ALL.iter().copied().map(Code::of).collect()
    }

    fn budgets(&self) -> &'static [&'static [Allowance]] {
        allowances::BUDGETS
    }

    fn limits(&self) -> &'static [&'static [Allowance]] {
        match self {
            Self::Spearhead => allowances::LIMITS,
            Self::Modern => allowances::MODERN_LIMITS,
        }
    }

    fn classes(&self) -> Vec<Named> {
        match self {
            Self::Spearhead => Vec::new(),
            Self::Modern => Quality::ALL.iter().copied().map(Named::of).collect(),
        }
    }

    fn supplies_option(&self, id: &str) -> bool {
        Kind::ALL.iter().any(|kind| kind.option() == Some(id))
    }

    fn needs_period(&self) -> bool {
        true
    }

    fn has_prices(&self) -> bool {
        true
    }

    fn read_prices(&self, rules: &Rules, rows: &[Vec<String>]) -> Result<Imported<Prices>, RowsError> {
        price_rows::read_prices(rules, rows)
    }
}

impl BuiltList for Army {
    fn nation(&self) -> &str {
        &self.nation
    }

    fn set_nation(&mut self, nation: String) {
        self.nation = nation;
    }

    fn suits(&self, builder: &dyn ListBuilder) -> bool {
        System::with_builder(builder).is_some()
    }

    fn check_size(&self) -> Result<(), ListError> {
        self.validate()
    }

    fn price(&self, rules: &Rules) -> Result<PricedArmy, ListError> {
        let setting: Setting<'_> = Setting::new(rules, self)?;
        let costed: Vec<CostedList<'_>> = costed::costed_lists(&setting, self);
        let priced: Vec<PricedList> = costed.iter().map(|list| view::list(&setting, list)).collect();
        Ok(PricedArmy {
            nation: setting.nation_name().to_owned(),
            details: view::army_details(&setting),
            findings: checks::run(&setting, &costed, &priced),
            to_judge: checks::to_judge(&setting, &costed),
            lists: priced,
        })
    }

    fn rows(&self) -> Vec<Vec<String>> {
        self.to_rows()
    }

    fn read_rows(&self, rows: &[Vec<String>]) -> Result<Imported<Content>, RowsError> {
        Ok(Self::from_rows(rows, self)?.map(Content::Spearhead))
    }

    fn is_blank(&self) -> bool {
        *self == steps::blank_army(&self.nation, self.quality)
    }

    fn has_units(&self, focus: Focus) -> bool {
        self.lists.get(focus.list).is_some_and(|list: &List| has_units(&list.formations, focus))
    }

    fn take_step(
        &mut self,
        rules: &Rules,
        step: &Step,
        focus: Focus,
        count: u32,
    ) -> Result<Focus, ListError> {
        steps::take(self, rules, step, focus, count)
    }

    fn search(&self, rules: &Rules, focus: Focus, words: &str) -> Result<Vec<Pick>, ListError> {
        picks::search(self, rules, focus, words)
    }

    fn kinds_to_add(&self) -> Vec<Named> {
        let mut kinds: Vec<Named> = Vec::new();
        for kind in Kind::ALL {
            if !kind.is_base() || !self.has_list(*kind) {
                kinds.push(Named::of(*kind));
            }
        }
        kinds
    }

    fn class(&self) -> Option<&'static str> {
        self.quality.map(Quality::id)
    }

    fn outline(&self) -> Option<Vec<&str>> {
        Some(self.divisions())
    }

    fn options(&self, base: &str) -> Option<Vec<ListOption>> {
        Some(self.reinforcements(Kind::with_id(base)?))
    }
}
