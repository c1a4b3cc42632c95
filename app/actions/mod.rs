//! What can be done, a file to a subject. This is the only code that changes an event.
//!
//! An action takes a proof of who is asking ([`access`]), and makes its change through a
//! [`Change`](change::Change), which cannot be committed without a history record.

pub mod access;
pub mod accounts;
mod app;
pub mod archives;
pub mod attendance;
mod change;
pub mod documents;
pub mod duties;
pub mod erasure;
pub mod events;
pub mod exports;
pub mod hall;
pub mod history;
pub mod imports;
pub mod intent;
pub mod invitations;
mod limits;
pub mod links;
pub mod lists;
pub mod live;
mod open_events;
pub mod outbox;
mod passwords;
pub mod planning;
pub mod players;
pub mod prizes;
pub mod reports;
pub mod results;
pub mod rounds;
pub mod rulesets;
pub mod scenarios;
mod secrets;
pub mod set_up;
mod shared_read;
mod spreadsheets;
pub mod staff;
pub mod tokens;

pub use app::{App, off_thread};
pub use secrets::{random_token, same_secret};
