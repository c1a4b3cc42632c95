//! Spearhead and Modern Spearhead armies, after Keith McNelly's Scenario Generation System, whose
//! sections the § numbers are.

mod army;
mod book;
mod catalogue;
mod category;
mod checks;
mod event_prices;
mod options;
mod pricing;
mod rows;
mod search;
mod setting;
mod view;

pub use army::{Aircraft, Army, Formation, Kind, List, Load, Morale, Quality, Role, Source, Stand, Weapon};
pub use catalogue::{Catalogue, Unit};
pub use category::Category;
pub use event_prices::Price;
pub(super) use event_prices::read_prices;
pub use options::Reinforcement;
pub(super) use setting::System;

use super::{ListError, PricedArmy, Rules};

pub(super) fn check(rules: &Rules, army: &Army) -> Result<PricedArmy, ListError> {
    let setting = setting::Setting::new(rules, army)?;
    let lists = pricing::price(&setting, army);
    let priced: Vec<_> = lists.iter().map(|list| view::list(&setting, list)).collect();
    Ok(PricedArmy {
        nation: setting.nation_name().to_owned(),
        details: view::army_details(&setting),
        findings: checks::run(&setting, &lists, &priced),
        to_judge: checks::to_judge(&setting, &lists),
        lists: priced,
    })
}
