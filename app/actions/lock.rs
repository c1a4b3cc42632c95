//! The one way in which an event changes: lock it, load, decide, save with a history record, commit, notify.

use std::sync::Arc;

use adjutant_domain::commands::{Audience, Change, Changes, Context, Effects};
use adjutant_domain::history::{Act, Actor, Deed, Logged, PlayerDeed, Record};
use adjutant_domain::ids::{EntryId, EventId, HoldsIds};
use adjutant_domain::refusal::Refusal;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::scenario::Background;
use chrono::{DateTime, Utc};
use tokio::sync::OwnedMutexGuard;

use super::access::{Participant, Staff, Visit};
use super::linking::{Relinking, Trust};
use super::off_thread;
use super::state::hub::Notice;
use super::state::intent::Intent;
use crate::error::{Error, Result};
use crate::store::new_ids::Numbering;
use crate::store::outbox::Letter;
use crate::store::{self, Conn, Transaction};

/// The sole right to change an event, across every process. Dropping it undoes whatever was saved.
pub(super) struct Lock {
    /// As it stood when it was locked, with the revision that this change will be.
    pub event: Event,
    pub actor: Actor,
    /// What has been saved so far, each to have a revision of its own. Without any, nothing is committed.
    pub done: Vec<Act>,
    pub audience: Audience,
    news: Vec<String>,
    before: Option<Arc<Tournament>>,
    background: Option<Arc<Background>>,
    /// As a command has left it.
    after: Option<Tournament>,
    transaction: Transaction,
    visit: Visit,
    _turn: OwnedMutexGuard<()>,
}

/// One of the domain's commands, with its arguments.
pub(super) trait Command<T>: FnOnce(&mut Change<'_>) -> Result<T, Refusal> {}

impl<T, F: FnOnce(&mut Change<'_>) -> Result<T, Refusal>> Command<T> for F {}

impl Lock {
    pub async fn by_staff<D>(staff: &Staff<D>) -> Result<Self> {
        Self::begin(staff, staff.organiser().as_actor()).await
    }

    pub async fn by_player(player: &Participant) -> Result<Self> {
        Self::begin(player, Actor::Player(player.id())).await
    }

    pub async fn by_public(visit: &Visit) -> Result<Self> {
        Self::begin(visit, Actor::Visitor).await
    }

    /// For the work of several requests, whose receipts the caller must check.
    pub async fn for_several(visit: &Visit) -> Result<Self> {
        let mut visit: Visit = visit.clone();
        visit.app.intent = Intent::default();
        Self::by_public(&visit).await
    }

    async fn begin(visit: &Visit, actor: Actor) -> Result<Self> {
        let turn: OwnedMutexGuard<()> = Arc::clone(&visit.open.writer).lock_owned().await;
        let mut transaction: Transaction = Transaction::begin(&visit.app.pool).await?;
        let event: Event = store::events::lock(transaction.conn(), visit.event().id).await?;
        visit.app.intent.take_receipt(transaction.conn()).await?;
        let (done, audience, news, before, background, after) = Default::default();
        Ok(Self {
            event,
            actor,
            done,
            audience,
            news,
            before,
            background,
            after,
            transaction,
            visit: visit.clone(),
            _turn: turn,
        })
    }

    /// The connection and the event's id, which every query within an event takes.
    pub fn store(&mut self) -> (&mut Conn, EventId) {
        (self.transaction.conn(), self.event.id)
    }

    /// As it was before this change. The first call must come before any of it is saved.
    pub async fn tournament(&mut self) -> Result<Arc<Tournament>> {
        if let Some(before) = &self.before {
            return Ok(Arc::clone(before));
        }
        let event: Event = Event { revision: self.event.revision - 1, ..self.event.clone() };
        let before: Arc<Tournament> = self.visit.open.tournament_at(self.transaction.conn(), event).await?;
        self.before = Some(Arc::clone(&before));
        Ok(before)
    }

    /// As it stood when the event was locked.
    pub async fn background(&mut self) -> Result<Arc<Background>> {
        if let Some(background) = &self.background {
            return Ok(Arc::clone(background));
        }
        let tournament: Arc<Tournament> = self.tournament().await?;
        let background: Background =
            store::scenarios::background(self.transaction.conn(), &tournament).await?;
        Ok(Arc::clone(self.background.insert(Arc::new(background))))
    }

    /// Carries out a command, and commits.
    pub async fn run<T>(mut self, command: impl Command<T>) -> Result<T> {
        let (answer, changes) = self.decide(command).await?;
        self.save(changes).await?;
        self.commit().await?;
        Ok(answer)
    }

    /// The same for a command that can take seconds.
    pub async fn run_off_thread(mut self, command: impl Command<()> + Send + 'static) -> Result<()> {
        let ((), changes) = self.decide_off_thread(command).await?;
        self.save(changes).await?;
        self.commit().await.map(drop)
    }

    /// Carries out a command whose answer is something new, and gives that its lasting ids.
    pub async fn create<T: HoldsIds>(&mut self, command: impl Command<T>) -> Result<T> {
        let (mut new, changes) = self.decide(command).await?;
        self.save(changes).await?.apply(&mut new);
        Ok(new)
    }

    /// A command's answer and its changes, which are not saved yet.
    pub async fn decide<T>(&mut self, command: impl Command<T>) -> Result<(T, Option<Changes>)> {
        let background: Arc<Background> = self.background_for_roster().await?;
        carry_out(&*self.tournament().await?, self.visit.plays_as(), &background, command)
    }

    /// The same for a command that can take seconds.
    pub async fn decide_off_thread<T: Send + 'static>(
        &mut self,
        command: impl Command<T> + Send + 'static,
    ) -> Result<(T, Option<Changes>)> {
        let (before, plays_as) = (self.tournament().await?, self.visit.plays_as());
        let background: Arc<Background> = self.background_for_roster().await?;
        off_thread(move || carry_out(&before, plays_as, &background, command)).await
    }

    /// Where there are fixtures or team matches, any change to the players can make games.
    async fn background_for_roster(&mut self) -> Result<Arc<Background>> {
        if self.tournament().await?.games_follow_roster() {
            self.background().await
        } else {
            Ok(Arc::default())
        }
    }

    /// Refuses until the caller has agreed to whatever the changes discard.
    pub async fn save(&mut self, changes: Option<Changes>) -> Result<Numbering> {
        let Some(mut changes) = changes else { return Ok(Numbering::default()) };
        if !changes.effects.losses.is_empty() {
            self.visit.confirm_loss(&changes.effects.losses.join(" "))?;
        }
        let before: Arc<Tournament> = self.tournament().await?;
        let (conn, event) = (self.transaction.conn(), self.event.id);
        let numbering: Numbering = Numbering::settle(conn, &mut changes).await?;
        let Effects { losses: _, news, mail, audience, set_ups, list_settings, history } = changes.effects;
        let is_erased = |player: &Entry| {
            changes.record.deed == Deed::Player { player: player.id, did: PlayerDeed::Erased }
        };
        let relinking: Relinking<'_> =
            Relinking::begin(conn, &before.roster, &changes.after.roster, is_erased).await?;
        store::tournaments::save(conn, &before, &changes.after).await?;
        relinking
            .finish(conn, event, if self.actor == Actor::Visitor { Trust::Suggest } else { Trust::Accept })
            .await?;
        store::scenarios::save_set_ups(conn, event, set_ups).await?;
        store::history::save(conn, event, history).await?;
        if let Some(settings) = list_settings {
            let (_, version) = store::lists::settings(conn, event).await?;
            store::lists::save_settings(conn, event, settings, version + 1).await?;
        }
        for (player, mail) in mail {
            self.visit.app.queue_mail(conn, &Letter::to_player(event, player, mail)).await?;
        }
        // So every test shows that saving loses nothing.
        if cfg!(debug_assertions) {
            store::tournaments::check_saved(conn, &changes.after).await?;
        }
        self.after = Some(changes.after);
        self.news.extend(news);
        self.audience = audience;
        self.log(changes.record);
        Ok(numbering)
    }

    pub fn log(&mut self, record: Record) {
        self.done.push(Act { actor: self.actor.clone(), record });
    }

    /// Adds a sentence to what the caller is told once the change is saved.
    pub fn tell(&mut self, news: &str) {
        self.news.push(news.to_owned());
    }

    /// Returns the event's revision afterwards.
    pub async fn commit(mut self) -> Result<i64> {
        if self.done.is_empty() {
            return Ok(self.event.revision - 1);
        }
        let (event, made_at): (EventId, DateTime<Utc>) = (self.event.id, Utc::now());
        let numbered = self.done.into_iter().zip(self.event.revision..);
        let history: Vec<Logged> =
            numbered.map(|(act, revision)| Logged { revision, made_at, act }).collect();
        let notice: String =
            serde_json::to_string(&Notice { event, audience: self.audience }).map_err(Error::internal)?;
        let revision: i64 =
            store::history::conclude(self.transaction.conn(), event, history, &notice).await?;
        self.transaction.commit().await?;
        if let Some(after) = self.after {
            self.visit.open.keep(Arc::new(after));
        }
        self.visit.seen.note(revision);
        self.visit.app.intent.note_saved(self.news);
        self.visit.app.archivist.note_change(event);
        Ok(revision)
    }

    /// Commits what has been saved without a command. Of the players' phones, only those of `players` hear of it.
    pub async fn commit_for(mut self, players: &[EntryId], record: Record) -> Result<()> {
        self.audience = Audience::Players(players.to_vec());
        self.log(record);
        self.commit().await.map(drop)
    }

    /// The one change that leaves no history.
    pub async fn delete_event(mut self) -> Result<()> {
        let (conn, event) = self.store();
        store::people::lock(conn).await?;
        store::events::delete(conn, event).await?;
        store::people::forget_unseen(conn).await?;
        self.visit.app.commit(self.transaction).await?;
        self.visit.app.archivist.note_change(self.event.id);
        Ok(())
    }
}

fn carry_out<T>(
    before: &Tournament,
    plays_as: Option<EntryId>,
    background: &Background,
    command: impl Command<T>,
) -> Result<(T, Option<Changes>)> {
    let mut change: Change<'_> = Change::new(before, Context { now: Utc::now(), plays_as });
    let answer: T = command(&mut change)?;
    Ok((answer, change.finish(background)?))
}
