//! Taking out of the automatic archives what is no longer to be kept: erased players, and deleted events.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use adjutant_domain::ids::EntryId;
use adjutant_domain::text::hex;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::forget::Forgetting;
use adjutant_domain::tournament::whole_event::Digest;
use anyhow::Context;

use super::{archivist, links};
use crate::actions::{App, off_thread};
use crate::disk::{create_private, write_private};
use crate::error::{Error, Result};
use crate::files::archive::folder::{self, Folder, Shelf};
use crate::files::archive::{self, Sender, Unpacked};
use crate::store;

pub const DAYS_KEPT_AFTER_DELETING: u64 = 30;
/// The erasures that have been applied to a data folder. A restore reads it too, as the database may be lost.
const ERASURES: &str = "erasures.txt";
/// Says whose folder it is. Archives of a database that has been lost or swapped are never deleted.
const OWNER: &str = "installation.txt";
/// As old as the event has been missing.
const DELETED: &str = "deleted.txt";

pub fn erasures_noted_in(data_dir: &Path) -> io::Result<Vec<Vec<u8>>> {
    Ok(noted(data_dir)?.into_iter().map(Vec::from).collect())
}

/// Applies any new erasure to every archive, and deletes the folders of events that were deleted long enough ago.
pub(in crate::actions) async fn tidy(app: &App) -> Result<()> {
    let Some(data_dir) = &app.archivist.data_dir else { return Ok(()) };
    if !data_dir.join("archives").exists()
        && store::erasures::all(&mut *app.pool.get().await?).await?.is_empty()
    {
        return Ok(());
    }
    let shelf = archivist::shelf(app).await?;
    let mut conn = app.pool.get().await?;
    let (erasures, events) =
        (store::erasures::all(&mut conn).await?, store::archives::addresses(&mut conn).await?);
    drop(conn);
    let present: HashSet<String> = events.iter().map(|(id, slug)| Folder::name(slug, id)).collect();
    let signature = signature(app);
    off_thread(move || {
        let folders = Folder::all_in(&shelf.data_dir).map_err(Error::internal)?;
        apply_erasures(&shelf, &folders, erasures).map_err(Error::internal)?;
        for folder in &folders {
            expire(folder, &present, &signature).map_err(Error::internal)?;
        }
        Ok(())
    })
    .await
}

/// Takes a player who was entered by mistake out of their own event's archives.
pub(in crate::actions) async fn forget_removed(
    app: &App,
    event: &Event,
    links: HashSet<Digest>,
) -> Result<()> {
    if !has_archives(app) {
        return Ok(());
    }
    let (shelf, event) = (archivist::shelf(app).await?, event.clone());
    off_thread(move || {
        forget_in(&[shelf.folder(&event)], &links, Forgetting::Removed).map_err(Error::internal)
    })
    .await
}

pub(in crate::actions) fn has_archives(app: &App) -> bool {
    app.archivist.data_dir.as_ref().is_some_and(|data_dir| data_dir.join("archives").is_dir())
}

/// The same for every process on one database, and for no other. It gives nothing away.
pub(super) fn signature(app: &App) -> String {
    hex(&links::signed(app, EntryId(0), 0))
}

pub(super) fn claim(folder: &Folder, signature: &str) -> io::Result<()> {
    if is_claimed(folder, signature) {
        Ok(())
    } else {
        write_private(&folder.0.join(OWNER), signature.as_bytes())
    }
}

fn is_claimed(folder: &Folder, signature: &str) -> bool {
    fs::read_to_string(folder.0.join(OWNER)).is_ok_and(|owner| owner == signature)
}

fn expire(folder: &Folder, present: &HashSet<String>, signature: &str) -> io::Result<()> {
    let note = folder.0.join(DELETED);
    if present.contains(&*folder.0.file_name().unwrap_or_default().to_string_lossy()) {
        // A backup may have brought it back.
        if note.exists() {
            fs::remove_file(&note)?;
        }
        return claim(folder, signature);
    }
    if !is_claimed(folder, signature) {
        return Ok(());
    }
    if !note.exists() {
        let days = DAYS_KEPT_AFTER_DELETING;
        let text =
            format!("This event has been deleted. Its folder goes when this file is {days} days old.\n");
        return write_private(&note, text.as_bytes());
    }
    let age = note.metadata()?.modified()?.elapsed().unwrap_or_default();
    if age >= Duration::from_hours(24 * DAYS_KEPT_AFTER_DELETING) {
        fs::remove_dir_all(&folder.0)?;
    }
    Ok(())
}

fn noted(data_dir: &Path) -> io::Result<HashSet<Digest>> {
    match fs::read_to_string(data_dir.join(ERASURES)) {
        Ok(text) => Ok(text.lines().filter_map(archive::digest_from_hex).collect()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(HashSet::new()),
        Err(error) => Err(error),
    }
}

fn apply_erasures(shelf: &Shelf, folders: &[Folder], erasures: HashSet<Digest>) -> anyhow::Result<()> {
    let applied = noted(&shelf.data_dir)?;
    if erasures.is_subset(&applied) {
        return Ok(());
    }
    let lines: String = erasures.union(&applied).map(|mark| hex(mark) + "\n").collect();

    forget_in(folders, &erasures, Forgetting::Erased)?;
    Ok(write_private(&shelf.data_dir.join(ERASURES), lines.as_bytes())?)
}

/// A file that cannot be rewritten does not keep the rest from it.
fn forget_in(folders: &[Folder], leaving: &HashSet<Digest>, how: Forgetting) -> anyhow::Result<()> {
    let mut outcome: anyhow::Result<()> = Ok(());
    for folder in folders {
        for path in folder.archives()? {
            if !folder::digests_in(&path)?.is_disjoint(leaving) {
                let rewritten = rewrite(folder, &path, leaving, how);
                outcome =
                    outcome.and(rewritten.with_context(|| format!("cannot rewrite {}", path.display())));
            }
        }
        folder.sweep()?;
    }
    outcome
}

fn rewrite(folder: &Folder, path: &Path, leaving: &HashSet<Digest>, how: Forgetting) -> anyhow::Result<()> {
    let mut file: File = File::open(path)?;
    let Unpacked { mut whole, attachments, pictures, .. } =
        Unpacked::new(archive::read(&mut file, Sender::Operator)?)?;
    let forgotten = whole.forget(|link| leaving.contains(link), how);
    if forgotten.is_empty() {
        return Ok(());
    }
    // Those of version 1 have their attached files inside them.
    let kept = attachments.iter().filter(|(army, _)| !forgotten.contains(army)).flat_map(|(_, own)| own);
    for attachment in kept.chain(&pictures) {
        let beside = folder.attachment(&attachment.sha256).context("an attachment has no SHA-256")?;
        if let Some(place) = attachment.base64.as_ref().filter(|_| !beside.exists()) {
            write_private(&beside, &archive::read_attachment(&mut file, place)?[..])?;
        }
    }
    drop(file);
    Ok(create_private(path, |file| archive::write(whole, file))?)
}
