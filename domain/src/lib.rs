//! The rules of a wargames tournament.
//!
//! Everything here is a pure function of its arguments: there is no I/O, clock, SQL or HTTP, and
//! randomness comes in as a seed.
//!
//! | module | answers | start at |
//! | --- | --- | --- |
//! | [`tournament`] | how does an event stand? | [`tournament::Tournament`] |
//! | [`commands`] | what may be done to it, and what follows? | [`commands::Change`] |
//! | [`history`] | who did what? | [`history::Record`] |
//! | [`formats`] | how is a stage drawn and ranked? | [`formats::Format`] |
//! | [`people`] | who has played before? | [`people::recognise`] |
//! | [`seasons`] | who is winning over several events? | [`seasons::Table`] |
//!
//! Those rest on these, which know players only by their [`EntryNumber`]:
//!
//! | module | answers | start at |
//! | --- | --- | --- |
//! | [`rulesets`] | what is the game, and how is it set up? | [`rulesets::Pack`] |
//! | [`lists`] | what does an army cost, and may it be played? | [`lists::Rules`] |
//! | [`list_files`] | what is in a list that a list builder made? | [`list_files::read`] |
//! | [`odds`] | what does a roll at the table need, and how likely is it? | [`odds::Calculation`] |
//! | [`pairing`] | who plays whom, and where? | [`pairing::draw`] |
//! | [`reporting`] | when does a result count? | [`reporting::Reports`] |
//! | [`scoring`] | what is a result worth? | [`scoring::Scoring`] |
//! | [`standings`] | who is winning, and why? | [`standings::rank`] |
//! | [`teams`] | who plays whom in a team match, and who has won it? | [`teams::TeamRules`] |
//! | [`terrain`] | what is on a table, and where? | [`terrain::TableMap`] |
//!
//! None of these knows a particular game. What a pack cannot say is code in [`games`].
//!
//! An error displays as sentences fit to show, which give the cause and the fix. The `schema` feature
//! adds JSON Schemas for the types that cross the API.

#![warn(unreachable_pub)]

pub mod commands;
mod defaults;
mod entry_number;
pub mod formats;
pub mod games;
pub mod history;
mod hundredths;
pub mod ids;
pub mod list_files;
pub mod lists;
pub mod odds;
pub mod pairing;
pub mod people;
pub mod refusal;
pub mod reporting;
pub mod rulesets;
pub mod scoring;
pub mod seasons;
pub mod standings;
pub mod teams;
pub mod terrain;
pub mod text;
pub mod time;
pub mod tournament;
mod typed;
mod words;

pub use entry_number::EntryNumber;
pub use hundredths::Hundredths;
