//! Telling open pages that their event has changed, whichever process changed it.

use std::sync::Arc;
use std::time::Duration;

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::roster::Roster;
use futures_util::StreamExt;
use futures_util::future::select_all;
use tokio::sync::watch;

use super::App;
use super::access::Visit;
use super::state::rush::Rush;
use crate::error::Result;
use crate::store::notices;

const RECONNECT_AFTER: Duration = Duration::from_secs(1);

/// One open page.
pub struct Watcher {
    channels: Vec<watch::Receiver<()>>,
    rush: Arc<Rush>,
}

pub enum Heard {
    Change,
    Nothing,
    /// The server is stopping.
    Stop,
}

impl Watcher {
    /// Starts watching, for `only` one player's news if that is set, and says whether the event has
    /// already moved on from the revision `seen`.
    pub async fn start(visit: &Visit, only: Option<EntryId>, seen: Option<i64>) -> Result<(Self, bool)> {
        let (app, event) = (&visit.app, visit.event());
        let mut channels: Vec<Option<EntryId>> = vec![only];
        if let Some(player) = only.filter(|_| !event.settings.is_singles()) {
            // Every game of their team's match has a team-mate in it.
            let roster: &Roster = &visit.tournament().await?.roster;
            let team: Option<EntryId> = roster.get(player).and_then(Entry::team);
            // Someone who is alone may be put in any team.
            channels.extend(team.is_none().then_some(None));
            let mates = team.into_iter().flat_map(|team| roster.members(team)).map(|member| member.id);
            channels.extend(team.into_iter().chain(mates.filter(|mate| *mate != player)).map(Some));
        }
        let watcher = Self {
            channels: channels.into_iter().map(|only| app.hub.subscribe(event.id, only)).collect(),
            rush: Arc::clone(&app.rush),
        };
        // Read after subscribing, so that no change can fall between the two.
        let now = app.open_events.look_up(&app.pool, &event.slug).await?;
        Ok((watcher, seen.is_some_and(|seen| now.is_none_or(|now| seen < now.revision))))
    }

    /// Waits for a change, or for several, but no longer than `patience`.
    pub async fn listen(&mut self, patience: Duration) -> Heard {
        let changes = select_all(self.channels.iter_mut().map(|channel| Box::pin(channel.changed())));
        match tokio::time::timeout(patience, changes).await {
            Ok((Ok(()), ..)) => {}
            Ok((Err(_), ..)) => return Heard::Stop,
            Err(_) => return Heard::Nothing,
        }
        // A page that is told only when it could be served loads once for a whole rush.
        self.rush.wait_for_calm().await;
        self.channels.iter_mut().for_each(watch::Receiver::mark_unchanged);
        Heard::Change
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
    app.hub.close();
}

async fn relay_until_disconnected(app: &App) -> Result<()> {
    let mut conn = notices::listen(&app.pool).await?;
    // Anything may have happened while nobody was listening.
    app.hub.tell_every_event();
    let mut payloads = std::pin::pin!(notices::payloads(&mut conn));
    while let Some(payload) = payloads.next().await {
        if let Ok(notice) = serde_json::from_str(&payload?) {
            app.hub.tell(notice);
        }
    }
    Ok(())
}
