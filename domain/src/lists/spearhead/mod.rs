//! Spearhead and Modern Spearhead armies, after Keith McNelly's Scenario Generation System, whose
//! sections the § numbers are.

mod army;
mod book;
mod catalogue;
mod category;
mod checks;
mod off_table;
mod options;
mod price;
mod price_rows;
mod roster;
mod rows;
mod search;
mod setting;
mod view;

pub use army::{Aircraft, Army, Formation, Kind, List, Load, Morale, Quality, Role, Source, Stand, Weapon};
pub use catalogue::{Catalogue, Unit};
pub use category::Category;
pub use options::Reinforcement;
pub use price::Price;
pub(super) use price_rows::read_prices;
pub(super) use setting::System;

use super::{ListError, PricedArmy, Rules};

pub(super) fn check(rules: &Rules, army: &Army) -> Result<PricedArmy, ListError> {
    let setting = setting::Setting::new(rules, army)?;
    let rosters = roster::rosters(&setting, army);
    let priced: Vec<_> = rosters.iter().map(|roster| view::list(&setting, roster)).collect();
    Ok(PricedArmy {
        nation: setting.nation_name().to_owned(),
        details: view::army_details(&setting),
        findings: checks::run(&setting, &rosters, &priced),
        to_judge: checks::to_judge(&setting, &rosters),
        lists: priced,
    })
}
