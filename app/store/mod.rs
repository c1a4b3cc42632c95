//! Every SQL query. A row that a request names within an event is found by the event's id as well as its own.

pub mod accounts;
pub mod activity;
pub mod archives;
mod arrangements;
mod columns;
pub mod erasures;
mod errors;
pub mod events;
pub mod games;
mod health;
pub mod history;
pub mod invitations;
pub mod lists;
mod maps;
mod matches;
pub mod messages;
pub mod new_ids;
pub mod notices;
pub mod outbox;
pub mod packs;
pub mod people;
pub mod pictures;
pub mod players;
mod prepared;
mod prizes;
pub mod receipts;
mod rounds;
mod rows;
pub mod scenarios;
mod schema;
pub mod seasons;
pub mod sent_mail;
pub mod staff;
mod tables;
pub mod tokens;
pub mod tournaments;
mod transaction;

use diesel_async::AsyncPgConnection;
pub use health::ping;
pub use transaction::Transaction;

pub type Conn = AsyncPgConnection;
