//! What a process knows of its archives: where they go, which may be due, and which uploads are waiting.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use adjutant_domain::ids::EventId;
use tokio::sync::Notify;

use crate::files::archive::Spool;

const HELD_FOR: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub struct Archivist {
    pub data_dir: Option<PathBuf>,
    /// Held to download or restore an archive, so that however many ask, one is in memory at a time.
    pub whole_events: tokio::sync::Mutex<()>,
    pub wake: Notify,
    changed: Mutex<BTreeSet<EventId>>,
    held: Mutex<HashMap<EventId, Held>>,
}

/// An upload that waits for an event's owner to agree to what they would lose by it.
struct Held {
    ticket: String,
    upload: Spool,
    since: Instant,
}

impl Archivist {
    pub fn new(data_dir: Option<PathBuf>) -> Self {
        Self { data_dir, ..Self::default() }
    }

    pub fn note_change(&self, event: EventId) {
        self.changed.lock().unwrap_or_else(PoisonError::into_inner).insert(event);
        self.wake.notify_one();
    }

    pub fn take_changed(&self) -> BTreeSet<EventId> {
        std::mem::take(&mut self.changed.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn hold(&self, event: EventId, ticket: String, upload: Spool) {
        self.held().insert(event, Held { ticket, upload, since: Instant::now() });
    }

    pub fn take_held(&self, event: EventId, ticket: &str) -> Option<Spool> {
        let mut held = self.held();
        if held.get(&event)?.ticket != ticket {
            return None;
        }
        Some(held.remove(&event)?.upload)
    }

    pub fn drop_old_uploads(&self) {
        self.held().retain(|_, one| one.since.elapsed() < HELD_FOR);
    }

    fn held(&self) -> MutexGuard<'_, HashMap<EventId, Held>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
