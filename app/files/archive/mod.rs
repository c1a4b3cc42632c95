//! The archive: one JSON document with all of an event. `docs/archives.md` describes it.

mod folder;
pub mod format;
mod read;
mod write;

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use folder::{MOST_KEPT, keep, write_private};
pub use read::{LARGEST, read};
pub use write::write;

use crate::model::history::Entry;
use crate::model::ids::{ArmyId, GameId, PlayerId};
use crate::model::lists::{self, ArmyList};
use crate::model::scenario::GameSetUp;
use crate::model::snapshot::Snapshot;

/// A SHA-256.
pub type Digest = [u8; 32];

/// An event with all that its snapshot leaves out.
pub struct WholeEvent {
    pub snapshot: Snapshot,
    pub set_ups: HashMap<GameId, GameSetUp>,
    pub list_settings: lists::Settings,
    pub lists: HashMap<ArmyId, ArmyList>,
    /// Each list's files, by their SHA-256 in hexadecimal.
    pub attachments: HashMap<ArmyId, BTreeMap<String, Vec<u8>>>,
    /// The links that sign each player in.
    pub links: HashMap<PlayerId, BTreeSet<Digest>>,
    /// Oldest first.
    pub history: Vec<Entry>,
}

pub fn digest_from_hex(text: &str) -> Option<Digest> {
    let digits: Vec<u32> = text.chars().take(65).map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let (pairs, []) = digits.as_chunks::<2>() else { return None };
    let bytes = pairs.iter().map(|[high, low]| u8::try_from(high * 16 + low).ok());
    bytes.collect::<Option<Vec<u8>>>()?.try_into().ok()
}
