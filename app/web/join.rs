//! Where the wall's QR code leads: signing a phone in by its short code, or by mail.

use actix_web::HttpResponse;
use askama::Template;

use super::page::{EventPage, Page, redirect, url};
use super::player;
use crate::actions::access::Visit;
use crate::actions::{App, hall, links};
use crate::error::Result;
use crate::http::{self, Address};
use crate::site::Site;

#[derive(Template)]
#[template(path = "join.html")]
struct Join<'a> {
    page: &'a EventPage,
    has_mail: bool,
}

pub async fn show(app: App, visit: Visit, page: Page) -> Result<HttpResponse> {
    if http::shared::<Site>(&page.request)?.note_request(&page.request) {
        hall::note_arrival(&visit);
    }
    if visit.player().is_some() && page.problem.is_none() && !visit.is_staff() {
        return Ok(redirect(&url(&visit, "/me")));
    }
    let page = page.within(&visit).await?;
    page.show(&Join { page: &page, has_mail: app.mailer().is_ok() })
}

pub async fn redeem(app: App, visit: Visit, Address(from): Address, page: Page) -> Result<HttpResponse> {
    match links::redeem(&visit, from, page.form.text("code")).await {
        Ok(token) => Ok(player::admit(&page, &visit.event().slug, &token, redirect(&url(&visit, "/me")))),
        Err(error) => show(app, visit, page.refusing(error)?).await,
    }
}

pub async fn mail_link(app: App, visit: Visit, Address(from): Address, page: Page) -> Result<HttpResponse> {
    match links::mail_lost_link(&visit, from, page.form.text("email")).await {
        Ok(()) => Ok(page.done(&url(&visit, "/join"), "If that address is entered, its link is on its way.")),
        Err(error) => show(app, visit, page.refusing(error)?).await,
    }
}
