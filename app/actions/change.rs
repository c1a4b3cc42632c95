//! The one way in which an event changes: lock it, load, save with a history record, commit, notify.

use std::sync::Arc;

use adjutant_domain::rulesets::Pack;
use chrono::Utc;
use tokio::sync::OwnedMutexGuard;

use super::access::{Participant, Staff, Visit};
use super::archives::keeper::Keeper;
use super::live::{Notice, Topic};
use super::open_events::OpenEvent;
use crate::error::{Error, Result};
use crate::model::event::Event;
use crate::model::history::{self, Entry, Record};
use crate::model::ids::{EventId, PlayerId};
use crate::model::snapshot::Snapshot;
use crate::store::{self, Conn, Transaction};

/// The sole right to change an event, across every process. Dropping it undoes whatever was saved.
pub(super) struct Change {
    /// As it stands under the lock, with the revision that this change will be.
    pub event: Event,
    pub actor: String,
    topic: Topic,
    transaction: Transaction,
    open: Arc<OpenEvent>,
    keeper: Arc<Keeper>,
    _turn: OwnedMutexGuard<()>,
}

impl Change {
    pub async fn by_staff<D>(staff: &Staff<D>) -> Result<Self> {
        Self::even_if_closed(staff).await?.unless_closed()
    }

    pub async fn even_if_closed<D>(staff: &Staff<D>) -> Result<Self> {
        Self::begin(staff, staff.organiser().email().to_owned()).await
    }

    pub async fn by_player(player: &Participant) -> Result<Self> {
        Self::begin(player, history::mention(player.id())).await?.unless_closed()
    }

    pub async fn by_public(visit: &Visit) -> Result<Self> {
        Self::begin(visit, "A visitor".to_owned()).await?.unless_closed()
    }

    async fn begin(visit: &Visit, actor: String) -> Result<Self> {
        let turn = Arc::clone(&visit.open.writer).lock_owned().await;
        let mut transaction = Transaction::begin(&visit.app.pool).await?;
        let event = store::events::lock(transaction.conn(), visit.event().id).await?;
        Ok(Self {
            event,
            actor,
            topic: Topic::Everyone,
            transaction,
            open: Arc::clone(&visit.open),
            keeper: Arc::clone(&visit.app.keeper),
            _turn: turn,
        })
    }

    fn unless_closed(self) -> Result<Self> {
        if self.event.closed {
            return Err(Error::conflict("The event is closed. The organiser can reopen it to make changes."));
        }
        Ok(self)
    }

    /// The connection and the event's id, which every query within an event takes.
    pub fn store(&mut self) -> (&mut Conn, EventId) {
        (self.transaction.conn(), self.event.id)
    }

    /// The whole event as it was before this change. Call it before saving anything.
    pub async fn snapshot(&mut self) -> Result<Arc<Snapshot>> {
        match self.open.kept().filter(|kept| kept.event.revision == self.event.revision - 1) {
            Some(kept) => Ok(kept),
            None => Ok(Arc::new(store::snapshots::load(self.transaction.conn(), self.event.clone()).await?)),
        }
    }

    pub async fn pack(&mut self) -> Result<Pack> {
        store::events::pack(self.transaction.conn(), self.event.id).await
    }

    /// Saves edits made to [`event`](Self::event).
    pub async fn save_event(&mut self) -> Result<()> {
        store::events::update(self.transaction.conn(), &mut self.event).await
    }

    /// Spares every other player's phone the news of this change.
    pub fn tell_only<const N: usize>(&mut self, players: [PlayerId; N]) {
        self.topic = Topic::Players(players.into());
    }

    pub async fn commit(mut self, record: Record) -> Result<()> {
        let entry = Entry { revision: self.event.revision, made_at: Utc::now(), actor: self.actor, record };
        let notice = serde_json::to_string(&Notice { event: self.event.id, topic: self.topic })
            .map_err(Error::internal)?;
        store::history::insert_and_notify(self.transaction.conn(), self.event.id, entry, &notice).await?;
        self.transaction.commit().await?;
        self.open.note_commit(self.event.revision);
        self.keeper.note_change(self.event.id);
        Ok(())
    }

    /// The one change that leaves no history.
    pub async fn delete_event(mut self) -> Result<()> {
        store::events::delete(self.transaction.conn(), self.event.id).await?;
        self.transaction.commit().await
    }
}
