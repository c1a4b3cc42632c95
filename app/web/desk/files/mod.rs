//! Importing players and results, by way of a preview, and the CSV downloads.

mod carried;
mod report;

use std::sync::Arc;

use actix_web::HttpResponse;
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use crate::actions::access::Staff;
use crate::actions::imports::{self, File, Saving, Strangers};
use crate::actions::off_thread;
use crate::error::{Error, Result};
use crate::files::table::Column;
use crate::files::{results, roster};
use crate::http::Fields;
use crate::web::forms::Choice;
use crate::web::page::{EventPage, Page, url};
use report::Report;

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
    /// Each with the name of its field.
    columns: Vec<(String, Column)>,
    roles: Vec<Choice>,
    /// `None` if the file was refused.
    report: Option<Report>,
    carried: Option<String>,
    fingerprint: String,
}

pub async fn show(staff: Staff, mut page: Page) -> Result<HttpResponse> {
    page.form.suggest("holds", "players");
    let page = page.within(&staff).await?;
    page.show(&Files { page: &page })
}

/// Saves only what has been previewed: with another file, or other choices, it previews again.
pub async fn import(staff: Staff, page: Page) -> Result<HttpResponse> {
    match async { imports::open(&staff, sent(&page.form).await?).await }.await {
        Ok(file) => {
            let is_seen = page.form.is("save", &fingerprint(&file, &page.form));
            attempt(staff, page, file, if is_seen { Saving::Always } else { Saving::Never }).await
        }
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

/// A list that leaves no doubt needs no preview.
pub(super) async fn add_pasted(staff: Staff, mut page: Page, file: File) -> Result<HttpResponse> {
    page.form.set("text", String::from_utf8_lossy(&file.bytes));
    page.form.set("holds", "players");
    attempt(staff, page, file, Saving::UnlessWarned).await
}

async fn attempt(staff: Staff, page: Page, file: File, saving: Saving) -> Result<HttpResponse> {
    match run(&staff, &page.form, &file, saving).await {
        Ok(report) if saving.allows(&report.warnings) => {
            let next = if is_results(&page.form) { "/desk" } else { "/desk/players" };
            Ok(page.done(&url(&staff, next), report.outcome))
        }
        Ok(report) => preview(staff, page, file, Some(report)).await,
        Err(error) => preview(staff, page.refusing(error)?, file, None).await,
    }
}

async fn run(staff: &Staff, form: &Fields, file: &File, saving: Saving) -> Result<Report> {
    if is_results(form) {
        let strangers = if form.is_on("add_players") { Strangers::Add } else { Strangers::Refuse };
        let roles = chosen(form, results::Role::from_id)?;
        Ok(Report::of_games(imports::import_games(staff, file, roles, strangers, saving).await?))
    } else {
        let imported =
            imports::import_players(staff, file, chosen(form, roster::Role::from_id)?, saving).await?;
        Ok(Report::of_players(imported, &staff.snapshot().await?.pack))
    }
}

async fn preview(staff: Staff, mut page: Page, file: File, report: Option<Report>) -> Result<HttpResponse> {
    let is_results = is_results(&page.form);
    let (columns, roles) = if is_results {
        let roles = results::Role::ALL.iter().map(|role| Choice::new(role.id, role.label));
        (file.columns(results::columns).await?, roles.collect())
    } else {
        let roles = roster::Role::ALL.iter().map(|role| Choice::new(role.id(), role.label()));
        (file.columns(roster::columns).await?, roles.collect())
    };
    let columns: Vec<(String, Column)> = (0..).map(column_field).zip(columns).collect();
    columns.iter().for_each(|(field, column)| page.form.suggest(field, column.role));
    let fingerprint = fingerprint(&file, &page.form);
    let bytes = Arc::clone(&file.bytes);
    let carried = off_thread(move || carried::pack(&bytes)).await?;
    let page = page.within(&staff).await?;
    page.show(&Preview { page: &page, is_results, columns, roles, report, carried, fingerprint })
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

fn is_results(form: &Fields) -> bool {
    form.is("holds", "results")
}

fn column_field(index: usize) -> String {
    format!("column-{index}")
}

fn role_ids(form: &Fields) -> impl Iterator<Item = &str> {
    (0..).map_while(|index| form.filled(&column_field(index)))
}

/// `None` until a preview has offered the choice.
fn chosen<R>(form: &Fields, from_id: fn(&str) -> Option<R>) -> Result<Option<Vec<R>>> {
    let roles: Option<Vec<R>> = role_ids(form).map(from_id).collect();
    let roles = roles.ok_or_else(|| Error::invalid("Choose what each column holds from its list."))?;
    Ok(Some(roles).filter(|roles| !roles.is_empty()))
}

/// Stands for a file and the way that it is to be read.
fn fingerprint(file: &File, form: &Fields) -> String {
    let choices = format!("{:?}", (role_ids(form).collect::<Vec<&str>>(), form.is_on("add_players")));
    URL_SAFE_NO_PAD.encode(Sha256::new().chain_update(choices).chain_update(&file.bytes).finalize())
}
