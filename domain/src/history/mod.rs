//! Who changed what, from what to what.
//!
//! The history holds codes with their arguments, and no sentences of the program's own: whoever shows it
//! chooses the words. Players appear by their ids, so it follows a change of name.
//!
//! These types are stored. Add variants freely, but never rename or remove one.

mod comparing;
mod deed;
mod difference;
mod prose;

use chrono::{DateTime, Utc};
pub use deed::{Deed, EventDeed, GameDeed, Imports, ListDeed, MatchDeed, PlayerDeed, RoundDeed};
pub use difference::{Difference, Personal, Subject, Value};
pub use prose::{Prose, Worded, WordedDifference, erased_players, mention};
use serde::{Deserialize, Serialize};

use crate::ids::{EntryId, HoldsIds, IdKind};

/// One change, as the history keeps it.
#[derive(Clone, Debug, PartialEq)]
pub struct Logged {
    pub revision: i64,
    pub made_at: DateTime<Utc>,
    pub act: Act,
}

/// Who did what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub actor: Actor,
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Actor {
    /// By their email address.
    Staff(String),
    Player(EntryId),
    Visitor,
    /// Restoring a backup repeats the erasures that it lacks.
    Backup,
}

/// What one change did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub deed: Deed,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Difference>,
}

impl Record {
    pub fn new(deed: impl Into<Deed>) -> Self {
        Self { deed: deed.into(), differences: Vec::new() }
    }

    /// Adds a difference, if there is one.
    pub fn note(&mut self, subject: Subject, from: Option<Value>, to: Option<Value>) {
        if from != to {
            self.differences.push(Difference { subject, from, to });
        }
    }

    /// Adds a line that names the players, if there are any.
    pub fn note_players(&mut self, subject: Subject, players: &[EntryId]) {
        if !players.is_empty() {
            self.note(subject, None, Some(Value::Players(players.to_vec())));
        }
    }
}

impl Act {
    /// Those who did it, or to whom it was done.
    pub fn players(&self) -> Vec<EntryId> {
        let mut players: Vec<EntryId> = Vec::new();
        if let Actor::Player(player) = self.actor {
            players.push(player);
        }
        self.record.deed.clone().for_each_id(&mut |_, id| players.push(EntryId(*id)));
        players
    }
}

impl HoldsIds for Logged {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.act.actor.for_each_id(visit);
        self.act.record.for_each_id(visit);
    }
}

impl HoldsIds for Actor {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        if let Self::Player(player) = self {
            player.for_each_id(visit);
        }
    }
}

impl HoldsIds for Record {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.deed.for_each_id(visit);
        self.differences.for_each_id(visit);
    }
}
