//! What the database's failures mean to the person who asked.

use diesel::result::DatabaseErrorKind::{ClosedConnection, ReadOnlyTransaction, UnableToSendCommand};
use diesel::result::Error::DatabaseError;
use diesel_async::pooled_connection::deadpool::PoolError;

use crate::database::DISK_FULL;
use crate::error::Error;

// diesel keeps no SQLSTATE, so some failures are known only by their words.
impl From<diesel::result::Error> for Error {
    fn from(cause: diesel::result::Error) -> Self {
        match &cause {
            DatabaseError(_, info) if info.message().ends_with(DISK_FULL) => Self::disk_full(cause),
            // Only a standby refuses to write, and one answers for a moment while a cluster fails over.
            DatabaseError(ClosedConnection | UnableToSendCommand | ReadOnlyTransaction, _) => {
                Self::unavailable(cause)
            }
            DatabaseError(_, info) if info.message().starts_with("terminating connection") => {
                Self::unavailable(cause)
            }
            _ => Self::internal(cause),
        }
    }
}

impl From<PoolError> for Error {
    fn from(cause: PoolError) -> Self {
        // Each layer of this error repeats the words of the next, which the log needs only once.
        let cause = anyhow::Error::new(cause).root_cause().to_string();
        let error = if cause.contains(DISK_FULL) { Self::disk_full } else { Self::unavailable };
        error(anyhow::Error::msg(cause))
    }
}
