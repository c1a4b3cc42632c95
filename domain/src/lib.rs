//! The rules of a wargames tournament.
//!
//! Everything here is a pure function of its arguments: there is no I/O, clock, SQL or HTTP, and
//! randomness comes in as a seed.

mod entry;
pub mod lists;
pub mod pairing;
pub mod reporting;
pub mod rulesets;
pub mod scoring;
pub mod standings;
mod typed;
mod words;

pub use entry::Entry;
