//! Why a request was not carried out.

use std::fmt;
use std::sync::Arc;

use adjutant_domain::lists::{ApprovalError, ListError, RowsError};
use adjutant_domain::refusal::{self, Refusal};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    NotSignedIn,
    Forbidden,
    NotFound,
    /// The event is in the wrong state for this.
    Conflict,
    /// Someone else changed the same thing first.
    Stale,
    /// It would discard something, and the caller has not agreed to that.
    Unconfirmed,
    /// The same form has been saved before.
    Repeated,
    TooLarge,
    TooSlow,
    Invalid,
    TooFast,
    Unavailable,
    Internal,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: Kind,
    /// The cause and the fix, for the person who asked.
    pub detail: String,
    /// The input that is at fault, if it is one in particular.
    pub field: Option<String>,
    /// For the log only.
    pub cause: Option<Arc<anyhow::Error>>,
}

impl Error {
    pub fn new(kind: Kind, detail: impl ToString) -> Self {
        Self { kind, detail: detail.to_string(), field: None, cause: None }
    }

    pub fn not_signed_in(detail: impl ToString) -> Self {
        Self::new(Kind::NotSignedIn, detail)
    }

    pub fn forbidden(detail: impl ToString) -> Self {
        Self::new(Kind::Forbidden, detail)
    }

    pub fn not_found(detail: impl ToString) -> Self {
        Self::new(Kind::NotFound, detail)
    }

    pub fn conflict(detail: impl ToString) -> Self {
        Self::new(Kind::Conflict, detail)
    }

    pub fn invalid(detail: impl ToString) -> Self {
        Self::new(Kind::Invalid, detail)
    }

    pub fn repeated() -> Self {
        Self::new(Kind::Repeated, "That had already been received, so it counts once.")
    }

    pub fn unavailable(cause: impl Into<anyhow::Error>) -> Self {
        let detail = "The database is not answering. Wait a moment and try again: doing so is harmless.";
        Self::new(Kind::Unavailable, detail).because(cause)
    }

    pub fn disk_full(cause: impl Into<anyhow::Error>) -> Self {
        let detail = "The server’s disk is full. Everything saved earlier is safe. Free some space on it, \
                      or ask whoever runs it to, and try again.";
        Self::new(Kind::Unavailable, detail).because(cause)
    }

    pub fn internal(cause: impl Into<anyhow::Error>) -> Self {
        let detail =
            "Adjutant could not do that, through a fault of its own. The server’s log has the cause.";
        Self::new(Kind::Internal, detail).because(cause)
    }

    fn because(self, cause: impl Into<anyhow::Error>) -> Self {
        Self { cause: Some(Arc::new(cause.into())), ..self }
    }

    #[must_use]
    pub fn at(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_deref().map(AsRef::as_ref)
    }
}

impl From<Refusal> for Error {
    fn from(Refusal { kind, detail, field }: Refusal) -> Self {
        let kind: Kind = match kind {
            refusal::Kind::Forbidden => Kind::Forbidden,
            refusal::Kind::NotFound => Kind::NotFound,
            refusal::Kind::Conflict => Kind::Conflict,
            refusal::Kind::Stale => Kind::Stale,
            refusal::Kind::Invalid => Kind::Invalid,
        };
        Self { kind, detail, field, cause: None }
    }
}

macro_rules! from_refusals {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Refusal::from(cause).into()
            }
        }
    )*};
}

from_refusals!(ApprovalError, ListError, RowsError);
