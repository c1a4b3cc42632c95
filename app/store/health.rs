use diesel_async::SimpleAsyncConnection;

use super::Conn;
use crate::error::Result;

pub async fn ping(conn: &mut Conn) -> Result<()> {
    Ok(conn.batch_execute("SELECT 1").await?)
}
