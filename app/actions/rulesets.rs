//! The games that an event can be for: the built-in packs, and each organiser's own.

use adjutant_domain::rulesets::{self, Pack};
use adjutant_domain::text;

use super::access::{Organiser, Staff};
use super::{App, off_thread};
use crate::error::{Error, Result};
use crate::files;
use crate::store::{self, Conn};

const MOST_UPLOADED: usize = 50;

pub async fn available(app: &App, organiser: Option<&Organiser>) -> Result<Vec<Pack>> {
    available_on(&mut *app.pool.get().await?, organiser).await
}

pub async fn find(app: &App, organiser: Option<&Organiser>, id: &str) -> Result<Pack> {
    find_on(&mut *app.pool.get().await?, organiser, id).await
}

pub(super) async fn find_on(conn: &mut Conn, organiser: Option<&Organiser>, id: &str) -> Result<Pack> {
    let packs = available_on(conn, organiser).await?;
    packs.iter().find(|pack| pack.id() == id).cloned().ok_or_else(|| {
        Error::not_found(format!(
            "That ruleset is missing or unknown. There are {}.",
            text::list(packs.iter().map(Pack::id))
        ))
    })
}

pub fn is_built_in(pack: &Pack) -> bool {
    rulesets::built_in().contains(pack)
}

/// Replaces the organiser's pack of the same id. Events that use the old one keep their copy of it.
pub async fn upload(app: &App, organiser: &Organiser, file: Vec<u8>) -> Result<Pack> {
    let (pack, note) = off_thread(move || parse(&file)).await?;
    keep(app, organiser, &pack).await?;
    app.intent.note_saved(Vec::from_iter(note));
    Ok(pack)
}

/// The event's game under a new name, with its factions, scoring and army size as they are now.
pub async fn as_played(staff: &Staff, name: &str) -> Result<Pack> {
    let (tournament, packs) =
        (staff.tournament().await?, available(&staff.app, Some(staff.organiser())).await?);
    let (lists, _) = store::lists::settings(&mut *staff.app.pool.get().await?, staff.event().id).await?;
    let is_named = |pack: &&Pack| text::fold_case(pack.name()) == text::fold_case(name);
    let id: String = match packs.iter().find(is_named) {
        Some(same) if !is_built_in(same) || same.id() == tournament.pack.id() => same.id().to_owned(),
        _ => text::id_for(name, "-", |id| packs.iter().any(|pack| pack.id() == id)),
    };
    Ok(tournament.pack.as_played(&id, name, &tournament.event.settings, &lists)?)
}

/// Keeps [that](as_played) among the organiser's own.
pub async fn save_as_played(staff: &Staff, name: &str) -> Result<Pack> {
    let pack: Pack = as_played(staff, name).await?;
    let packs: Vec<Pack> = available(&staff.app, Some(staff.organiser())).await?;
    if let Some(old) = packs.iter().find(|old| old.id() == pack.id() && **old != pack) {
        staff.confirm_loss(&format!(
            "There is a game called {} already. This takes its place for your new events.",
            old.name()
        ))?;
    }
    keep(&staff.app, staff.organiser(), &pack).await?;
    Ok(pack)
}

async fn keep(app: &App, organiser: &Organiser, pack: &Pack) -> Result<()> {
    let mut transaction = app.transaction().await?;
    let conn = transaction.conn();
    let own = store::packs::uploaded_by(conn, organiser.id()).await?;
    if own.iter().filter(|other| other.id() != pack.id()).count() >= MOST_UPLOADED {
        return Err(Error::invalid(format!(
            "An organiser can keep {MOST_UPLOADED} rulesets. Remove one first."
        )));
    }
    // An unchanged copy of a built-in pack would only hide its later versions.
    if is_built_in(pack) {
        store::packs::delete(conn, organiser.id(), pack.id()).await?;
    } else {
        store::packs::save(conn, organiser.id(), pack).await?;
    }
    app.commit(transaction).await
}

pub async fn remove(app: &App, organiser: &Organiser, id: &str) -> Result<()> {
    let pack = find(app, Some(organiser), id).await?;
    if is_built_in(&pack) {
        return Err(Error::conflict("A built-in ruleset cannot be removed."));
    }
    store::packs::delete(&mut *app.pool.get().await?, organiser.id(), pack.id()).await
}

/// An organiser's own pack stands in for a built-in one of the same id.
async fn available_on(conn: &mut Conn, organiser: Option<&Organiser>) -> Result<Vec<Pack>> {
    let mut packs = rulesets::built_in().to_vec();
    let Some(organiser) = organiser else { return Ok(packs) };
    for own in store::packs::uploaded_by(conn, organiser.id()).await? {
        match packs.iter_mut().find(|built_in| built_in.id() == own.id()) {
            Some(built_in) => *built_in = own,
            None => packs.push(own),
        }
    }
    Ok(packs)
}

fn parse(file: &[u8]) -> Result<(Pack, Option<String>)> {
    let (source, note) = files::decode(file);
    Ok((Pack::parse(&source).map_err(|fault| Error::invalid(fault).at("pack"))?, note))
}
