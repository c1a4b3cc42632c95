//! Tables in and out.

pub mod export;
pub mod pasted;
