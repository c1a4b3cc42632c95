//! Downloading an event's archive, and restoring one.

use actix_web::web::{Bytes, ServiceConfig, get, post};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::page::{EventPage, Page};
use crate::actions::access::{Organiser, Staff};
use crate::actions::duties::Own;
use crate::actions::{App, archives};
use crate::error::{Error, Result};
use crate::files::archive;
use crate::http::{Query, downloads};
use crate::model::event::Event;

const REST_OF_FORM: usize = 64 << 10;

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

/// How large the request's form may be, if it is one that carries an archive.
pub fn form_limit(request: &HttpRequest) -> Option<usize> {
    matches!(request.match_pattern().as_deref(), Some("/events/restore" | "/e/{slug}/desk/archive"))
        .then_some(archive::LARGEST + REST_OF_FORM)
}

async fn show(staff: Staff, page: Page, Query(query): Query) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    page.show(&DeskPage {
        page: &page,
        is_owner: staff.has_duty::<Own>(),
        is_just_restored: query.is_on("restored"),
        most_kept: archive::MOST_KEPT,
    })
}

async fn replace(staff: Staff<Own>, page: Page, query: Query) -> Result<HttpResponse> {
    let replaced = async {
        let name = &staff.event().settings.name;
        if !staff.event().is_called(page.form.text("event_name")) {
            let refusal =
                format!("Nothing was replaced. Choose the file again, and type the event’s name: {name}");
            return Err(Error::invalid(refusal).at("event_name"));
        }
        archives::replace(&staff, chosen_file(&page)?).await
    };
    match replaced.await {
        Ok(event) => Ok(restored(&page, &event)),
        Err(error) => show(staff.staff()?, page.refusing(error)?, query).await,
    }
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

fn chosen_file(page: &Page) -> Result<Bytes> {
    let file = page.form.file("archive").map(|upload| upload.content.clone());
    file.ok_or_else(|| Error::invalid("Choose the archive’s file first.").at("archive"))
}

fn restored(page: &Page, event: &Event) -> HttpResponse {
    let url = format!("/e/{}/desk/archive?restored=true", event.slug);
    page.done(&url, format!("{} is restored.", event.settings.name))
}
