//! Entering players, and editing them.

use std::net::IpAddr;

use adjutant_domain::commands::Change;
use adjutant_domain::commands::many_players::Treatment;
use adjutant_domain::history::Actor;
use adjutant_domain::ids::{ArmyId, EntryId};
use adjutant_domain::refusal::Refusal;
use adjutant_domain::rulesets::Pack;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Details, Entry};
use adjutant_domain::tournament::questions::Answers;

use super::access::{Participant, Staff, Visit};
use super::links;
use super::lock::Lock;
use crate::error::{Error, Kind, Result};
use crate::patch::Patch;
use crate::store;

const READ_ONLY: [&str; 6] = ["id", "entry", "team", "token", "code", "owes"];
const PUBLIC_FIELDS: [&str; 5] = ["name", "club", "email", "armies", "answers"];

/// A new player, with the secret of their private link.
pub struct Entered {
    pub player: Entry,
    pub token: String,
    pub pack: Pack,
    /// Whether they, or their team, must wait for a place.
    pub is_waiting: bool,
}

impl Entered {
    fn new(visit: &Visit, tournament: &Tournament, player: Entry) -> Self {
        let is_waiting: bool = tournament.roster.entrant_of(&player).is_waiting();
        Self { token: links::token_of(visit, &player), pack: tournament.pack.clone(), is_waiting, player }
    }
}

pub async fn sign_up(visit: &Visit, from: IpAddr, patch: Patch) -> Result<Entered> {
    sign_up_by(visit, from, patch, |change, details| change.sign_up(details)).await
}

/// `command` enters the player, with the details that they may give.
pub(super) async fn sign_up_by(
    visit: &Visit,
    from: IpAddr,
    patch: Patch,
    command: impl FnOnce(&mut Change<'_>, Details) -> Result<Entry, Refusal>,
) -> Result<Entered> {
    if let Some(field) = patch.field_names().find(|field| !PUBLIC_FIELDS.contains(field)) {
        return Err(Error::invalid(format!(
            "A sign-up takes {}, but not `{field}`.",
            text::list(PUBLIC_FIELDS)
        )));
    }
    let details: Details = patch.apply(&Details::default())?;
    visit.app.limits.check_sign_up(from)?;
    let mut lock: Lock = match Lock::by_public(visit).await {
        Err(error) if error.kind == Kind::Repeated => return entered_earlier(visit).await?.ok_or(error),
        lock => lock?,
    };
    let player: Entry = lock.create(|change| command(change, details)).await?;
    if let Some(receipt) = visit.app.intent.receipt() {
        store::receipts::note_entered(lock.store().0, receipt, player.id).await?;
    }
    // They were a visitor until now.
    for act in &mut lock.done {
        act.actor = Actor::Player(player.id);
    }
    commit_entry(visit, lock, player).await
}

pub async fn add(staff: &Staff, patch: Patch) -> Result<Entered> {
    let details: Details = patch.ignoring(&READ_ONLY).apply(&Details::default())?;
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let player: Entry = lock.create(|change| change.add_player(details)).await?;
    commit_entry(staff, lock, player).await
}

/// Adds them all, or none.
pub async fn add_many(staff: &Staff, new: Vec<Details>) -> Result<Vec<Entry>> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let players: Vec<Entry> = lock.create(|change| change.add_players(new)).await?;
    lock.commit().await?;
    Ok(players)
}

pub async fn update(staff: &Staff, id: EntryId, patch: Patch) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    lock.event.check_open()?;
    let (tournament, version) = (lock.tournament().await?, patch.version);
    let before: &Entry = tournament.roster.player(id)?;
    let details: Details = patch.ignoring(&READ_ONLY).apply(&before.details)?;
    let mut with_lists: Vec<ArmyId> = Vec::new();
    if details.armies != before.details.armies {
        let (conn, event) = lock.store();
        for (army, _) in before.armies() {
            let is_written: bool =
                store::lists::get(conn, event, army).await?.approval.working_copy().is_some();
            with_lists.extend(is_written.then_some(army));
        }
    }
    lock.run(|change| change.edit_player(id, details, version, &with_lists)).await
}

pub async fn set_contact(player: &Participant, contact: Option<String>) -> Result<()> {
    Lock::by_player(player).await?.run(|change| change.set_contact(player.id(), contact)).await
}

pub async fn answer(player: &Participant, answers: &Answers, seen: Option<i64>) -> Result<()> {
    Lock::by_player(player).await?.run(|change| change.answer(player.id(), answers, seen)).await
}

/// Returns how many entries it has changed.
pub async fn treat(staff: &Staff, players: &[EntryId], treatment: Treatment) -> Result<usize> {
    Lock::by_staff(staff).await?.run(|change| change.treat_players(players, treatment)).await
}

async fn commit_entry(visit: &Visit, lock: Lock, player: Entry) -> Result<Entered> {
    lock.commit().await?;
    Ok(Entered::new(visit, &*visit.tournament().await?, player))
}

/// Whom this very form has entered already, unless their link has been replaced since.
async fn entered_earlier(visit: &Visit) -> Result<Option<Entered>> {
    let Some(receipt) = visit.app.intent.receipt() else { return Ok(None) };
    let id = store::receipts::entered(&mut *visit.app.pool.get().await?, receipt).await?;
    let tournament = visit.clone().caught_up().await?.tournament().await?;
    let player = id.and_then(|id| tournament.roster.get(id)).filter(|player| player.link_generation == 1);
    Ok(player.map(|player| Entered::new(visit, &tournament, player.clone())))
}
