//! The door: who has come, and who has paid.

use actix_web::HttpResponse;
use adjutant_domain::ids::EntryId;
use askama::Template;
use serde_json::json;

use crate::actions::access::Staff;
use crate::actions::{attendance, events, teams};
use crate::error::Result;
use crate::http::Id;
use crate::patch::Patch;
use crate::web::page::{EventPage, Page, redirect, url};

#[derive(Template)]
#[template(path = "desk/check_in.html")]
struct CheckIn<'a> {
    page: &'a EventPage,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    page.show(&CheckIn { page: &page })
}

pub async fn open(staff: Staff, page: Page) -> Result<HttpResponse> {
    let opened =
        events::update(&staff, Patch::new(json!({"version": page.version()?, "check_in": true}))?).await;
    page.after(
        opened,
        &url(&staff, "/desk/check-in"),
        "Check-in is open. Players can check themselves in on their phones.",
    )
}

pub async fn close(staff: Staff, page: Page) -> Result<HttpResponse> {
    let settled = attendance::settle_absentees(&staff, page.form.is_on("assume_present")).await;
    page.after(settled, &url(&staff, "/desk"), "Check-in is closed.")
}

/// Returns to the player's own line, so that a long list keeps its place.
pub async fn mark(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let mut patch = json!({"version": page.version()?});
    for mark in ["checked_in", "paid"].into_iter().filter(|mark| page.form.has(mark)) {
        patch[mark] = json!(page.form.is_on(mark));
    }
    // Whoever is given a place at the door is in the hall.
    if page.form.is_on("give_place") {
        (patch["status"], patch["checked_in"]) = (json!("active"), json!(true));
    }
    match teams::update_entrant(&staff, EntryId(id), Patch::new(patch)?).await {
        Ok(()) => Ok(redirect(&url(&staff, &format!("/desk/check-in#player-{id}")))),
        Err(error) => page.turn_back(&url(&staff, "/desk/check-in"), error),
    }
}
