//! Archiving an event to the data folder whenever one of its rounds is published or finishes.
//!
//! A change only notes its event. One task then compares how far the rounds have got with how far they
//! had at the last archive, so it does not matter what moved them, and a failed archive stays due.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;
use tokio::sync::Notify;

use crate::actions::{App, events, off_thread};
use crate::error::{Error, Result};
use crate::files::archive;
use crate::model::ids::EventId;
use crate::model::whole_event::WholeEvent;
use crate::store::archives::marks::{self, Stage};
use crate::store::{self, Transaction};

/// So that a hall full of reports is looked at a few times, and not once for each.
const PAUSE: Duration = Duration::from_millis(250);
/// So that a full disk does not have every report load its event.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Keeper {
    data_dir: Option<PathBuf>,
    changed: Mutex<BTreeSet<EventId>>,
    wake: Notify,
}

impl Keeper {
    pub fn new(data_dir: Option<PathBuf>) -> Self {
        Self { data_dir, ..Self::default() }
    }

    pub fn note_change(&self, event: EventId) {
        self.changed.lock().unwrap_or_else(PoisonError::into_inner).insert(event);
        self.wake.notify_one();
    }
}

/// Writes archives as they fall due until `stop`, and then any that still are.
pub async fn run(app: App, stop: impl Future<Output = ()>) {
    // A crash may have come between a change and its archive.
    for event in events::latest(&app).await.unwrap_or_default() {
        app.keeper.note_change(event.id);
    }
    let mut stop = std::pin::pin!(stop);
    loop {
        let pause = if sweep(&app).await { PAUSE } else { PAUSE_AFTER_FAILURE };
        let more = async {
            tokio::time::sleep(pause).await;
            app.keeper.wake.notified().await;
        };
        tokio::select! {
            () = more => {}
            () = &mut stop => break,
        }
    }
    sweep(&app).await;
}

/// Blocks while it writes.
pub(super) fn keep(app: &App, whole: WholeEvent, occasion: &str) -> anyhow::Result<()> {
    let data_dir = app.keeper.data_dir.as_ref().context("there is no data folder: give --data-dir")?;
    // With its id, since a deleted event's slug can be taken again.
    let folder = format!("{}-{}", whole.snapshot.event.slug, whole.snapshot.event.id);
    archive::keep(data_dir, &folder, occasion, &super::written(app, whole)?)
        .with_context(|| format!("cannot write an archive of {folder} under {}", data_dir.display()))?;
    Ok(())
}

/// Returns whether all went well.
async fn sweep(app: &App) -> bool {
    let changed = std::mem::take(&mut *app.keeper.changed.lock().unwrap_or_else(PoisonError::into_inner));
    let mut went_well = true;
    for event in changed {
        if let Err(error) = keep_if_due(app, event).await {
            let cause = error.cause.map_or(error.detail, |cause| format!("{cause:#}"));
            tracing::error!("an automatic archive failed, and will be tried at the next change: {cause}");
            went_well = false;
        }
    }
    went_well
}

async fn keep_if_due(app: &App, id: EventId) -> Result<()> {
    let mut transaction = Transaction::snapshot(&app.pool).await?;
    let conn = transaction.conn();
    let (now, before) = (marks::stages(conn, id).await?, marks::get(conn, id).await?);
    let mut due: Option<(String, WholeEvent)> = None;
    if let Some(occasion) = occasion(&before, &now) {
        let event = store::events::get(conn, id).await?;
        due = Some((occasion, store::archives::load(conn, event).await?));
    }
    transaction.commit().await?;
    if let Some((occasion, whole)) = due {
        let app = app.clone();
        off_thread(move || keep(&app, whole, &occasion).map_err(Error::internal)).await?;
    }
    if now != before {
        marks::set(&mut *app.pool.get().await?, id, &now).await?;
    }
    Ok(())
}

/// The latest round that has got further, as part of a file's name.
fn occasion(before: &[Stage], now: &[Stage]) -> Option<String> {
    let (index, stage) = now.iter().enumerate().rfind(|(index, stage)| Some(*stage) > before.get(*index))?;
    Some(format!("round-{}-{}", index + 1, if *stage == Stage::Published { "published" } else { "finished" }))
}
