//! Who is asking. Actions take these types as proof, and only this file can make them, so a
//! forgotten check does not compile.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use adjutant_domain::history::Actor;
use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::staff::Post;
use adjutant_domain::tournament::whole_event::Digest;
use adjutant_domain::tournament::{Tournament, slug};

use super::App;
use super::duties::{Duty, Organise};
use super::secrets::{self, same_secret};
use super::state::open_events::{OpenEvent, SeenRevision};
use crate::error::{Error, Result};
use crate::ids::OrganiserId;
use crate::store;
use crate::store::accounts::Account;
use crate::store::players::Link;

/// Whoever a request's tokens prove it to be from. One browser can be both organiser and player.
#[derive(Clone, Default)]
pub struct Caller {
    pub organiser: Option<Organiser>,
    pub player: Option<LinkHolder>,
}

/// Proof of an organiser's account.
#[derive(Clone)]
pub struct Organiser {
    id: OrganiserId,
    email: String,
}

/// Proof of a player's private link.
#[derive(Clone, Copy)]
pub struct LinkHolder {
    event: EventId,
    player: EntryId,
    digest: Digest,
    /// That of the event when this request checked the link, unless an archive carried the link there.
    revision: Option<i64>,
}

/// A look at one event, by anyone.
#[derive(Clone)]
pub struct Visit {
    pub(super) app: App,
    pub(super) open: Arc<OpenEvent>,
    pub(super) seen: SeenRevision,
    event: Arc<Event>,
    caller: Caller,
    post: Option<Post>,
    /// In doubles, the pair of each player whom the caller is.
    pairs: Vec<(EntryId, EntryId)>,
}

/// Proof that the caller is on the event's staff, in a role that has the duty `D`.
pub struct Staff<D = Organise> {
    visit: Visit,
    organiser: Organiser,
    duty: PhantomData<D>,
}

/// Proof that the caller plays in the event.
#[derive(Clone)]
pub struct Participant {
    visit: Visit,
    player: EntryId,
}

/// Proof that the caller speaks for a team: they are its captain, or either partner of a pair.
pub struct Captain {
    player: Participant,
    team: EntryId,
}

impl Organiser {
    /// The organiser whose sign-in or API token this is.
    pub async fn from_token(app: &App, token: &str) -> Result<Option<Self>> {
        let account =
            store::accounts::by_credential(&mut *app.pool.get().await?, &secrets::digest(token)).await?;
        Ok(account.map(Self::vouched_for))
    }

    /// For actions that have checked a password, or that run at the server's own command line.
    pub(super) fn vouched_for(account: Account) -> Self {
        Self { id: account.id, email: account.email }
    }

    pub fn id(&self) -> OrganiserId {
        self.id
    }

    pub fn email(&self) -> &str {
        &self.email
    }

    pub(super) fn as_actor(&self) -> Actor {
        Actor::Staff(self.email.clone())
    }

    pub async fn staff_of<D: Duty>(&self, app: &App, slug: &str) -> Result<Staff<D>> {
        Caller { organiser: Some(self.clone()), player: None }.visit(app, slug).await?.staff()
    }
}

impl LinkHolder {
    pub async fn from_token(app: &App, token: &str) -> Result<Option<Self>> {
        let Some(player) = secrets::claimed_player(token) else { return Ok(None) };
        let (conn, digest) = (&mut *app.pool.get().await?, secrets::link_digest(token));
        if let Some(Link { event, revision, generation }) = store::players::link_of(conn, player).await? {
            let is_signed = |generation: i32| same_secret(token, &app.key.player_token(player, generation));
            if is_signed(generation) {
                return Ok(Some(Self { event, player, digest, revision: Some(revision) }));
            }
            // A link that has been replaced must not go on working in a copy of its event.
            if (1..generation).any(is_signed) {
                return Ok(None);
            }
        }
        let carried = store::archives::links::holder(conn, &digest, None).await?;
        Ok(carried.map(|(event, player)| Self { event, player, digest, revision: None }))
    }

    /// The same link in another event, if that was restored from an archive which carried it.
    async fn within(self, app: &App, event: EventId) -> Result<Self> {
        let carried =
            store::archives::links::holder(&mut *app.pool.get().await?, &self.digest, Some(event)).await?;
        Ok(carried.map_or(self, |(event, player)| Self { event, player, revision: None, ..self }))
    }

    /// Their event, if it has this address and this process has it up to date. That saves a query.
    fn known_event(self, app: &App, slug: &str) -> Option<Arc<Event>> {
        let kept: Arc<Tournament> = app.open_events.get(self.event).kept_since(self.revision?)?;
        (kept.event.slug == slug).then(|| Arc::new(kept.event.clone()))
    }

    pub async fn event(self, app: &App) -> Result<Event> {
        store::events::get(&mut *app.pool.get().await?, self.event).await
    }
}

impl Caller {
    pub fn is_anonymous(&self) -> bool {
        self.organiser.is_none() && self.player.is_none()
    }

    pub fn require_organiser(&self) -> Result<Organiser> {
        match (&self.organiser, self.player) {
            (Some(organiser), _) => Ok(organiser.clone()),
            (None, Some(_)) => Err(Error::forbidden("Only an organiser can do that. Sign in as one.")),
            (None, None) => Err(Error::not_signed_in("Sign in as an organiser to do that.")),
        }
    }

    pub async fn visit(mut self, app: &App, slug: &str) -> Result<Visit> {
        let absent = || Error::not_found("There is no event at this address. Check its spelling.");
        slug::check_slug(slug).map_err(|_| absent())?;
        let event: Arc<Event> = match self.player.and_then(|holder| holder.known_event(app, slug)) {
            Some(event) => event,
            None => app.open_events.look_up(&app.pool, slug).await?.ok_or_else(absent)?,
        };
        let post = match &self.organiser {
            Some(organiser) => {
                store::events::post(&mut *app.pool.get().await?, event.id, organiser.id).await?
            }
            None => None,
        };
        if let Some(holder) = self.player.filter(|holder| holder.event != event.id) {
            self.player = Some(holder.within(app, event.id).await?);
        }
        let (open, seen) = (app.open_events.get(event.id), SeenRevision::new(event.revision));
        let mut visit: Visit =
            Visit { app: app.clone(), open, seen, event, caller: self, post, pairs: Vec::new() };
        if visit.event.settings.doubles {
            visit.pairs = visit.load_pairs().await?;
        }
        Ok(visit)
    }
}

impl Visit {
    /// The event as it was when the visit began.
    pub fn event(&self) -> &Event {
        &self.event
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn is_staff(&self) -> bool {
        self.post.is_some()
    }

    pub fn has_duty<D: Duty>(&self) -> bool {
        self.post.is_some_and(|post| D::ROLES.contains(&post.role))
    }

    pub fn is_organiser(&self) -> bool {
        self.has_duty::<Organise>()
    }

    /// The entry of a member of staff who also plays, and so must not see what other players cannot.
    pub fn plays_as(&self) -> Option<EntryId> {
        self.post?.plays_as
    }

    /// The seed foretells every draw and die, so until the event closes it is only for organisers who do not play.
    pub fn sees_seed(&self) -> bool {
        self.event.closed || (self.is_organiser() && self.plays_as().is_none())
    }

    pub fn sees_standings(&self) -> bool {
        self.is_staff() || !self.event.holds_standings()
    }

    /// The tournament, for anything that gives the standings away.
    pub async fn with_standings(&self) -> Result<Arc<Tournament>> {
        if !self.sees_standings() {
            return Err(Error::not_found("The standings are being held back until prize-giving."));
        }
        self.tournament().await
    }

    pub fn player(&self) -> Option<EntryId> {
        self.caller
            .player
            .filter(|holder| holder.event == self.event.id)
            .map(|holder| holder.player)
            .or(self.plays_as())
    }

    /// Whom the games of that player name: they, or in doubles their pair.
    pub fn seated_as(&self) -> Option<EntryId> {
        self.player().map(|player| self.seat_holder(player))
    }

    /// The same for the [own entry](Self::plays_as) of a member of staff.
    pub fn staff_seated_as(&self) -> Option<EntryId> {
        self.plays_as().map(|player| self.seat_holder(player))
    }

    async fn load_pairs(&self) -> Result<Vec<(EntryId, EntryId)>> {
        let players: BTreeSet<EntryId> = self.player().into_iter().chain(self.plays_as()).collect();
        let mut pairs: Vec<(EntryId, EntryId)> = Vec::new();
        for player in players {
            let own: Entry =
                store::players::get(&mut *self.app.pool.get().await?, self.event.id, player).await?;
            pairs.extend(own.team().filter(|_| own.is_active()).map(|pair| (player, pair)));
        }
        Ok(pairs)
    }

    fn seat_holder(&self, player: EntryId) -> EntryId {
        self.pairs.iter().find(|(partner, _)| *partner == player).map_or(player, |(_, pair)| *pair)
    }

    /// The whole event, with any change that this visit has made.
    pub async fn tournament(&self) -> Result<Arc<Tournament>> {
        self.open.tournament(&self.app.pool, self.event.id, &self.seen).await
    }

    /// The same visit as of its tournament, which may be of a later revision than it began with.
    pub async fn caught_up(mut self) -> Result<Self> {
        let tournament = self.tournament().await?;
        if tournament.event.revision > self.event.revision {
            self.event = Arc::new(tournament.event.clone());
        }
        Ok(self)
    }

    /// Refuses until the caller has read `loss`, which says in whole sentences what would go, and has agreed.
    pub fn confirm_loss(&self, loss: &str) -> Result<()> {
        self.app.intent.confirm_loss(loss)
    }

    pub fn staff<D: Duty>(&self) -> Result<Staff<D>> {
        let organiser = self.caller.require_organiser()?;
        if !self.has_duty::<D>() {
            return Err(Error::forbidden(D::REFUSAL));
        }
        Ok(Staff { visit: self.clone(), organiser, duty: PhantomData })
    }

    pub fn participant(&self) -> Result<Participant> {
        const FIX: &str = "Open your private link for this event. The organiser can show it to you again.";
        match self.player() {
            Some(player) => Ok(Participant { visit: self.clone(), player }),
            None if self.caller.is_anonymous() => Err(Error::not_signed_in(FIX)),
            None => Err(Error::forbidden(FIX)),
        }
    }
}

impl<D> Staff<D> {
    pub fn organiser(&self) -> &Organiser {
        &self.organiser
    }
}

impl Participant {
    pub fn id(&self) -> EntryId {
        self.player
    }

    /// Whom their games name.
    pub fn seat_holder(&self) -> EntryId {
        self.visit.seat_holder(self.player)
    }

    pub async fn captain(&self) -> Result<Captain> {
        Ok(Captain { team: self.tournament().await?.team_led_by(self.player)?.id, player: self.clone() })
    }
}

impl Captain {
    pub fn team(&self) -> EntryId {
        self.team
    }
}

impl Deref for Captain {
    type Target = Participant;

    fn deref(&self) -> &Participant {
        &self.player
    }
}

impl<D> Deref for Staff<D> {
    type Target = Visit;

    fn deref(&self) -> &Visit {
        &self.visit
    }
}

impl Deref for Participant {
    type Target = Visit;

    fn deref(&self) -> &Visit {
        &self.visit
    }
}
