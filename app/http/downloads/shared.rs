//! Documents that anyone can ask for. Each is made once for a revision of its event, and they take turns.

use std::future::{Ready, ready};
use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpRequest};
use adjutant_domain::ids::EventId;
use moka::future::Cache;
use tokio::sync::{Mutex, MutexGuard};

use crate::actions::access::Visit;
use crate::error::{Error, Kind, Result};
use crate::http;

const MOST_BYTES: u64 = 32 * 1024 * 1024;
/// Each says when it was printed.
const KEPT_FOR: Duration = Duration::from_secs(600);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const LARGEST_SMALL_EVENT: usize = 128;

#[derive(Clone)]
pub struct SharedDocuments {
    made: Cache<(EventId, String), Made>,
    /// For small events and for large ones, whose documents take seconds.
    turns: Arc<[Mutex<()>; 2]>,
}

#[derive(Clone)]
struct Made {
    /// The document is of this revision, or a later one.
    revision: i64,
    content: Bytes,
}

impl Default for SharedDocuments {
    fn default() -> Self {
        let size = |_: &(EventId, String), made: &Made| u32::try_from(made.content.len()).unwrap_or(u32::MAX);
        let made = Cache::builder().weigher(size).max_capacity(MOST_BYTES).time_to_live(KEPT_FOR).build();
        Self { made, turns: Arc::default() }
    }
}

impl SharedDocuments {
    /// `name` must say all that the document depends on besides its event. Staff can see more than others,
    /// and must not wait for a crowd, so theirs are made afresh.
    pub(super) async fn get(
        &self,
        visit: &Visit,
        name: String,
        make: impl AsyncFnOnce(&Visit) -> Result<Vec<u8>>,
    ) -> Result<Bytes> {
        if visit.is_staff() {
            return make(visit).await.map(Bytes::from);
        }
        let key = (visit.event().id, name);
        let fresh = async || self.made.get(&key).await.filter(|made| made.revision >= visit.event().revision);
        if let Some(made) = fresh().await {
            return Ok(made.content);
        }
        let is_large = visit.tournament().await?.roster.all().len() > LARGEST_SMALL_EVENT;
        let _turn: MutexGuard<'_, ()> = self.turn(is_large).await?;
        if let Some(made) = fresh().await {
            return Ok(made.content);
        }
        let visit = visit.clone().caught_up().await?;
        let content = Bytes::from(make(&visit).await?);
        self.made.insert(key, Made { revision: visit.event().revision, content: content.clone() }).await;
        Ok(content)
    }

    /// A season has no revision to keep its documents by, so they only wait in line.
    pub(super) async fn turn_for_season(&self) -> Result<MutexGuard<'_, ()>> {
        self.turn(true).await
    }

    async fn turn(&self, is_large: bool) -> Result<MutexGuard<'_, ()>> {
        let busy =
            |_| Error::new(Kind::TooFast, "Many documents are being made. Wait a moment and ask again.");
        tokio::time::timeout(LONGEST_WAIT, self.turns[usize::from(is_large)].lock()).await.map_err(busy)
    }
}

impl FromRequest for SharedDocuments {
    type Error = Error;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(http::shared(request).cloned())
    }
}
