//! Who runs an event.

use serde::{Deserialize, Serialize};

use super::ids::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// Someone's place on an event's staff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Post {
    pub role: Role,
    /// Their own entry, if they also play.
    pub plays_as: Option<PlayerId>,
}
