//! The one way in which an event changes: lock it, load, save with a history record, commit, notify.

use std::sync::Arc;

use adjutant_domain::rulesets::Pack;
use anyhow::anyhow;
use chrono::Utc;
use tokio::sync::OwnedMutexGuard;

use super::access::{Participant, Staff, Visit};
use super::intent::Intent;
use super::live::{Notice, Topic};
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
    news: Vec<String>,
    before: Option<Arc<Snapshot>>,
    transaction: Transaction,
    pub(super) visit: Visit,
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

    /// For the work of several requests, whose receipts the caller must check.
    pub async fn for_several(visit: &Visit) -> Result<Self> {
        let mut visit = visit.clone();
        visit.app.intent = Intent::default();
        Self::by_public(&visit).await
    }

    async fn begin(visit: &Visit, actor: String) -> Result<Self> {
        let turn = Arc::clone(&visit.open.writer).lock_owned().await;
        let mut transaction = Transaction::begin(&visit.app.pool).await?;
        let event = store::events::lock(transaction.conn(), visit.event().id).await?;
        visit.app.intent.claim(transaction.conn()).await?;
        let (topic, news) = (Topic::Everyone, Vec::new());
        Ok(Self { event, actor, topic, news, before: None, transaction, visit: visit.clone(), _turn: turn })
    }

    fn unless_closed(self) -> Result<Self> {
        self.event.check_open().map(|()| self)
    }

    /// The connection and the event's id, which every query within an event takes.
    pub fn store(&mut self) -> (&mut Conn, EventId) {
        (self.transaction.conn(), self.event.id)
    }

    /// The whole event as it was before this change. The first call must come before anything is saved.
    pub async fn snapshot(&mut self) -> Result<Arc<Snapshot>> {
        let kept = || self.visit.open.kept().filter(|kept| kept.event.revision == self.event.revision - 1);
        let snapshot = match self.before.clone().or_else(kept) {
            Some(snapshot) => snapshot,
            None => Arc::new(store::snapshots::load(self.transaction.conn(), self.event.clone()).await?),
        };
        self.before = Some(Arc::clone(&snapshot));
        Ok(snapshot)
    }

    pub async fn pack(&mut self) -> Result<Pack> {
        store::events::pack(self.transaction.conn(), self.event.id).await
    }

    /// Saves edits made to [`event`](Self::event).
    pub async fn save_event(&mut self) -> Result<()> {
        store::events::update(self.transaction.conn(), &mut self.event).await
    }

    pub async fn save_hall(&mut self) -> Result<()> {
        store::events::set_hall(self.transaction.conn(), self.event.id, &self.event.hall).await
    }

    /// Spares every other player's phone the news of this change.
    pub fn tell_only(&mut self, players: impl IntoIterator<Item = PlayerId>) {
        self.topic = Topic::Players(players.into_iter().collect());
    }

    /// Adds a sentence to what the caller is told once the change is saved.
    pub fn tell(&mut self, news: impl Into<String>) {
        self.news.push(news.into());
    }

    pub async fn commit(self, record: Record) -> Result<()> {
        let actor = self.actor.clone();
        self.commit_each(vec![(actor, record)]).await.map(drop)
    }

    /// Commits the work of one or more actors, each under a revision of its own, and returns the last.
    pub async fn commit_each(mut self, records: Vec<(String, Record)>) -> Result<i64> {
        let (event, made_at) = (self.event.id, Utc::now());
        let entry = |((actor, record), revision)| Entry { revision, made_at, actor, record };
        let entries: Vec<Entry> = records.into_iter().zip(self.event.revision..).map(entry).collect();
        let last = entries.last().ok_or_else(|| Error::internal(anyhow!("a change has no record")))?.revision;
        let notice = serde_json::to_string(&Notice { event, topic: self.topic }).map_err(Error::internal)?;
        store::history::conclude(self.transaction.conn(), event, &entries, &notice).await?;
        self.transaction.commit().await?;
        self.visit.seen.note(last);
        self.visit.app.intent.note_saved(self.news);
        self.visit.app.keeper.note_change(event);
        Ok(last)
    }

    /// The one change that leaves no history.
    pub async fn delete_event(mut self) -> Result<()> {
        store::events::delete(self.transaction.conn(), self.event.id).await?;
        self.visit.app.commit(self.transaction).await?;
        self.visit.app.keeper.note_change(self.event.id);
        Ok(())
    }
}
