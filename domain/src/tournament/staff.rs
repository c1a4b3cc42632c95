//! Who runs an event.

use serde::{Deserialize, Serialize};

use crate::ids::EntryId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "StaffRole"))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// An organiser who can also appoint staff and delete the event.
    Owner,
    Organiser,
    /// Enters and corrects results.
    Umpire,
    /// Checks army lists.
    Checker,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Umpire, Self::Checker, Self::Organiser, Self::Owner];

    pub fn title(self) -> &'static str {
        match self {
            Self::Owner => "Owner",
            Self::Organiser => "Organiser",
            Self::Umpire => "Umpire",
            Self::Checker => "List checker",
        }
    }

    pub fn duties(self) -> &'static str {
        match self {
            Self::Owner => "everything",
            Self::Organiser => "all but staff and deleting the event",
            Self::Umpire => "results, clock and announcements",
            Self::Checker => "army lists",
        }
    }
}

/// Someone's place on an event's staff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Post {
    pub role: Role,
    /// Their own entry, if they also play.
    pub plays_as: Option<EntryId>,
}
