//! The pages for when Adjutant is not serving: it is starting, it has failed to, or it has quit.

use std::path::PathBuf;
use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::http::header::{HeaderValue, REFRESH};
use actix_web::http::{ConnectionType, Method, StatusCode};
use adjutant_domain::text;
use askama::Template;

use super::AtComputer;
use crate::computer::awake::Sleep;
use crate::computer::{self, Computer, Phase, State};
use crate::error::{Error, Kind, Result};
use crate::http;
use crate::web::page::{Page, redirect};

#[derive(Template)]
#[template(path = "computer/waiting.html")]
struct Waiting<'a> {
    page: &'a Page,
    is_restoring: bool,
    /// Whether a form was sent, which nothing has taken.
    is_form_lost: bool,
}

#[derive(Template)]
#[template(path = "computer/failed.html")]
struct Failed<'a> {
    page: &'a Page,
    cause: String,
    failed_restore: Option<String>,
    log: PathBuf,
    opening: String,
}

#[derive(Template)]
#[template(path = "computer/stopped.html")]
struct Stopped<'a> {
    page: &'a Page,
    state: State,
    has_backed_up: bool,
}

pub async fn show(mut page: Page) -> Result<HttpResponse> {
    // It is for the page that this one stands in for.
    page.notice = None;
    let computer: &Computer = http::shared(&page.request)?;
    let State { phase, restored, opening, .. } = computer.state();
    let mut response: HttpResponse = if let Phase::Failed(cause) = phase {
        let log: PathBuf = computer::log_file(computer.data_dir());
        page.show(&Failed {
            page: &page,
            cause: text::capitalised(&cause),
            failed_restore: restored.and_then(Result::err),
            log,
            opening,
        })?
    } else {
        let is_form_lost: bool = page.request.method() != Method::GET;
        let mut response =
            page.show(&Waiting { page: &page, is_restoring: phase == Phase::Restoring, is_form_lost })?;
        if !is_form_lost {
            response.headers_mut().insert(REFRESH, HeaderValue::from(1));
        }
        response
    };
    *response.status_mut() = StatusCode::SERVICE_UNAVAILABLE;
    // The server that is answering may be about to stop.
    response.head_mut().set_connection_type(ConnectionType::Close);
    Ok(response)
}

pub async fn try_again(computer: AtComputer) -> HttpResponse {
    computer.try_again();
    redirect("/")
}

/// Answers with a page, since nothing would answer a redirect.
pub async fn quit(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    if let Err(stale) = computer.check_is_current(page.form.text("opening")) {
        return Ok(page.warn("/computer", stale));
    }
    if computer.state().sleep != Sleep::Allowed && page.form.filled("agreed").is_none() {
        let loss: &str =
            "A round is on. If you quit, the phones and the projector stop until you start Adjutant again.";
        return Err(Error::new(Kind::Unconfirmed, loss));
    }
    let is_running: bool = computer.state().phase == Phase::Running;
    if is_running {
        computer.back_up_unless_within(Duration::ZERO).await;
    }
    computer.quit();
    let mut response: HttpResponse =
        page.show(&Stopped { page: &page, state: computer.state(), has_backed_up: is_running })?;
    response.head_mut().set_connection_type(ConnectionType::Close);
    Ok(response)
}
