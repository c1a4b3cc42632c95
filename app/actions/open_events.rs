//! What this process keeps in memory for the events in use.

use std::collections::HashMap;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use chrono::{DateTime, Utc};

use crate::database::Pool;
use crate::error::Result;
use crate::model::event::Event;
use crate::model::ids::EventId;
use crate::model::snapshot::Snapshot;
use crate::store::{self, Transaction};

/// Past this many, events that no request is using are forgotten.
const MOST_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct OpenEvents(Mutex<HashMap<EventId, Arc<OpenEvent>>>);

#[derive(Default)]
pub(super) struct OpenEvent {
    /// Writers queue here before they take a connection, so that a hall full of reports holds one.
    pub(super) writer: Arc<tokio::sync::Mutex<()>>,
    /// When a phone last opened the page that the wall's QR code leads to.
    pub(super) last_arrival: Mutex<Option<DateTime<Utc>>>,
    /// The newest revision that this process has committed.
    committed: AtomicI64,
    snapshot: tokio::sync::Mutex<Option<Arc<Snapshot>>>,
}

impl OpenEvents {
    pub(super) fn get(&self, id: EventId) -> Arc<OpenEvent> {
        let mut events = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if events.len() >= MOST_KEPT && !events.contains_key(&id) {
            events.retain(|_, event| Arc::strong_count(event) > 1);
        }
        Arc::clone(events.entry(id).or_default())
    }
}

impl OpenEvent {
    pub(super) fn note_commit(&self, revision: i64) {
        self.committed.fetch_max(revision, Ordering::AcqRel);
    }

    /// The event, no older than `seen` or than this process's last change. It is loaded once,
    /// however many are asking.
    pub(super) async fn snapshot(&self, pool: &Pool, seen: &Event) -> Result<Arc<Snapshot>> {
        let needed = seen.revision.max(self.committed.load(Ordering::Acquire));
        let mut kept = self.snapshot.lock().await;
        if let Some(snapshot) = kept.as_ref().filter(|snapshot| snapshot.event.revision >= needed) {
            return Ok(Arc::clone(snapshot));
        }
        let mut transaction = Transaction::snapshot(pool).await?;
        let event = store::events::get(transaction.conn(), seen.id).await?;
        let snapshot = Arc::new(store::snapshots::load(transaction.conn(), event).await?);
        transaction.commit().await?;
        Ok(Arc::clone(kept.insert(snapshot)))
    }

    /// The kept snapshot, if it is of exactly this revision. Never waits, as the caller holds a connection.
    pub(super) fn kept(&self, revision: i64) -> Option<Arc<Snapshot>> {
        self.snapshot.try_lock().ok()?.clone().filter(|snapshot| snapshot.event.revision == revision)
    }
}
