//! Backing up, the daily backup, and restoring.

use std::path::{Path, PathBuf};
use std::time::Duration;

use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use adjutant_domain::text;
use askama::Template;
use chrono::Local;

use super::{AtComputer, held_by, lobby};
use crate::computer::backups::{self, Backup, Known, Occasion, Place};
use crate::computer::{Computer, Phase, State, daily};
use crate::error::{Error, Result};
use crate::files::archive::Spool;
use crate::http::downloads;
use crate::web::forms::Choice;
use crate::web::page::{Page, redirect};

#[derive(Template)]
#[template(path = "computer/backups.html")]
struct BackupsPage<'a> {
    page: &'a Page,
    computer: &'a Computer,
    state: State,
    places: Vec<Place>,
    last_daily: Option<String>,
}

#[derive(Template)]
#[template(path = "computer/restore.html")]
struct RestorePage<'a> {
    page: &'a Page,
    known: Vec<Choice>,
    state: State,
}

/// The computer, if this request may bring it a backup.
pub fn receiver(request: &HttpRequest) -> Option<&Computer> {
    held_by(request).filter(|_| request.path() == "/computer/restore")
}

pub async fn show(computer: AtComputer, mut page: Page) -> Result<HttpResponse> {
    let places: Vec<Place> = backups::places();
    page.form.suggest_if_any("place", places.first().map(|place| place.path.display()));
    let last_daily: Option<String> =
        computer.known_backups().iter().find(|known| known.before.is_none()).map(when);
    page.show(&BackupsPage { page: &page, computer: &computer, state: computer.state(), places, last_daily })
}

pub async fn download(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    match computer.back_up().await {
        Ok(backup) => downloads::spooled(
            backup,
            "application/zip",
            &Local::now().format("adjutant-%Y-%m-%d.zip").to_string(),
        ),
        Err(error) => Ok(page.warn("/computer/backups", error)),
    }
}

pub async fn choose_folder(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let chosen = async {
        // Windows' "Copy as path" puts it in quotes.
        let typed: Option<&str> = page.form.filled("folder").map(|typed| typed.trim_matches('"'));
        let place: &str = typed
            .or(page.form.filled("place"))
            .ok_or_else(|| Error::invalid("Type the folder’s full path."))?;
        let folder: PathBuf = daily::make_folder(Path::new(place))?;
        computer.prefer(|preferences| preferences.back_up_to(folder)).await
    };
    if let Err(error) = chosen.await {
        return show(computer, page.refusing(error.at("folder"))?).await;
    }
    computer.back_up_unless_within(Duration::ZERO).await;
    Ok(match computer.state().daily_failure {
        None => page.done("/computer/backups", "The daily backup is on, and today’s is written."),
        Some(_) => redirect("/computer/backups"),
    })
}

pub async fn stop(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let stopped: Result<()> = computer.prefer(|preferences| preferences.daily = None).await;
    computer.update(|state| state.daily_failure = None);
    page.after(
        stopped,
        "/computer/backups",
        "The daily backup is off. The backups so far stay where they are.",
    )
}

pub async fn restore_form(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let choice = |known: &Known| {
        let kind: &str = match known.before {
            Some(Occasion::Restore) => "before a restore",
            Some(Occasion::Upgrade) => "before an upgrade",
            None => "daily backup",
        };
        Choice::new(known.path.display(), format!("{}, {kind}", when(known)))
    };
    let known: Vec<Choice> = computer.known_backups().iter().map(choice).collect();
    page.show(&RestorePage { page: &page, known, state: computer.state() })
}

pub async fn restore(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let ordered = async {
        if computer.state().phase == Phase::Restoring {
            return Ok(());
        }
        let backup: Backup = chosen_backup(&computer, &page).await?;
        computer.check_is_current(page.form.text("opening"))?;
        computer.restore(backup)
    };
    match ordered.await {
        Ok(()) => Ok(redirect("/computer/restored")),
        Err(error) => restore_form(computer, page.refusing(error)?).await,
    }
}

/// Waits for the restore, and then says how it went.
pub async fn after_restoring(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    if computer.state().phase != Phase::Running {
        return lobby::show(page).await;
    }
    Ok(match computer.update(|state| state.restored.take()) {
        Some(Ok(done)) => page.done("/", done),
        Some(Err(cause)) => page.warn("/computer/restore", format!("{}.", text::capitalised(&cause))),
        None => redirect("/"),
    })
}

async fn chosen_backup(computer: &Computer, page: &Page) -> Result<Backup> {
    if !page.form.is_on("replace") {
        return Err(Error::invalid(
            "Nothing was restored. Tick the box to agree, and choose the backup again.",
        )
        .at("replace"));
    }
    let upload: Option<Spool> = page.request.extensions_mut().remove();
    match (upload, page.form.filled("known")) {
        (Some(upload), None) => computer.open_uploaded(upload).await.map_err(|error| error.at("archive")),
        (None, Some(known)) => computer.open_known(Path::new(known)).await.map_err(|error| error.at("known")),
        (Some(_), Some(_)) => {
            Err(Error::invalid("Choose a backup from the list or a file, but not both.").at("known"))
        }
        (None, None) => Err(Error::invalid("Choose the backup first.").at("archive")),
    }
}

fn when(known: &Known) -> String {
    known.made_at.format("%-d %B %Y at %H:%M:%S").to_string()
}
