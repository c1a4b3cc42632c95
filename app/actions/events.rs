//! Creating an event, changing its settings, and ending it.

use adjutant_domain::lists::Overrides;
use adjutant_domain::rulesets::Pack;
use chrono::Utc;
use serde_json::Value;

use super::access::{Organiser, Staff};
use super::change::Change;
use super::duties::{Organise, Own};
use super::{App, attendance, planning, rulesets, secrets};
use crate::error::{Error, Kind, Result, check_fresh};
use crate::model::event::{self, Event, LARGEST_SEED, Settings};
use crate::model::history::{Entry, Record};
use crate::model::patch::Patch;
use crate::model::snapshot::Snapshot;
use crate::model::text;
use crate::store::{self, Conn};

const READ_ONLY: [&str; 2] = ["status", "revision"];
const LISTED_IN_PUBLIC: i64 = 50;

/// An event's address.
pub enum Slug {
    Exactly(String),
    /// Made from its name, with a number if that is taken.
    FromName,
}

/// With `copy_of`, the slug of one of the organiser's events, it starts from that one's ruleset, settings,
/// scenarios and tables.
pub async fn create(app: &App, organiser: &Organiser, slug: Slug, mut patch: Patch) -> Result<Event> {
    let seed = u64::from_le_bytes(secrets::random_bytes()?) & LARGEST_SEED;
    let model = match patch.take::<String>("copy_of")? {
        Some(slug) => Some(organiser.staff_of::<Organise>(app, &slug).await?.snapshot().await?),
        None => None,
    };
    let (pack, start) = match &model {
        Some(model) => (model.pack.clone(), model.event.settings.copied(seed)),
        None => {
            let pack = chosen_pack(&mut *app.pool.get().await?, organiser, patch.get("ruleset")).await?;
            (pack.clone(), Settings::defaults(&pack, seed))
        }
    };
    let settings = start.patched(&patch.ignoring(&READ_ONLY), false)?.checked(&pack)?;
    settings.check_sensible(&start)?;
    if settings.ruleset != pack.id() {
        return Err(
            Error::invalid("A copy has the same ruleset as the event that it is copied from.").at("ruleset")
        );
    }
    let candidates: Vec<String> = match slug {
        Slug::Exactly(slug) => event::check_slug(&slug).map(|()| vec![slug])?,
        Slug::FromName => {
            let stem = event::slug_for(&settings.name);
            let unique = u32::from_le_bytes(secrets::random_bytes()?);
            [stem.clone()].into_iter().chain((2..10).chain([unique]).map(|n| format!("{stem}-{n}"))).collect()
        }
    };

    let mut transaction = app.transaction().await?;
    for slug in &candidates {
        if let Some(event) =
            store::events::insert(transaction.conn(), organiser.id(), slug, &settings, &pack).await?
        {
            let (actor, record) = (organiser.email().to_owned(), Record::new("Created the event"));
            let entry = Entry { revision: event.revision, made_at: Utc::now(), actor, record };
            store::history::insert(transaction.conn(), event.id, entry).await?;
            if let Some(model) = &model {
                copy_plans(transaction.conn(), model, &event).await?;
            }
            app.commit(transaction).await?;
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
    let settings = before.patched(&patch.clone().ignoring(&READ_ONLY), !before.scoring.has_usual_bye())?;
    let mut new_pack: Option<Pack> = None;
    if settings.ruleset != before.ruleset {
        new_pack = Some(chosen_pack(change.store().0, staff.organiser(), patch.get("ruleset")).await?);
    }
    let settings = settings.checked(new_pack.as_ref().unwrap_or(&snapshot.pack))?;
    settings.check_sensible(before)?;
    if settings == *before {
        return Ok(());
    }
    if settings.rounds < before.rounds {
        check_rounds_unused(&snapshot, settings.rounds)?;
    }
    if let Some(count) = settings.pairing.tables.filter(|_| settings.pairing.tables != before.pairing.tables)
    {
        planning::check_tables_unclaimed(&snapshot, |table| table > count, "have fewer tables")?;
    }
    if let Some(pack) = new_pack {
        if !snapshot.roster.all().is_empty() || !snapshot.plans.is_empty() {
            return Err(Error::conflict(
                "The game cannot change once there are players or scenarios. Create a new event.",
            )
            .at("ruleset"));
        }
        change_game(&mut change, &pack).await?;
    }
    let mut record = Record::new("Changed the settings").comparing(&before.in_words(), &settings.in_words());
    // Staff who also play read the history, and must not learn the seed from it.
    for seed in record.differences.iter_mut().filter(|difference| difference.what == "pairing seed") {
        (seed.from, seed.to) = (None, Some("changed".to_owned()));
    }
    if settings.check_in && !before.check_in {
        record = attendance::start_afresh(&mut change, record).await?;
    }
    change.event.settings = settings;
    change.save_event().await?;
    attendance::commit_moving_up(change, record).await
}

/// Ends the event: its standings are final, and nothing in it changes until it is reopened.
pub async fn close(staff: &Staff, version: Option<i64>) -> Result<()> {
    let mut change = Change::even_if_closed(staff).await?;
    let snapshot = change.snapshot().await?;
    if let Some(round) = snapshot.published().iter().find(|round| round.is_in_play()) {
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

/// One page of every event, from 0, and whether there is another.
pub async fn listed(app: &App, page: u32) -> Result<(Vec<Event>, bool)> {
    let skipped = i64::from(page) * LISTED_IN_PUBLIC;
    let mut events =
        store::events::nearest(&mut *app.pool.get().await?, skipped, LISTED_IN_PUBLIC + 1).await?;
    let has_more = events.len() > LISTED_IN_PUBLIC as usize;
    events.truncate(LISTED_IN_PUBLIC as usize);
    Ok((events, has_more))
}

/// One game's prices, budgets and limits mean nothing in another, and would keep every list from being checked.
async fn change_game(change: &mut Change, pack: &Pack) -> Result<()> {
    let (conn, event) = change.store();
    store::events::set_pack(conn, event, pack).await?;
    let (mut settings, version) = store::lists::settings(conn, event).await?;
    if std::mem::take(&mut settings.overrides) != Overrides::default() {
        store::lists::save_settings(conn, event, &settings, version + 1).await?;
        change.visit.confirm_loss("The event’s own prices, budgets and limits for lists are for its present game, and will be removed.")?;
    }
    Ok(())
}

fn check_rounds_unused(snapshot: &Snapshot, rounds: u32) -> Result<()> {
    let drawn = snapshot.rounds.len();
    let beyond = snapshot.arrangements.iter().find(|(_, arrangement)| arrangement.round() > Some(rounds));
    let refusal = match beyond {
        _ if drawn > rounds as usize => {
            format!("Round {drawn} has been drawn. Delete it to have fewer rounds.")
        }
        Some((_, arrangement)) => {
            format!(
                "It is arranged that {}. Cancel that to have fewer rounds.",
                arrangement.in_words(&snapshot.roster)
            )
        }
        None => return Ok(()),
    };
    Err(Error::conflict(refusal).at("rounds"))
}

async fn copy_plans(conn: &mut Conn, model: &Snapshot, event: &Event) -> Result<()> {
    for (round, plan) in &model.plans {
        store::scenarios::save_plan(conn, event.id, *round, plan.clone()).await?;
    }
    for (number, table) in &model.tables {
        store::tables::save(conn, event.id, *number, table).await?;
    }
    Ok(())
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

async fn chosen_pack(conn: &mut Conn, organiser: &Organiser, id: Option<&Value>) -> Result<Pack> {
    let found =
        rulesets::find_on(conn, Some(organiser), id.and_then(Value::as_str).unwrap_or_default()).await;
    found.map_err(
        |error| if error.kind == Kind::NotFound { Error::invalid(error).at("ruleset") } else { error },
    )
}
