//! Archiving an event to the data folder whenever one of its rounds is published or finishes.
//!
//! A change only notes its event. One task then compares how far the rounds have got with how far they
//! had at the last archive, so it does not matter what moved them, and a failed archive stays due.

use std::io;
use std::path::Path;
use std::time::Duration;

use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::whole_event::WholeEvent;
use anyhow::Context;

use super::upkeep;
use crate::actions::{App, off_thread};
use crate::disk::write_private;
use crate::error::{Error, Result};
use crate::files::archive;
use crate::files::archive::folder::Shelf;
use crate::store::archives::marks::{self, Progress};
use crate::store::{self, Conn, Transaction};

/// So that a hall full of reports is looked at a few times, and not once for each.
const PAUSE: Duration = Duration::from_millis(250);
/// So that a full disk does not have every report load its event.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
const TIDY_EVERY: Duration = Duration::from_secs(3600);

/// Writes archives as they fall due until `stop`, and then any that still are.
pub async fn run(app: App, stop: impl Future<Output = ()>) {
    // A crash may have come between a change and its archive.
    for (event, _) in every_event(&app).await.unwrap_or_default() {
        app.archivist.note_change(event);
    }
    let mut stop = std::pin::pin!(stop);
    let mut time_to_tidy = tokio::time::interval(TIDY_EVERY);
    time_to_tidy.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        let pause = if sweep(&app).await { PAUSE } else { PAUSE_AFTER_FAILURE };
        let more = async {
            tokio::time::sleep(pause).await;
            app.archivist.wake.notified().await;
            app.rush.wait_for_calm().await;
        };
        tokio::select! {
            () = more => {}
            _ = time_to_tidy.tick() => {
                app.archivist.drop_old_uploads();
                tidy_or_log(&app).await;
            }
            () = &mut stop => break,
        }
    }
    sweep(&app).await;
    tidy_or_log(&app).await;
}

async fn every_event(app: &App) -> Result<Vec<(EventId, String)>> {
    store::archives::addresses(&mut *app.pool.get().await?).await
}

pub(in crate::actions) async fn tidy_or_log(app: &App) {
    if let Err(error) = upkeep::tidy(app).await {
        tracing::error!("the automatic archives could not be tidied: {}", cause(error));
    }
}

/// For the log.
pub(in crate::actions) fn cause(error: Error) -> String {
    error.cause.map_or(error.detail, |cause| format!("{cause:#}"))
}

pub(super) async fn shelf(app: &App) -> Result<Shelf> {
    let data_dir = app.archivist.data_dir.clone().context("there is no data folder");
    let data_dir = data_dir.map_err(Error::internal)?;
    let place = data_dir.clone();
    on_disk(&place, move || Shelf::lock(data_dir)).await
}

/// The caller's transaction must hold the event still.
pub(super) async fn keep(
    app: &App,
    shelf: Shelf,
    conn: &mut Conn,
    whole: WholeEvent,
    occasion: &str,
) -> Result<()> {
    let (event, folder) = (whole.tournament.event.id, shelf.folder(&whole.tournament.event));
    let place = folder.0.clone();
    let (new, signature) = (folder.clone(), upkeep::signature(app));
    on_disk(&place, move || new.create().and_then(|()| upkeep::claim(&new, &signature))).await?;
    let mut files: Vec<String> = whole.lists.values().flat_map(|list| list.files()).collect();
    files.extend(whole.tournament.files().into_iter().map(str::to_owned));
    for sha256 in files {
        if let Some(path) = folder.attachment(&sha256).filter(|path| !path.exists()) {
            let content = store::archives::attachment(conn, event, &sha256).await?;
            on_disk(&place, move || write_private(&path, &content[..])).await?;
        }
    }
    let occasion: String = occasion.to_owned();
    on_disk(&place, move || folder.add(&occasion, |file| archive::write(whole, file))).await
}

async fn on_disk<T: Send + 'static>(
    place: &Path,
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> Result<T> {
    let done = off_thread(move || Ok(work())).await?;
    done.with_context(|| format!("cannot write under {}", place.display())).map_err(Error::internal)
}

/// Returns whether all went well.
async fn sweep(app: &App) -> bool {
    let changed = app.archivist.take_changed();
    let mut went_well = true;
    for event in changed {
        if let Err(error) = keep_if_due(app, event).await {
            let cause = cause(error);
            tracing::error!("an automatic archive failed, and will be tried at the next change: {cause}");
            went_well = false;
        }
    }
    went_well
}

async fn keep_if_due(app: &App, id: EventId) -> Result<()> {
    let mut conn = app.pool.get().await?;
    let (mut now, before) = (marks::progress(&mut conn, id).await?, marks::get(&mut conn, id).await?);
    drop(conn);
    if occasion(&before, &now).is_some() {
        // Taken before the event is read, so that an erasure either shows in it or finds its archive.
        let shelf = shelf(app).await?;
        let mut transaction = Transaction::snapshot(&app.pool).await?;
        let conn = transaction.conn();
        now = marks::progress(conn, id).await?;
        if let Some(occasion) = occasion(&before, &now) {
            let event = store::events::get(conn, id).await?;
            let whole = super::load(app, conn, event).await?;
            keep(app, shelf, conn, whole, &occasion).await?;
        }
        transaction.commit().await?;
    }
    if now != before {
        marks::set(&mut *app.pool.get().await?, id, &now).await?;
    }
    Ok(())
}

/// The latest round that has got further, as part of a file's name.
fn occasion(before: &[Progress], now: &[Progress]) -> Option<String> {
    let (index, progress) =
        now.iter().enumerate().rfind(|(index, progress)| Some(*progress) > before.get(*index))?;
    Some(format!(
        "round-{}-{}",
        index + 1,
        if *progress == Progress::Published { "published" } else { "finished" }
    ))
}
