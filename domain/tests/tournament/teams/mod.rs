//! Team events and doubles.

mod comings_and_goings;
mod doubles;
mod entries;
mod exchange;
mod formats;
mod imports;
mod match_ups;
mod restoring;
mod squads;
mod standings;
pub mod support;
mod tables;
