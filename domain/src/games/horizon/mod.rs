//! Command Horizon's forces and odds, after version 4.1 of its rules.

mod allowances;
mod builder;
mod chassis;
mod checks;
mod code;
mod example;
mod force;
mod odds;
mod pricing;
mod rows;
mod view;

pub use builder::Builder;
pub use chassis::Chassis;
use chassis::Environment;
pub use force::{
    Base, Caste, Class, Countermeasure, Fitted, Force, Formation, Mount, Role, Store, Weapon, WeaponKind,
};
pub(crate) use odds::Odds;
