//! What this process keeps in memory for the events in use.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use chrono::{DateTime, Utc};

use super::shared_read::SharedRead;
use crate::database::Pool;
use crate::error::Result;
use crate::model::event::Event;
use crate::model::ids::EventId;
use crate::model::snapshot::Snapshot;
use crate::store::{self, Transaction};

/// Past this many, entries that no request is using are forgotten.
const MOST_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct OpenEvents {
    by_id: Registry<EventId, OpenEvent>,
    lookups: Registry<String, SharedRead<Result<Option<Arc<Event>>>>>,
}

#[derive(Default)]
pub(super) struct OpenEvent {
    /// Writers queue here before they take a connection, so that a hall full of reports holds one.
    pub(super) writer: Arc<tokio::sync::Mutex<()>>,
    /// When a phone last opened the page that the wall's QR code leads to.
    pub(super) last_arrival: Mutex<Option<DateTime<Utc>>>,
    /// The newest revision that this process has committed.
    committed: AtomicI64,
    snapshot: Mutex<Option<Arc<Snapshot>>>,
    loads: SharedRead<Result<Arc<Snapshot>>>,
}

struct Registry<K, V>(Mutex<HashMap<K, Arc<V>>>);

impl OpenEvents {
    pub(super) fn get(&self, id: EventId) -> Arc<OpenEvent> {
        self.by_id.get(&id)
    }

    /// The event as it now is in the database, where any process may have changed it.
    pub(super) async fn look_up(&self, pool: &Pool, slug: &str) -> Result<Option<Arc<Event>>> {
        let read = async || Ok(store::events::by_slug(&mut *pool.get().await?, slug).await?.map(Arc::new));
        self.lookups.get(slug).get(read).await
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
        match self.kept().filter(|kept| kept.event.revision >= needed) {
            Some(kept) => Ok(kept),
            None => self.loads.get(async || self.load(pool, seen.id).await).await,
        }
    }

    /// The snapshot that was loaded last, however old.
    pub(super) fn kept(&self) -> Option<Arc<Snapshot>> {
        self.snapshot.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    async fn load(&self, pool: &Pool, id: EventId) -> Result<Arc<Snapshot>> {
        let mut transaction = Transaction::snapshot(pool).await?;
        let event = store::events::get(transaction.conn(), id).await?;
        let snapshot = match self.kept().filter(|kept| kept.event.revision == event.revision) {
            Some(kept) => kept,
            None => Arc::new(store::snapshots::load(transaction.conn(), event).await?),
        };
        transaction.commit().await?;
        *self.snapshot.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::clone(&snapshot));
        Ok(snapshot)
    }
}

impl<K, V> Default for Registry<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Default> Registry<K, V> {
    fn get<Q: Eq + Hash + ToOwned<Owned = K> + ?Sized>(&self, key: &Q) -> Arc<V>
    where
        K: Borrow<Q>,
    {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = entries.get(key) {
            return Arc::clone(entry);
        }
        if entries.len() >= MOST_KEPT {
            entries.retain(|_, entry| Arc::strong_count(entry) > 1);
        }
        Arc::clone(entries.entry(key.to_owned()).or_default())
    }
}
