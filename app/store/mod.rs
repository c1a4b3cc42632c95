//! Every SQL query. Rows within an event are always found by the event's id as well as their own.

pub mod accounts;
pub mod archives;
pub mod arrangements;
mod columns;
pub mod erasures;
mod errors;
pub mod events;
pub mod games;
mod health;
pub mod history;
pub mod imports;
pub mod invitations;
pub mod lists;
pub mod notices;
pub mod outbox;
pub mod packs;
pub mod players;
mod prepared;
pub mod prizes;
pub mod receipts;
pub mod rounds;
pub mod scenarios;
mod schema;
pub mod snapshots;
pub mod staff;
pub mod tables;
pub mod tokens;
mod transaction;

use diesel_async::AsyncPgConnection;
pub use health::ping;
pub use transaction::Transaction;

pub type Conn = AsyncPgConnection;
