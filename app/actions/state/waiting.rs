//! One event's reports that are yet to be saved.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use adjutant_domain::commands::results::Seen;
use adjutant_domain::ids::{EntryId, GameId};
use adjutant_domain::rulesets::Report;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::whole_event::Digest;
use tokio::sync::oneshot;

use crate::error::Result;

/// The notice that names their players must fit in PostgreSQL's 8,000 bytes.
const MOST_TOGETHER: usize = 150;

/// Oldest first. Each group has one task that will save it.
#[derive(Default)]
pub struct Waiting(Mutex<VecDeque<Vec<(Sent, Reply)>>>);

/// The game afterwards, and the event's revision.
pub type Reply = oneshot::Sender<Result<(Game, i64)>>;

pub struct Sent {
    pub player: EntryId,
    /// They, or their pair.
    pub seat_holder: EntryId,
    pub game: GameId,
    /// `None` agrees with the opponent's.
    pub report: Option<Report>,
    pub seen: Seen,
    pub receipt: Option<Digest>,
}

impl Waiting {
    /// Returns whether it starts a group, for which the caller must then start a task.
    pub fn add(&self, sent: Sent, reply: Reply) -> bool {
        let mut groups = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(newest) = groups.back_mut()
            && newest.len() < MOST_TOGETHER
        {
            newest.push((sent, reply));
            return false;
        }
        groups.push_back(vec![(sent, reply)]);
        true
    }

    pub fn next_group(&self) -> Vec<(Sent, Reply)> {
        let mut groups = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        groups.pop_front().unwrap_or_default()
    }
}
