//! What the database's failures mean to the person who asked.

use diesel::pg::sql_state;
use diesel::result::DatabaseErrorKind::{ClosedConnection, ReadOnlyTransaction, UnableToSendCommand};
use diesel::result::Error::DatabaseError;
use diesel_async::pooled_connection::deadpool::PoolError;

use crate::database::DISK_FULL;
use crate::error::Error;

const READ_ONLY: &str = "The database is read-only, so nothing was saved. Everything saved earlier is safe. \
     Ask whoever runs the server to let Adjutant write to it, and try again.";

impl From<diesel::result::Error> for Error {
    fn from(cause: diesel::result::Error) -> Self {
        match &cause {
            DatabaseError(_, info) if info.message().ends_with(DISK_FULL) => Self::disk_full(cause),
            DatabaseError(ReadOnlyTransaction, _) => read_only(cause),
            // The other way to make a database read-only.
            DatabaseError(_, info) if info.sqlstate() == Some(sql_state::INSUFFICIENT_PRIVILEGE) => {
                read_only(cause)
            }
            DatabaseError(ClosedConnection | UnableToSendCommand, _) => Self::unavailable(cause),
            DatabaseError(_, info) if info.message().starts_with("terminating connection") => {
                Self::unavailable(cause)
            }
            _ => Self::internal(cause),
        }
    }
}

fn read_only(cause: diesel::result::Error) -> Error {
    Error { detail: READ_ONLY.to_owned(), ..Error::unavailable(cause) }
}

impl From<PoolError> for Error {
    fn from(cause: PoolError) -> Self {
        // Each layer of this error repeats the words of the next, which the log needs only once.
        let cause = anyhow::Error::new(cause).root_cause().to_string();
        let error = if cause.contains(DISK_FULL) { Self::disk_full } else { Self::unavailable };
        error(anyhow::Error::msg(cause))
    }
}
