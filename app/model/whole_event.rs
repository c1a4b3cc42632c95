//! All of an event, as an archive carries it.

use std::collections::{BTreeSet, HashMap};

use super::history::Entry;
use super::ids::{ArmyId, GameId, PlayerId};
use super::lists::{self, ArmyList};
use super::scenario::GameSetUp;
use super::snapshot::Snapshot;

/// A SHA-256.
pub type Digest = [u8; 32];

/// An event with all that its snapshot leaves out, but for the content of attached files.
pub struct WholeEvent {
    pub snapshot: Snapshot,
    pub set_ups: HashMap<GameId, GameSetUp>,
    pub list_settings: lists::Settings,
    pub lists: HashMap<ArmyId, ArmyList>,
    /// The links that sign each player in.
    pub links: HashMap<PlayerId, BTreeSet<Digest>>,
    /// The links that each erased player had until then.
    pub erased_links: HashMap<PlayerId, BTreeSet<Digest>>,
    /// Oldest first.
    pub history: Vec<Entry>,
}
