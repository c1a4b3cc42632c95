//! LISTEN and NOTIFY. A notice is delivered only if its transaction commits.

use diesel_async::SimpleAsyncConnection;
use diesel_async::pooled_connection::deadpool::Object;
use futures_util::{Stream, StreamExt};

use super::Conn;
use crate::database::Pool;
use crate::error::Result;

pub(super) const CHANNEL: &str = "adjutant";

/// A connection of its own, outside the pool.
pub async fn listen(pool: &Pool) -> Result<Conn> {
    let mut conn = Object::take(pool.get().await?);
    conn.batch_execute(&format!("LISTEN {CHANNEL}")).await?;
    Ok(conn)
}

/// Ends when the connection does.
pub fn payloads(conn: &mut Conn) -> impl Stream<Item = Result<String>> {
    conn.notifications_stream().map(|notice| Ok(notice?.payload))
}
