//! Spearhead and Modern Spearhead armies, after Keith McNelly's Scenario Generation System, whose
//! sections the § numbers are.

mod allowances;
mod army;
mod book;
mod builder;
mod catalogue;
mod category;
mod checks;
mod code;
mod costed;
mod generator;
mod off_table;
mod options;
mod picks;
mod price;
mod price_rows;
mod rows;
mod search;
mod setting;
mod steps;
mod terrain;
mod view;

pub use army::{Aircraft, Army, Formation, Kind, List, Load, Morale, Quality, Role, Source, Stand, Weapon};
pub use builder::System;
pub use catalogue::{Catalogue, Unit};
pub use category::Category;
pub(super) use generator::ScenarioDice;
pub use price::Price;
pub(super) use price_rows::write_prices;
