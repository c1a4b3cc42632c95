//! What can be done, a file to a subject. This is the only code that changes an event.
//!
//! An action takes a proof of who is asking ([`access`]), and makes its change through a
//! [`Change`](change::Change), which cannot be committed without a history record.

pub mod access;
pub mod accounts;
mod app;
mod change;
pub mod documents;
pub mod duties;
pub mod events;
pub mod history;
mod limits;
mod open_events;
mod passwords;
pub mod planning;
pub mod players;
pub mod results;
pub mod rounds;
mod secrets;

pub use app::{App, off_thread};
pub use secrets::{random_token, same_secret};
