//! Announcements, for the projector and every phone.

use actix_web::HttpResponse;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::duties::Referee;
use crate::actions::hall;
use crate::error::Result;
use crate::http::Id;
use crate::web::page::{EventPage, Page, url};

const OWN: &str = "/desk/announcements";

#[derive(Template)]
#[template(path = "desk/announcements.html")]
struct Announcements<'a> {
    page: &'a EventPage,
}

pub async fn show(staff: Staff<Referee>, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&staff).await?;
    page.show(&Announcements { page: &page })
}

pub async fn announce(staff: Staff<Referee>, page: Page) -> Result<HttpResponse> {
    match hall::announce(&staff, page.form.text("announcement")).await {
        Ok(()) => Ok(page.done(&url(&staff, OWN), "It is on the projector and on every phone.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn take_down(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(hall::take_down(&staff, id).await, &url(&staff, OWN), "It is taken down.")
}
