//! Why the rules do not allow something.

use std::fmt::Display;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Forbidden,
    NotFound,
    /// The event is in the wrong state for this.
    Conflict,
    /// Someone else changed the same thing first.
    Stale,
    Invalid,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    pub kind: Kind,
    /// The cause and the fix, for the person who asked.
    pub detail: String,
    /// The input that is at fault, if it is one in particular.
    pub field: Option<String>,
}

impl Refusal {
    pub fn new(kind: Kind, detail: impl ToString) -> Self {
        Self { kind, detail: detail.to_string(), field: None }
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

    /// A fault in one row of an imported file.
    pub fn in_row(row: usize, fault: impl Display) -> Self {
        Self::invalid(format!("Row {row}: {fault}"))
    }

    #[must_use]
    pub fn at(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }
}

/// Lets a fault name its place in a document, as a path such as `rounds[2].games[0].table`.
pub trait Within {
    /// Puts `step` in front of the path so far.
    #[must_use]
    fn within(self, step: impl Display) -> Self;
}

impl<T> Within for Result<T> {
    fn within(self, step: impl Display) -> Self {
        self.map_err(|refusal| {
            let path: String = match &refusal.field {
                Some(rest) => format!("{step}.{rest}"),
                None => step.to_string(),
            };
            refusal.at(&path)
        })
    }
}

/// Refuses `field` unless `holds`.
pub fn require(holds: bool, field: &str, otherwise: impl Display) -> Result<()> {
    if holds { Ok(()) } else { Err(Refusal::invalid(otherwise).at(field)) }
}

/// Refuses a list that is longer than `most`.
pub fn check_count(field: &str, count: usize, most: usize) -> Result<()> {
    require(count <= most, field, format_args!("There are {count}, and the limit is {most}."))
}

/// Refuses an edit that was made to an older version than the `current` one. `news` is a sentence that
/// says what has changed.
pub fn check_fresh(seen: Option<i64>, current: i64, news: impl Display) -> Result<()> {
    if seen.is_none_or(|seen| seen == current) {
        return Ok(());
    }
    Err(Refusal::new(Kind::Stale, format!("{news} Nothing was saved. Check it and try again.")))
}
