//! Command Horizon forces, after version 4.1 of its rules.

mod chassis;
mod checks;
mod example;
mod force;
mod pricing;
mod rows;
mod view;

pub use chassis::Chassis;
pub(super) use chassis::Environment;
pub(super) use checks::check_limits;
pub use force::{
    Base, Caste, Class, Countermeasure, Fitted, Force, Formation, Mount, Role, Store, Weapon, WeaponKind,
};

use super::{ListError, PricedArmy, Rules};

pub(super) fn check(rules: &Rules, force: &Force) -> Result<PricedArmy, ListError> {
    let nation = rules.pack.resolve_nation(&force.nation)?;
    let centaur = nation == "centaur";
    let list = view::list(rules, force, centaur);
    Ok(PricedArmy {
        nation: rules.pack.nation_name(&nation).to_owned(),
        details: Vec::new(),
        findings: checks::run(rules, force, &list, centaur),
        to_judge: checks::to_judge(force, &list),
        lists: vec![list],
    })
}
