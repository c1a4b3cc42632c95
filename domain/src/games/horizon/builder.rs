//! Command Horizon's lists, as the core sees them.

use super::code::Check;
use super::{Base, Caste, Chassis, Environment, Force, Formation, Role, allowances, checks, view};
use crate::games::{BuiltList, ListBuilder};
use crate::lists::picks::mentions;
use crate::lists::steps::{self, Line, Lines};
use crate::lists::{
    Allowance, Code, Content, Focus, Imported, Keyword, Limits, ListError, Pick, PricedArmy, PricedList,
    RowsError, Rules, Step,
};

pub(super) const CENTAUR: &str = "centaur";

#[derive(Clone, Copy, Debug)]
pub struct Builder;

impl ListBuilder for Builder {
    fn key(&self) -> &'static str {
        "command-horizon"
    }

    fn blank(&self, nation: &str, _class: Option<&str>) -> Result<Content, ListError> {
        Ok(Content::CommandHorizon(blank_force(nation)))
    }

    fn read_rows(&self, rows: &[Vec<String>], nation: &str) -> Result<Imported<Content>, RowsError> {
        Force::new(nation).read_rows(rows)
    }

    fn main_headings(&self) -> &'static [&'static str] {
        &["Formation", "Chassis", "Count"]
    }

    fn checks(&self) -> Vec<Code> {
        Check::ALL.iter().copied().map(Code::of).collect()
    }

    fn budgets(&self) -> &'static [&'static [Allowance]] {
        allowances::BUDGETS
    }

    fn limits(&self) -> &'static [&'static [Allowance]] {
        allowances::LIMITS
    }

    fn example(&self) -> Option<Content> {
        Some(Content::CommandHorizon(Force::example()))
    }

    fn check_limits(&self, limits: &Limits) -> Result<(), ListError> {
        checks::check_limits(limits)
    }

    fn check_environment(&self, id: &str) -> Result<(), ListError> {
        match Environment::read(id) {
            Ok(_) => Ok(()),
            Err(why) => Err(ListError::Invalid(format!("The environment {why}"))),
        }
    }
}

impl BuiltList for Force {
    fn nation(&self) -> &str {
        &self.nation
    }

    fn set_nation(&mut self, nation: String) {
        self.nation = nation;
    }

    fn suits(&self, builder: &dyn ListBuilder) -> bool {
        builder.key() == Builder.key()
    }

    fn check_size(&self) -> Result<(), ListError> {
        self.validate()
    }

    fn price(&self, rules: &Rules) -> Result<PricedArmy, ListError> {
        let nation: String = rules.pack.resolve_nation(&self.nation)?;
        let centaur: bool = nation == CENTAUR;
        let list: PricedList = view::list(rules, self, centaur);
        Ok(PricedArmy {
            nation: rules.pack.nation_name(&nation).to_owned(),
            details: Vec::new(),
            findings: checks::run(rules, self, &list, centaur),
            to_judge: checks::to_judge(self, &list),
            lists: vec![list],
        })
    }

    fn rows(&self) -> Vec<Vec<String>> {
        self.to_rows()
    }

    fn read_rows(&self, rows: &[Vec<String>]) -> Result<Imported<Content>, RowsError> {
        Ok(Self::from_rows(rows, self)?.map(Content::CommandHorizon))
    }

    fn is_blank(&self) -> bool {
        *self == blank_force(&self.nation)
    }

    fn has_units(&self, focus: Focus) -> bool {
        steps::has_units(&self.formations, focus)
    }

    fn take_step(
        &mut self,
        _rules: &Rules,
        step: &Step,
        focus: Focus,
        count: u32,
    ) -> Result<Focus, ListError> {
        match step {
            Step::Save => Ok(focus),
            Step::AddLine { sort, id } if sort == "chassis" => {
                let chassis: Chassis = Chassis::with_id(id).ok_or(ListError::Gone)?;
                steps::add_line(&mut self.formations, focus, Base::new(chassis, count))?;
                Ok(focus)
            }
            _ => step.edit(&mut self.formations, focus, new_formation(&self.nation)),
        }
    }

    fn search(&self, _rules: &Rules, _focus: Focus, words: &str) -> Result<Vec<Pick>, ListError> {
        let mut picks: Vec<Pick> = Vec::new();
        for chassis in Chassis::ALL {
            if mentions(chassis.name(), words) {
                picks.push(Pick {
                    name: chassis.name().to_owned(),
                    remark: if chassis.is_aerospace() { "Aerospace" } else { "Ground" }.to_owned(),
                    cost: String::new(),
                    step: format!("add-chassis {}", chassis.id()),
                });
            }
        }
        Ok(picks)
    }
}

impl Lines for Formation {
    type Line = Base;

    fn lines(&self) -> &[Base] {
        &self.bases
    }

    fn lines_mut(&mut self) -> &mut Vec<Base> {
        &mut self.bases
    }
}

impl Line for Base {
    fn count_mut(&mut self) -> &mut u32 {
        &mut self.count
    }
}

/// Only an empty brigade HQ.
fn blank_force(nation: &str) -> Force {
    Force {
        formations: vec![Formation { role: Role::BrigadeHq, ..Formation::default() }],
        ..Force::new(nation)
    }
}

/// Centaurs have groups in place of battalions.
fn new_formation(nation: &str) -> Formation {
    if nation == CENTAUR {
        return Formation { role: Role::Group, caste: Some(Caste::Warriors), ..Formation::default() };
    }
    Formation::default()
}
