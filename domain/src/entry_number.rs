use serde::{Deserialize, Serialize};

/// A player's entry number: 1 for the first to join an event, 2 for the next.
///
/// The domain knows players only by this. Unlike a database id it is the same on every
/// installation, so a seed gives the same draw anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct EntryNumber(pub u32);
