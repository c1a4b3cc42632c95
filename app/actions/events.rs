//! Creating an event, changing its settings, and ending it.

use adjutant_domain::rulesets::{self, Pack};
use chrono::Utc;
use serde_json::Value;

use super::access::{Organiser, Staff};
use super::change::Change;
use super::duties::Own;
use super::{App, secrets};
use crate::error::{Error, Result, check_fresh};
use crate::model::event::{self, Event, LARGEST_SEED, Settings};
use crate::model::history::{Entry, Record};
use crate::model::patch::Patch;
use crate::model::text;
use crate::store::{self, Transaction};

const READ_ONLY: [&str; 2] = ["status", "revision"];
const LISTED_IN_PUBLIC: i64 = 50;

/// An event's address.
pub enum Slug {
    Exactly(String),
    /// Made from its name, with a number if that is taken.
    FromName,
}

pub async fn create(app: &App, organiser: &Organiser, slug: Slug, patch: Patch) -> Result<Event> {
    let pack = chosen_pack(patch.get("ruleset"))?;
    let seed = u64::from_le_bytes(secrets::random_bytes()?) & LARGEST_SEED;
    let settings = patch.ignoring(&READ_ONLY).apply(&Settings::defaults(&pack, seed))?.checked(&pack)?;
    let candidates: Vec<String> = match slug {
        Slug::Exactly(slug) => event::check_slug(&slug).map(|()| vec![slug])?,
        Slug::FromName => {
            let stem = event::slug_for(&settings.name);
            let unique = u32::from_le_bytes(secrets::random_bytes()?);
            [stem.clone()].into_iter().chain((2..10).chain([unique]).map(|n| format!("{stem}-{n}"))).collect()
        }
    };

    let mut transaction = Transaction::begin(&app.pool).await?;
    for slug in &candidates {
        if let Some(event) =
            store::events::insert(transaction.conn(), organiser.id(), slug, &settings, &pack).await?
        {
            let (actor, record) = (organiser.email().to_owned(), Record::new("Created the event"));
            let entry = Entry { revision: event.revision, made_at: Utc::now(), actor, record };
            store::history::insert(transaction.conn(), event.id, entry).await?;
            transaction.commit().await?;
            return Ok(event);
        }
    }
    Err(Error::conflict("Another event already has that address (its slug). Choose a different one.")
        .at("slug"))
}

pub async fn update(staff: &Staff, mut patch: Patch) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    check_fresh("The event", patch.version, change.event.version)?;
    if patch.take::<String>("slug")?.is_some_and(|slug| slug != change.event.slug) {
        return Err(Error::invalid(
            "An event’s address (its slug) cannot change, since links to it are in use.",
        )
        .at("slug"));
    }
    let snapshot = change.snapshot().await?;
    let before = &snapshot.event.settings;
    let settings = patch.clone().ignoring(&READ_ONLY).apply(before)?;
    let new_pack =
        (settings.ruleset != before.ruleset).then(|| chosen_pack(patch.get("ruleset"))).transpose()?;
    let settings = settings.checked(new_pack.as_ref().unwrap_or(&snapshot.pack))?;
    if settings == *before {
        return Ok(());
    }
    if (settings.rounds as usize) < snapshot.rounds.len() {
        let drawn = snapshot.rounds.len();
        return Err(Error::conflict(format!(
            "Round {drawn} has been drawn. Delete it to have fewer rounds."
        ))
        .at("rounds"));
    }
    if let Some(pack) = new_pack {
        if !snapshot.roster.all().is_empty() {
            return Err(Error::conflict(
                "The game cannot change once there are players. Create a new event.",
            )
            .at("ruleset"));
        }
        let (conn, event) = change.store();
        store::events::set_pack(conn, event, &pack).await?;
    }
    let record = Record::new("Changed the settings").comparing(before, &settings);
    change.event.settings = settings;
    change.save_event().await?;
    change.commit(record).await
}

/// Ends the event: its standings are final, and nothing in it changes until it is reopened.
pub async fn close(staff: &Staff, version: Option<i64>) -> Result<()> {
    let mut change = Change::even_if_closed(staff).await?;
    let snapshot = change.snapshot().await?;
    if let Some(round) = snapshot.published().iter().find(|round| round.awaited().next().is_some()) {
        return Err(Error::conflict(format!(
            "Round {} still waits for a result (table {}). Enter it, or postpone the game, and then close the event.",
            round.number,
            text::list(round.awaited().map(|game| game.table))
        )));
    }
    set_closed(change, version, true).await
}

pub async fn reopen(staff: &Staff, version: Option<i64>) -> Result<()> {
    set_closed(Change::even_if_closed(staff).await?, version, false).await
}

pub async fn delete(staff: &Staff<Own>) -> Result<()> {
    Change::even_if_closed(staff).await?.delete_event().await
}

pub async fn run_by(app: &App, organiser: &Organiser) -> Result<Vec<Event>> {
    store::events::run_by(&mut *app.pool.get().await?, organiser.id()).await
}

pub async fn latest(app: &App) -> Result<Vec<Event>> {
    store::events::latest(&mut *app.pool.get().await?, LISTED_IN_PUBLIC).await
}

async fn set_closed(mut change: Change, version: Option<i64>, closed: bool) -> Result<()> {
    if change.event.closed == closed {
        return Ok(());
    }
    check_fresh("The event", version, change.event.version)?;
    change.event.closed = closed;
    change.save_event().await?;
    change.commit(Record::new(if closed { "Closed the event" } else { "Reopened the event" })).await
}

fn chosen_pack(id: Option<&Value>) -> Result<Pack> {
    let packs = rulesets::built_in();
    packs.iter().find(|pack| id.is_some_and(|id| id == pack.id())).cloned().ok_or_else(|| {
        let known = text::list(packs.iter().map(Pack::id));
        Error::invalid(format!("The ruleset is missing or unknown. The built-in ones are {known}."))
            .at("ruleset")
    })
}
