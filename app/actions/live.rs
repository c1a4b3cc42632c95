//! Telling open pages that their event has changed, whichever process changed it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, watch};

use super::App;
use super::access::Visit;
use crate::error::Result;
use crate::model::ids::{EventId, PlayerId};
use crate::store::notices;

/// A watcher that falls further behind than this is simply told to look again.
const BACKLOG: usize = 1024;
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

/// Which players' phones a change matters to. Every other page hears of every change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Topic {
    Everyone,
    Players(Vec<PlayerId>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Notice {
    pub event: EventId,
    pub topic: Topic,
}

#[derive(Default)]
pub(super) struct Hub {
    channels: Mutex<HashMap<EventId, broadcast::Sender<Arc<Topic>>>>,
    closed: watch::Sender<bool>,
}

/// One open page.
pub struct Watcher {
    notices: broadcast::Receiver<Arc<Topic>>,
    closed: watch::Receiver<bool>,
    /// Set for a phone that wants only what matters to its player.
    only: Option<PlayerId>,
}

impl Hub {
    pub(super) fn tell(&self, Notice { event, topic }: Notice) {
        let mut channels = self.channels.lock().unwrap_or_else(PoisonError::into_inner);
        if channels.get(&event).is_some_and(|channel| channel.send(Arc::new(topic)).is_err()) {
            channels.remove(&event);
        }
    }

    fn tell_everyone(&self) {
        let mut channels = self.channels.lock().unwrap_or_else(PoisonError::into_inner);
        channels.retain(|_, channel| channel.send(Arc::new(Topic::Everyone)).is_ok());
    }
}

impl Watcher {
    /// Starts watching, and says whether the event has already moved on from the revision `seen`.
    pub async fn start(visit: &Visit, only: Option<PlayerId>, seen: Option<i64>) -> Result<(Self, bool)> {
        let hub = &visit.app.hub;
        let notices = {
            let mut channels = hub.channels.lock().unwrap_or_else(PoisonError::into_inner);
            channels.entry(visit.event().id).or_insert_with(|| broadcast::Sender::new(BACKLOG)).subscribe()
        };
        // Read after subscribing, so that no change can fall between the two.
        let now =
            crate::store::events::get(&mut *visit.app.pool.get().await?, visit.event().id).await?.revision;
        Ok((Self { notices, closed: hub.closed.subscribe(), only }, seen.is_some_and(|seen| seen < now)))
    }

    /// Waits for a change that matters. `false` means that the server is stopping.
    pub async fn changed(&mut self) -> bool {
        loop {
            let notice = tokio::select! {
                notice = self.notices.recv() => notice,
                _ = self.closed.wait_for(|closed| *closed) => return false,
            };
            match (notice.as_deref(), self.only) {
                (Ok(Topic::Players(players)), Some(player)) if !players.contains(&player) => {}
                (Err(broadcast::error::RecvError::Closed), _) => return false,
                _ => {
                    // One look at the page covers whatever else is waiting.
                    self.notices = self.notices.resubscribe();
                    return true;
                }
            }
        }
    }
}

/// Passes the database's notices to this process's pages, for ever.
pub async fn relay(app: App) {
    loop {
        if let Err(error) = relay_until_disconnected(&app).await {
            tracing::debug!("live updates are interrupted: {error}");
        }
        tokio::time::sleep(RECONNECT_AFTER).await;
    }
}

/// Ends every watcher, so that their connections do not hold up the server's stop.
pub fn close(app: &App) {
    app.hub.closed.send_replace(true);
}

async fn relay_until_disconnected(app: &App) -> Result<()> {
    let mut conn = notices::listen(&app.pool).await?;
    // Anything may have happened while nobody was listening.
    app.hub.tell_everyone();
    let mut payloads = std::pin::pin!(notices::payloads(&mut conn));
    while let Some(payload) = payloads.next().await {
        if let Ok(notice) = serde_json::from_str(&payload?) {
            app.hub.tell(notice);
        }
    }
    Ok(())
}
