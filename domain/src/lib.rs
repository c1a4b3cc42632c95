//! The rules of a wargames tournament.
//!
//! Everything here is a pure function of its arguments: there is no I/O, clock, SQL or HTTP, and
//! randomness comes in as a seed. Players are known only by their [`EntryNumber`].
//!
//! In the order of an event:
//!
//! | module | answers | start at |
//! | --- | --- | --- |
//! | [`rulesets`] | what is the game, and how is it set up? | [`rulesets::Pack`] |
//! | [`lists`] | what does an army cost, and may it be played? | [`lists::Rules`] |
//! | [`pairing`] | who plays whom, and where? | [`pairing::draw`] |
//! | [`reporting`] | when does a result count? | [`reporting::Reports`] |
//! | [`scoring`] | what is a result worth? | [`scoring::Scoring`] |
//! | [`standings`] | who is winning, and why? | [`standings::rank`] |
//!
//! None of these knows a particular game. What a pack cannot say is code in [`games`].
//!
//! An error displays as sentences fit to show, which give the cause and the fix. The `schema` feature
//! adds JSON Schemas for the types that cross the API.

#![warn(unreachable_pub)]

mod entry;
pub mod games;
pub mod lists;
pub mod pairing;
pub mod reporting;
pub mod rulesets;
pub mod scoring;
pub mod standings;
mod typed;
mod words;

pub use entry::EntryNumber;
