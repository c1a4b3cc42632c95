use diesel_async::SimpleAsyncConnection;

use super::Conn;
use crate::error::Result;

/// A write that changes nothing, since a database that can only be read is of no use to an event.
pub async fn ping(conn: &mut Conn) -> Result<()> {
    Ok(conn.batch_execute("UPDATE events SET revision = revision WHERE false").await?)
}
