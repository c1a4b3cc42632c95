//! Importing players and results, by way of a preview, and the CSV downloads.

mod carried;
mod questions;
mod report;

use std::sync::Arc;

use actix_web::HttpResponse;
use askama::Template;
use questions::{Questions, is_results};
use report::Report;

use crate::actions::access::Staff;
use crate::actions::imports::{self, File, Saving};
use crate::actions::off_thread;
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/files.html")]
struct Files<'a> {
    page: &'a EventPage,
}

#[derive(Template)]
#[template(path = "desk/files_preview.html")]
struct Preview<'a> {
    page: &'a EventPage,
    is_results: bool,
    questions: Questions,
    /// `None` if the file was refused.
    report: Option<Report>,
    carried: Option<String>,
}

pub async fn show(staff: Staff, mut page: Page) -> Result<HttpResponse> {
    page.form.suggest("holds", "players");
    let page = page.within(&staff).await?;
    page.show(&Files { page: &page })
}

/// Saves only what has been previewed: if the choices or the event have changed since, it previews again.
pub async fn import(staff: Staff, page: Page) -> Result<HttpResponse> {
    match async { imports::open(&staff, sent(&page.form).await?).await }.await {
        Ok(file) => {
            let saving =
                page.form.filled("save").map_or(Saving::Never, |seen| Saving::IfAsPreviewed(seen.to_owned()));
            attempt(staff, page, file, saving).await
        }
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

/// A list that only adds players, and leaves no doubt, needs no preview.
pub(super) async fn add_pasted(staff: Staff, mut page: Page, file: File) -> Result<HttpResponse> {
    page.form.set("text", String::from_utf8_lossy(&file.bytes));
    page.form.set("holds", "players");
    attempt(staff, page, file, Saving::IfItOnlyAdds).await
}

async fn attempt(staff: Staff, page: Page, file: File, saving: Saving) -> Result<HttpResponse> {
    match run(&staff, &page.form, &file, saving).await {
        Ok(report) if report.is_done => {
            let next = if is_results(&page.form) { "/desk" } else { "/desk/players" };
            Ok(page.done(&url(&staff, next), report.outcome))
        }
        Ok(report) => preview(staff, page, file, Some(report)).await,
        Err(error) => preview(staff, page.refusing(error)?, file, None).await,
    }
}

async fn run(staff: &Staff, form: &Fields, file: &File, saving: Saving) -> Result<Report> {
    let choices = questions::answers(form)?;
    if is_results(form) {
        Ok(Report::of_games(imports::import_games(staff, file, choices, saving).await?))
    } else {
        let imported = imports::import_players(staff, file, choices, saving).await?;
        Ok(Report::of_players(imported, &*staff.tournament().await?))
    }
}

async fn preview(staff: Staff, mut page: Page, file: File, report: Option<Report>) -> Result<HttpResponse> {
    let is_results = is_results(&page.form);
    let questions = questions::ask(&staff, &file, &mut page.form).await?;
    let bytes = Arc::clone(&file.bytes);
    let carried = off_thread(move || carried::pack(&bytes)).await?;
    let page = page.within(&staff).await?;
    page.show(&Preview { page: &page, is_results, questions, report, carried })
}

async fn sent(form: &Fields) -> Result<Vec<u8>> {
    match (form.file("file"), form.filled("text"), form.filled("carried").map(str::to_owned)) {
        (Some(_), Some(_), _) => {
            Err(Error::invalid("There is both a file and pasted text. Send one or the other.").at("text"))
        }
        (Some(file), ..) => Ok(file.content.to_vec()),
        (None, _, Some(carried)) => off_thread(move || carried::unpack(&carried)).await,
        (None, ..) => Ok(form.text("text").into()),
    }
}
