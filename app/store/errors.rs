//! What the database's failures mean to the person who asked.

use diesel::result::DatabaseErrorKind::{ClosedConnection, UnableToSendCommand};
use diesel::result::Error::DatabaseError;
use diesel_async::pooled_connection::deadpool::PoolError;

use crate::error::Error;

impl From<diesel::result::Error> for Error {
    fn from(cause: diesel::result::Error) -> Self {
        match &cause {
            DatabaseError(ClosedConnection | UnableToSendCommand, _) => Self::unavailable(cause),
            // diesel keeps no SQLSTATE, so a server that is shutting down is known by its words.
            DatabaseError(_, info) if info.message().starts_with("terminating connection") => {
                Self::unavailable(cause)
            }
            _ => Self::internal(cause),
        }
    }
}

impl From<PoolError> for Error {
    fn from(cause: PoolError) -> Self {
        Self::unavailable(cause)
    }
}
