use diesel_async::pooled_connection::deadpool::Object;
use diesel_async::{AnsiTransactionManager, TransactionManager};

use super::Conn;
use crate::database::Pool;
use crate::error::Result;

/// A transaction that rolls back unless it is committed, even if its request is abandoned midway.
pub struct Transaction {
    /// `None` once the transaction has ended.
    conn: Option<Object<Conn>>,
}

impl Transaction {
    pub async fn begin(pool: &Pool) -> Result<Self> {
        Self::start(pool, "BEGIN").await
    }

    /// Every query sees the database as it was at the first.
    pub async fn snapshot(pool: &Pool) -> Result<Self> {
        Self::start(pool, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await
    }

    async fn start(pool: &Pool, sql: &str) -> Result<Self> {
        let mut transaction = Self { conn: Some(pool.get().await?) };
        AnsiTransactionManager::begin_transaction_sql(transaction.conn(), sql).await?;
        Ok(transaction)
    }

    #[expect(
        clippy::expect_used,
        reason = "only `commit` and `drop` take it, and both consume the transaction"
    )]
    pub fn conn(&mut self) -> &mut Conn {
        self.conn.as_deref_mut().expect("an open transaction has a connection")
    }

    pub async fn commit(mut self) -> Result<()> {
        AnsiTransactionManager::commit_transaction(self.conn()).await?;
        self.conn = None;
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        let (Some(mut conn), Ok(runtime)) = (self.conn.take(), tokio::runtime::Handle::try_current()) else {
            return;
        };
        runtime.spawn(async move {
            if AnsiTransactionManager::rollback_transaction(&mut *conn).await.is_err() {
                // Closing the connection is the other way to release its locks.
                drop(Object::take(conn));
            }
        });
    }
}
