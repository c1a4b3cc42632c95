//! The Adjutant program.

pub mod database;
pub mod print;
