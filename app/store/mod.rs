//! Every SQL query. Rows within an event are always found by the event's id as well as their own.

pub mod accounts;
pub mod archives;
pub mod arrangements;
mod columns;
mod errors;
pub mod events;
pub mod games;
pub mod history;
pub mod imports;
pub mod lists;
pub mod notices;
pub mod packs;
pub mod players;
mod prepared;
pub mod prizes;
pub mod rounds;
pub mod scenarios;
mod schema;
pub mod snapshots;
pub mod staff;
pub mod tables;
pub mod tokens;
mod transaction;

use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};
pub use transaction::Transaction;

use crate::error::Result;

pub type Conn = AsyncPgConnection;

pub async fn ping(conn: &mut Conn) -> Result<()> {
    Ok(conn.batch_execute("SELECT 1").await?)
}
