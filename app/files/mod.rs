//! Tables in and out.

pub mod export;
pub mod pasted;
pub mod results;
pub mod roster;
pub mod table;
