//! Downloading an event's archive, and restoring one.

pub mod form;

use actix_web::http::StatusCode;
use actix_web::web::{ServiceConfig, get, post};
use actix_web::{HttpMessage, HttpResponse};
use adjutant_domain::tournament::event::Event;
use askama::Template;

use super::page::{EventPage, Page};
use crate::actions::access::{Organiser, Staff};
use crate::actions::duties::Own;
use crate::actions::state::intent;
use crate::actions::{App, archives};
use crate::error::{Error, Result};
use crate::files::archive::{Spool, folder};
use crate::http::{Query, downloads};

#[derive(Template)]
#[template(path = "archives/confirm.html")]
struct ConfirmPage<'a> {
    page: &'a EventPage,
    loss: &'a str,
    ticket: String,
    agreed: String,
}

#[derive(Template)]
#[template(path = "archives/desk.html")]
struct DeskPage<'a> {
    page: &'a EventPage,
    is_owner: bool,
    is_just_restored: bool,
    most_kept: usize,
}

#[derive(Template)]
#[template(path = "archives/restore.html")]
struct RestorePage<'a> {
    page: &'a Page,
}

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/events/restore", get().to(restore_form))
        .route("/events/restore", post().to(restore))
        .route("/e/{slug}/desk/archive", get().to(show))
        .route("/e/{slug}/desk/archive", post().to(replace))
        .route("/e/{slug}/desk/archive.json", get().to(downloads::archive));
}

async fn show(staff: Staff, page: Page, Query(query): Query) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    page.show(&DeskPage {
        page: &page,
        is_owner: staff.has_duty::<Own>(),
        is_just_restored: query.is_on("restored"),
        most_kept: folder::MOST_KEPT,
    })
}

async fn replace(staff: Staff<Own>, page: Page, query: Query) -> Result<HttpResponse> {
    let file = match replacement(&staff, &page) {
        Ok(file) => file,
        Err(error) => return show(staff.staff()?, page.refusing(error)?, query).await,
    };
    match archives::replace(&staff, file.clone()).await {
        Ok(event) => Ok(restored(&page, &event)),
        Err(loss) if archives::needs_consent(&loss) => ask(&staff, page, file, &loss.detail).await,
        Err(error) => show(staff.staff()?, page.refusing(error)?, query).await,
    }
}

fn replacement(staff: &Staff<Own>, page: &Page) -> Result<Spool> {
    if !staff.event().is_called(page.form.text("event_name")) {
        let name = &staff.event().settings.name;
        let refusal =
            format!("Nothing was replaced. Choose the file again, and type the event’s name: {name}");
        return Err(Error::invalid(refusal).at("event_name"));
    }
    match page.form.filled("ticket") {
        Some(ticket) => archives::take_held(staff, ticket),
        None => chosen_file(page),
    }
}

async fn ask(staff: &Staff<Own>, page: Page, file: Spool, loss: &str) -> Result<HttpResponse> {
    let (ticket, page) = (archives::hold(staff, file)?, page.within(staff).await?);
    let mut response =
        page.show(&ConfirmPage { page: &page, loss, ticket, agreed: intent::loss_key(loss) })?;
    *response.status_mut() = StatusCode::CONFLICT;
    Ok(response)
}

async fn restore_form(_: Organiser, page: Page) -> Result<HttpResponse> {
    page.show(&RestorePage { page: &page })
}

async fn restore(app: App, owner: Organiser, page: Page) -> Result<HttpResponse> {
    match async { archives::restore(&app, &owner, page.form.filled("slug"), chosen_file(&page)?).await }.await
    {
        Ok(event) => Ok(restored(&page, &event)),
        Err(error) => restore_form(owner, page.refusing(error)?).await,
    }
}

fn chosen_file(page: &Page) -> Result<Spool> {
    let file = page.request.extensions_mut().remove();
    file.ok_or_else(|| Error::invalid("Choose the archive’s file first.").at("archive"))
}

fn restored(page: &Page, event: &Event) -> HttpResponse {
    let url = format!("/e/{}/desk/archive?restored=true", event.slug);
    page.done(&url, format!("{} is restored.", event.settings.name))
}
