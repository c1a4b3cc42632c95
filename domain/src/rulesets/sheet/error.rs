use std::fmt;

use crate::scoring::Seat;

/// Why a report is impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetError {
    /// Whose half is at fault, if only one is.
    pub seat: Option<Seat>,
    /// The key of the line at fault, if one is.
    pub key: Option<String>,
    /// The cause and the fix. It names no player, so a page can put the name before it.
    pub reason: String,
}

impl SheetError {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { seat: None, key: None, reason: reason.into() }
    }

    pub(super) fn on(key: &str, reason: String) -> Self {
        Self { seat: None, key: Some(key.to_owned()), reason }
    }

    pub(super) fn of(self, seat: Seat) -> Self {
        Self { seat: Some(seat), ..self }
    }
}

impl fmt::Display for SheetError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let whose = self.seat.map_or("", |seat| seat.pick("Player A: ", "Player B: "));
        write!(formatter, "{whose}{}", self.reason)
    }
}

impl std::error::Error for SheetError {}
