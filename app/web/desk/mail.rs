//! The event's mail that has not been sent yet.

use actix_web::HttpResponse;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::outbox::{self, Unsent};
use crate::error::Result;
use crate::http::Id;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/mail.html")]
struct MailPage<'a> {
    page: &'a EventPage,
    any_failed: bool,
    unsent: Vec<Unsent>,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    let unsent = outbox::unsent(&staff).await?;
    let any_failed = unsent.iter().any(|message| message.failure.is_some());
    page.show(&MailPage { page: &page, any_failed, unsent })
}

pub async fn retry(staff: Staff, page: Page) -> Result<HttpResponse> {
    page.after(outbox::retry(&staff).await, &url(&staff, "/desk/mail"), "The mail is being tried again.")
}

pub async fn discard(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(outbox::discard(&staff, id).await, &url(&staff, "/desk/mail"), "That email is discarded.")
}
