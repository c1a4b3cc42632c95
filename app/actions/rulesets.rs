//! The games that an event can be for: the built-in packs, and each organiser's own.

use adjutant_domain::rulesets::{self, Pack};
use adjutant_domain::text;

use super::access::Organiser;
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
    rulesets::built_in().iter().any(|built_in| built_in.id() == pack.id())
}

/// Replaces the organiser's pack of the same id. Events that use the old one keep their copy of it.
pub async fn upload(app: &App, organiser: &Organiser, file: Vec<u8>) -> Result<Pack> {
    let (pack, note) = off_thread(move || parse(&file)).await?;
    if is_built_in(&pack) {
        return Err(Error::invalid(format!(
            "“{}” is the id of a built-in ruleset. Give yours another `id`.",
            pack.id()
        )));
    }
    let mut transaction = app.transaction().await?;
    let conn = transaction.conn();
    let own = store::packs::uploaded_by(conn, organiser.id()).await?;
    if own.iter().filter(|other| other.id() != pack.id()).count() >= MOST_UPLOADED {
        return Err(Error::invalid(format!(
            "An organiser can keep {MOST_UPLOADED} rulesets. Remove one first."
        )));
    }
    store::packs::save(conn, organiser.id(), &pack).await?;
    app.commit(transaction).await?;
    app.intent.note_saved(Vec::from_iter(note));
    Ok(pack)
}

pub async fn remove(app: &App, organiser: &Organiser, id: &str) -> Result<()> {
    let pack = find(app, Some(organiser), id).await?;
    if is_built_in(&pack) {
        return Err(Error::conflict("A built-in ruleset cannot be removed."));
    }
    store::packs::delete(&mut *app.pool.get().await?, organiser.id(), pack.id()).await
}

async fn available_on(conn: &mut Conn, organiser: Option<&Organiser>) -> Result<Vec<Pack>> {
    let mut packs = rulesets::built_in().to_vec();
    if let Some(organiser) = organiser {
        packs.extend(store::packs::uploaded_by(conn, organiser.id()).await?);
    }
    Ok(packs)
}

fn parse(file: &[u8]) -> Result<(Pack, Option<String>)> {
    let (source, note) = files::decode(file);
    Ok((Pack::parse(&source).map_err(|fault| Error::invalid(fault).at("pack"))?, note))
}
