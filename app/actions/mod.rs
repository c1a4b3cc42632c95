//! What can be done, one file for each subject. This is the only code that changes an event.
//!
//! An action takes a proof of who is asking ([`access`]), and puts one of the domain's commands through a
//! [`Lock`](lock::Lock). The rules are the domain's.

pub mod access;
pub mod accounts;
mod app;
pub mod archives;
pub mod attendance;
pub mod documents;
pub mod duties;
pub mod erasure;
pub mod events;
pub mod exports;
pub mod hall;
pub mod handouts;
pub mod history;
pub mod imports;
pub mod invitations;
pub mod linking;
pub mod links;
pub mod lists;
pub mod live;
mod lock;
pub mod matches;
pub mod messages;
pub mod missions;
pub mod odds;
pub mod outbox;
mod passwords;
pub mod people;
pub mod planning;
pub mod players;
mod printing;
pub mod prizes;
pub mod publishing;
pub mod receipts;
pub mod reports;
pub mod results;
pub mod rounds;
pub mod rulesets;
pub mod seasons;
mod secrets;
pub mod set_up;
mod spreadsheets;
pub mod staff;
pub mod state;
pub mod teams;
pub mod terrain;
pub mod tokens;
mod turns;

pub use app::{App, off_thread};
pub use secrets::{random_token, same_secret};
