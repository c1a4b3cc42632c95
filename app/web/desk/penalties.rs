//! Penalty and bonus points.

use actix_web::HttpResponse;
use adjutant_domain::ids::{AdjustmentId, EntryId};
use askama::Template;

use super::prizes::recipients;
use crate::actions::access::Staff;
use crate::actions::prizes;
use crate::error::Result;
use crate::http::{Fields, Id};
use crate::web::forms::Choice;
use crate::web::page::{EventPage, Page, url};

const OWN: &str = "/desk/penalties";

#[derive(Template)]
#[template(path = "desk/penalties.html")]
struct Penalties<'a> {
    page: &'a EventPage,
    players: Vec<Choice>,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&staff).await?;
    page.show(&Penalties { page: &page, players: recipients(&page.tournament) })
}

pub async fn give(staff: Staff, page: Page) -> Result<HttpResponse> {
    let form: &Fields = &page.form;
    let given = async {
        prizes::adjust(
            &staff,
            EntryId(form.required("player")?),
            form.required("points")?,
            form.text("reason"),
        )
        .await
    };
    match given.await {
        Ok(()) => Ok(page.done(&url(&staff, OWN), "The points are given.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn take_back(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(
        prizes::cancel_adjustment(&staff, AdjustmentId(id)).await,
        &url(&staff, OWN),
        "The points are taken back.",
    )
}
