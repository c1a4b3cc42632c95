//! Penalty and bonus points.

use actix_web::HttpResponse;
use adjutant_domain::ids::{AdjustmentId, EntryId};
use adjutant_domain::text;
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
        let (player, typed): (EntryId, i32) = (EntryId(form.required("player")?), form.required("points")?);
        let points: i32 = if form.is_on("is_penalty") { -typed.saturating_abs() } else { typed };
        prizes::adjust(&staff, player, points, form.text("reason")).await?;
        let (name, verb) = (
            staff.tournament().await?.roster.distinct_name(player),
            if points < 0 { "loses" } else { "gains" },
        );
        Ok(format!("{name} {verb} {}.", text::count(points.unsigned_abs() as usize, "point")))
    };
    match given.await {
        Ok(done) => Ok(page.done(&url(&staff, OWN), done)),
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
