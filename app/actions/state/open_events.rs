//! What this process keeps in memory for the events in use.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::event::Event;
use chrono::{DateTime, Utc};

use super::shared_read::SharedRead;
use super::waiting::Waiting;
use crate::database::Pool;
use crate::error::Result;
use crate::store::{self, Conn, Transaction};

/// Past this many, entries that no request is using are forgotten.
const MOST_KEPT: usize = 64;

#[derive(Default)]
pub struct OpenEvents {
    by_id: Registry<EventId, OpenEvent>,
    lookups: Registry<String, SharedRead<Result<Option<Arc<Event>>>>>,
}

#[derive(Default)]
pub struct OpenEvent {
    /// Writers queue here before they take a connection, so that a hall full of reports holds one.
    pub writer: Arc<tokio::sync::Mutex<()>>,
    /// When a phone last opened the page that the wall's QR code leads to.
    pub last_arrival: Mutex<Option<DateTime<Utc>>>,
    pub reports: Waiting,
    tournament: Mutex<Option<Arc<Tournament>>>,
    loads: SharedRead<Result<Arc<Tournament>>>,
}

/// The newest revision that one visit has seen or made.
#[derive(Clone)]
pub struct SeenRevision(Arc<AtomicI64>);

struct Registry<K, V>(Mutex<HashMap<K, Arc<V>>>);

impl OpenEvents {
    pub fn get(&self, id: EventId) -> Arc<OpenEvent> {
        self.by_id.get(&id)
    }

    /// The whole of an event as it now is, for work that has no visit to it.
    pub async fn latest(&self, pool: &Pool, id: EventId) -> Result<Arc<Tournament>> {
        self.get(id).tournament(pool, id, &SeenRevision::new(i64::MAX)).await
    }

    /// The event as it now is in the database, where any process may have changed it.
    pub async fn look_up(&self, pool: &Pool, slug: &str) -> Result<Option<Arc<Event>>> {
        let read = async || Ok(store::events::by_slug(&mut *pool.get().await?, slug).await?.map(Arc::new));
        self.lookups.get(slug).get(read).await
    }
}

impl OpenEvent {
    /// The event, no older than `seen`. It is loaded once, however many are asking.
    pub async fn tournament(&self, pool: &Pool, id: EventId, seen: &SeenRevision) -> Result<Arc<Tournament>> {
        match self.kept_since(seen.0.load(Ordering::Acquire)) {
            Some(kept) => Ok(kept),
            // Boxed, or every request would keep room for a load that few of them make.
            None => self.loads.get_paced(async || Box::pin(self.load(pool, id)).await).await,
        }
    }

    /// The tournament at exactly this event's revision. The caller's transaction must hold it still.
    pub async fn tournament_at(&self, conn: &mut Conn, event: Event) -> Result<Arc<Tournament>> {
        match self.kept() {
            Some(kept) if kept.event.revision == event.revision => Ok(kept),
            _ => Ok(Arc::new(store::tournaments::load(conn, event).await?)),
        }
    }

    /// The tournament at that revision or a later one, if this process has it.
    pub fn kept_since(&self, revision: i64) -> Option<Arc<Tournament>> {
        self.kept().filter(|kept| kept.event.revision >= revision)
    }

    /// The tournament that was loaded or saved last, however old.
    fn kept(&self) -> Option<Arc<Tournament>> {
        self.tournament.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// It must be as the database had it at its revision.
    pub fn keep(&self, tournament: Arc<Tournament>) {
        *self.tournament.lock().unwrap_or_else(PoisonError::into_inner) = Some(tournament);
    }

    async fn load(&self, pool: &Pool, id: EventId) -> Result<Arc<Tournament>> {
        let mut transaction = Transaction::snapshot(pool).await?;
        let event = store::events::get(transaction.conn(), id).await?;
        let tournament: Arc<Tournament> = self.tournament_at(transaction.conn(), event).await?;
        transaction.commit().await?;
        self.keep(Arc::clone(&tournament));
        Ok(tournament)
    }
}

impl SeenRevision {
    pub fn new(revision: i64) -> Self {
        Self(Arc::new(AtomicI64::new(revision)))
    }

    pub fn note(&self, revision: i64) {
        self.0.fetch_max(revision, Ordering::AcqRel);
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
