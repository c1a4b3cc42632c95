//! "This computer": what flags and commands do for a server, as pages for a laptop. Only the launcher serves them.

pub mod backups;
pub mod lobby;
mod mail;
mod password;
mod phones;

use std::future::{Ready, ready};
use std::ops::Deref;

use actix_web::dev::Payload;
use actix_web::web::{ServiceConfig, get, post};
use actix_web::{FromRequest, HttpRequest, HttpResponse};

use super::cookies;
use super::page::{Page, redirect};
use crate::computer::Computer;
use crate::error::{Error, Result};
use crate::http::{self, Token};

/// The key ends with the launcher, whatever the cookie's age.
const KEY_DAYS: i64 = 30;

/// Proof that the launcher started this browser.
pub struct AtComputer(Computer);

pub fn routes(config: &mut ServiceConfig) {
    config
        .configure(lobby_routes)
        .route("/computer", get().to(phones::show))
        .route("/computer", post().to(phones::let_in))
        .route("/computer/shut", post().to(phones::shut_out))
        .route("/computer/backups", get().to(backups::show))
        .route("/computer/backups", post().to(backups::choose_folder))
        .route("/computer/backups/off", post().to(backups::stop))
        .route("/computer/backup.zip", get().to(backups::download))
        .route("/computer/mail", get().to(mail::show))
        .route("/computer/mail", post().to(mail::save))
        .route("/computer/mail/off", post().to(mail::turn_off))
        .route("/computer/password", get().to(password::show))
        .route("/computer/password", post().to(password::reset))
        .route("/computer/demo", get().to(open_demo));
}

pub fn lobby_routes(config: &mut ServiceConfig) {
    config
        .route("/computer/enter/{token}", get().to(enter))
        .route("/computer/restore", get().to(backups::restore_form))
        .route("/computer/restore", post().to(backups::restore))
        .route("/computer/restored", get().to(backups::after_restoring))
        .route("/computer/again", post().to(lobby::try_again))
        .route("/computer/quit", post().to(lobby::quit));
}

/// The computer, if this browser has its key.
pub fn held_by(request: &HttpRequest) -> Option<&Computer> {
    let computer: &Computer = request.app_data()?;
    computer.opens_with(&cookies::read(request, cookies::COMPUTER)?).then_some(computer)
}

async fn enter(Token(ticket): Token, request: HttpRequest) -> Result<HttpResponse> {
    let mut response: HttpResponse = redirect("/");
    if let Some(key) = http::shared::<Computer>(&request)?.admit(&ticket) {
        cookies::set(&request, &mut response, cookies::COMPUTER, key, "/", KEY_DAYS);
    } else if held_by(&request).is_none() {
        return Err(Error::forbidden(
            "That link works only once. Start Adjutant again from its icon, and it opens a new one.",
        ));
    }
    Ok(response)
}

/// A link and not a form, since a page's forms may lead only to its own address.
async fn open_demo(computer: AtComputer, page: Page) -> HttpResponse {
    match computer.open_demo().await {
        Ok(origin) => redirect(&format!("{origin}/demo/organiser")),
        Err(error) => page.warn("/computer", error),
    }
}

impl FromRequest for AtComputer {
    type Error = Error;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let refusal: &str = "This page opens only in a browser that Adjutant has opened. Start Adjutant again from its \
             icon, and choose “This computer” on the page that it opens.";
        ready(held_by(request).cloned().map(Self).ok_or_else(|| Error::forbidden(refusal)))
    }
}

impl Deref for AtComputer {
    type Target = Computer;

    fn deref(&self) -> &Computer {
        &self.0
    }
}
