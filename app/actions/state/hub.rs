//! The open pages of this process, each waiting to hear that its event has changed.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use adjutant_domain::commands::Audience;
use adjutant_domain::ids::{EntryId, EventId};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

#[derive(Serialize, Deserialize)]
pub struct Notice {
    pub event: EventId,
    pub audience: Audience,
}

#[derive(Default)]
pub struct Hub(Mutex<Channels>);

#[derive(Default)]
struct Channels {
    /// One for each player's phones, so that a report wakes two and not the hall, and one for all other pages.
    senders: BTreeMap<(EventId, Option<EntryId>), watch::Sender<()>>,
    is_closed: bool,
}

impl Hub {
    pub fn tell(&self, Notice { event, audience }: Notice) {
        let senders = &mut self.channels().senders;
        let Audience::Players(players) = audience else {
            senders.retain(|(of, _), sender| *of != event || sender.send(()).is_ok());
            return;
        };
        for only in players.into_iter().map(Some).chain([None]) {
            if let Some(sender) = senders.get(&(event, only)) {
                sender.send_replace(());
            }
        }
    }

    /// Refreshes the desk and the projector, but no player's phone.
    pub fn tell_desks(&self, event: EventId) {
        self.tell(Notice { event, audience: Audience::NO_PLAYER });
    }

    pub fn tell_every_event(&self) {
        self.channels().senders.retain(|_, sender| sender.send(()).is_ok());
    }

    pub fn subscribe(&self, event: EventId, only: Option<EntryId>) -> watch::Receiver<()> {
        let mut channels = self.channels();
        if channels.is_closed {
            return watch::channel(()).1;
        }
        channels.senders.entry((event, only)).or_default().subscribe()
    }

    pub fn close(&self) {
        *self.channels() = Channels { is_closed: true, ..Channels::default() };
    }

    fn channels(&self) -> MutexGuard<'_, Channels> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
