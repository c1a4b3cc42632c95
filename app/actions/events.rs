//! Creating an event, changing its settings, and ending it.

use std::sync::Arc;

use adjutant_domain::commands::event::NewRuleset;
use adjutant_domain::history::EventDeed;
use adjutant_domain::rulesets::{Factions, Pack};
use adjutant_domain::scoring::Scoring;
use adjutant_domain::text;
use adjutant_domain::tournament::event::{Event, LARGEST_SEED, Settings};
use adjutant_domain::tournament::phase::Phase;
use adjutant_domain::tournament::{Tournament, slug};
use chrono::Utc;
use serde_json::Value;

use super::access::{Organiser, Staff};
use super::duties::{Organise, Own};
use super::lock::Lock;
use super::{App, rulesets, secrets};
use crate::error::{Error, Kind, Result};
use crate::patch::Patch;
pub use crate::store::events::Listing;
use crate::store::seasons::Season;
use crate::store::{self, Conn, Transaction};

const READ_ONLY: [&str; 2] = ["status", "revision"];
const LISTED_ON_A_PAGE: i64 = 50;

/// The address of an event or a season.
pub enum Slug {
    Exactly(String),
    /// Made from its name, with a number if that is taken.
    FromName,
}

/// With `copy_of`, the slug of one of the organiser's events, it starts from that one's ruleset, settings,
/// list settings, missions, tables, maps and logo. Its missions and lists start secret.
pub async fn create(app: &App, organiser: &Organiser, slug: Slug, mut patch: Patch) -> Result<Event> {
    let seed: u64 = secrets::random_seed()? & LARGEST_SEED;
    let model: Option<Arc<Tournament>> = match patch.take::<String>("copy_of")? {
        Some(slug) => Some(organiser.staff_of::<Organise>(app, &slug).await?.tournament().await?),
        None => None,
    };
    let (pack, start): (Pack, Settings) = match &model {
        Some(model) => (model.pack.clone(), model.event.settings.copied(seed)),
        None => {
            let pack: Pack =
                chosen_pack(&mut *app.pool.get().await?, organiser, patch.get("ruleset")).await?;
            (pack.clone(), Settings::defaults(&pack, seed))
        }
    };
    let settings: Settings = patched(&start, &patch, false)?.checked_as_new(&start, &pack)?;
    let slugs: Vec<String> = slug.candidates(&settings.name)?;

    let mut transaction: Transaction = app.transaction().await?;
    let conn: &mut Conn = transaction.conn();
    for slug in &slugs {
        let Some(event) = store::events::insert(conn, organiser.id(), slug, &settings, &pack).await? else {
            continue;
        };
        if let Some(model) = &model {
            copy_from(conn, model, &Tournament::new(event.clone(), pack)).await?;
        }
        store::history::log_arrival(conn, &event, organiser.as_actor(), EventDeed::Created).await?;
        app.commit(transaction).await?;
        return Ok(event);
    }
    Err(Error::conflict("Another event already has that address (its slug). Choose a different one.")
        .at("slug"))
}

/// Gives an event that has just been made the list settings, missions, tables, maps and logo of its `model`.
async fn copy_from(conn: &mut Conn, model: &Tournament, empty: &Tournament) -> Result<()> {
    let copy: Tournament = empty.modelled_on(model);
    store::tournaments::save(conn, empty, &copy).await?;
    let (list_settings, _) = store::lists::settings(conn, model.event.id).await?;
    store::lists::save_settings(conn, copy.event.id, list_settings.copied(), copy.event.revision).await?;
    if !store::pictures::copy(conn, model.event.id, &copy).await? {
        return Err(Error::conflict("The earlier event changed while it was being copied. Try again."));
    }
    Ok(())
}

pub async fn update(staff: &Staff, mut patch: Patch) -> Result<()> {
    if patch.take::<String>("slug")?.is_some_and(|slug| slug != staff.event().slug) {
        let refusal: &str = "An event’s address (its slug) cannot change, since links to it are in use.";
        return Err(Error::invalid(refusal).at("slug"));
    }
    let mut lock: Lock = Lock::by_staff(staff).await?;
    lock.event.check_open()?;
    let is_bye_chosen: bool = !lock.event.settings.scoring.has_usual_bye();
    let mut settings: Settings = patched(&lock.event.settings, &patch, is_bye_chosen)?;
    let mut ruleset: Option<NewRuleset> = None;
    if settings.ruleset != lock.event.settings.ruleset {
        let old: Arc<Tournament> = lock.tournament().await?;
        let (conn, event) = lock.store();
        let pack: Pack = chosen_pack(conn, staff.organiser(), patch.get("ruleset")).await?;
        settings = patched(&old.event.settings.carried_over(&old.pack, &pack), &patch, is_bye_chosen)?;
        ruleset = Some(NewRuleset { pack, list_settings: store::lists::settings(conn, event).await?.0 });
    }
    lock.run(|change| change.change_settings(settings, patch.version, ruleset)).await
}

pub async fn change_scoring(
    staff: &Staff,
    scoring: Scoring,
    army_size: Option<u32>,
    seen: Option<i64>,
) -> Result<()> {
    let lock: Lock = Lock::by_staff(staff).await?;
    let settings: Settings = Settings { scoring, army_size, ..lock.event.settings.clone() };
    lock.run(|change| change.change_settings(settings, seen, None)).await
}

pub async fn change_factions(staff: &Staff, factions: Factions, seen: Option<i64>) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.change_factions(factions, seen)).await
}

pub async fn close(staff: &Staff, version: Option<i64>) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.close(version)).await
}

pub async fn reopen(staff: &Staff, version: Option<i64>) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.reopen(version)).await
}

pub async fn delete(staff: &Staff<Own>) -> Result<()> {
    let seasons: Vec<Season> =
        store::seasons::counting(&mut *staff.app.pool.get().await?, staff.event().id).await?;
    if !seasons.is_empty() {
        let names: String = text::list(seasons.iter().map(|season| &season.settings.name));
        staff.confirm_loss(&format!("This takes the event’s results out of {names}."))?;
    }
    Lock::by_staff(staff).await?.delete_event().await
}

pub async fn run_by(app: &App, organiser: &Organiser) -> Result<Vec<Event>> {
    store::events::run_by(&mut *app.pool.get().await?, organiser.id()).await
}

/// One page of events, from 0, and whether there is another.
pub async fn listed(app: &App, listing: Listing, page: u32) -> Result<(Vec<(Event, Phase)>, bool)> {
    let skipped: i64 = i64::from(page) * LISTED_ON_A_PAGE;
    let found =
        store::events::nearest(&mut *app.pool.get().await?, listing, skipped, LISTED_ON_A_PAGE + 1).await?;
    let has_more: bool = found.len() > LISTED_ON_A_PAGE as usize;
    let mut events: Vec<(Event, Phase)> = Vec::new();
    for (event, has_begun) in found.into_iter().take(LISTED_ON_A_PAGE as usize) {
        let phase: Phase = event.phase(has_begun, Utc::now());
        events.push((event, phase));
    }
    Ok((events, has_more))
}

impl Slug {
    /// In the order in which to try them.
    pub(super) fn candidates(self, name: &str) -> Result<Vec<String>> {
        if let Self::Exactly(slug) = self {
            slug::check_slug(&slug)?;
            return Ok(vec![slug]);
        }
        let (stem, unique) = (slug::slug_for(name), u32::from_le_bytes(secrets::random_bytes()?));
        let mut slugs: Vec<String> = vec![stem.clone()];
        slugs.extend((2..10).chain([unique]).map(|number| format!("{stem}-{number}")));
        Ok(slugs)
    }
}

/// A bye that the patch does not state follows a new scheme, unless the organiser has chosen it for this event.
fn patched(before: &Settings, patch: &Patch, is_bye_chosen: bool) -> Result<Settings> {
    let mut settings: Settings = patch.clone().ignoring(&READ_ONLY).apply(before)?;
    let is_bye_stated: bool =
        patch.get("scoring").is_some_and(|scoring| scoring.pointer("/bye/points").is_some());
    if !is_bye_stated && !is_bye_chosen {
        settings.let_bye_follow(before);
    }
    Ok(settings)
}

async fn chosen_pack(conn: &mut Conn, organiser: &Organiser, id: Option<&Value>) -> Result<Pack> {
    match rulesets::find_on(conn, Some(organiser), id.and_then(Value::as_str).unwrap_or_default()).await {
        Err(error) if error.kind == Kind::NotFound => Err(Error::invalid(error).at("ruleset")),
        found => found,
    }
}
