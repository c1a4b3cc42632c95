//! The checkers' queue, and who still owes a list.

use actix_web::HttpResponse;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::Status;
use adjutant_domain::text;
use askama::Template;
use serde_json::json;

use super::{address, deadline, looks};
use crate::actions::access::Staff;
use crate::actions::duties::{Attend, CheckLists};
use crate::actions::lists::{self, Checker, Queued, settings};
use crate::error::Result;
use crate::http::Query;
use crate::patch::Patch;
use crate::web::page::{EventPage, Page, redirect, url};

#[derive(Template)]
#[template(path = "lists/queue.html")]
struct QueuePage<'a> {
    page: &'a EventPage,
    can_read: bool,
    /// Each heading that has any lists, with them.
    groups: Vec<(&'static str, Vec<Queued>)>,
    /// How many of the lists that wait are clean, if any wait and the visitor checks them.
    to_check: Option<usize>,
    in_use: bool,
    warning: Option<String>,
    revealed: bool,
    version: i64,
    deadline: Option<String>,
}

pub async fn show(staff: Staff<Attend>, page: Page) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    let (queue, states) = (lists::queue(&staff).await?, lists::states(&staff).await?);
    let (mut waiting, mut lacking, mut approved): (Vec<Queued>, Vec<Queued>, Vec<Queued>) =
        Default::default();
    for list in queue.lists {
        match list.listed.status {
            _ if list.is_waiting() => waiting.push(list),
            Status::Approved => approved.push(list),
            _ => lacking.push(list),
        }
    }
    let can_check: bool = queue.can_read && staff.has_duty::<CheckLists>() && !staff.event().closed;
    let to_check =
        (can_check && !waiting.is_empty()).then(|| waiting.iter().filter(|list| list.is_clean).count());
    let groups =
        [("Waiting for a checker", waiting), ("Waiting for the player", lacking), ("Approved", approved)];
    page.show(&QueuePage {
        page: &page,
        can_read: queue.can_read,
        groups: groups.into_iter().filter(|(_, lists)| !lists.is_empty()).collect(),
        to_check,
        in_use: states.in_use,
        warning: states.warning(&page.tournament.roster),
        revealed: states.revealed,
        version: settings::get(&staff).await?.1,
        deadline: deadline(&staff),
    })
}

/// Leads to the waiting list that comes `?after=` an army's.
pub async fn next(staff: Staff<Attend>, Query(query): Query) -> Result<HttpResponse> {
    Ok(redirect(&next_address(&staff, query.number("after")?.map(ArmyId)).await?))
}

pub(super) async fn next_address<D>(staff: &Staff<D>, after: Option<ArmyId>) -> Result<String> {
    let next: Option<ArmyId> = lists::next_to_check(staff, after).await?;
    Ok(next.map_or_else(|| url(staff, "/desk/lists"), |army| address(staff, army, "")))
}

pub async fn approve_clean(staff: Staff<CheckLists>, page: Page) -> Result<HttpResponse> {
    let checker: Checker = Checker::new(staff).await?;
    let approved: Result<usize> = lists::approve_clean(&checker).await;
    let done: String =
        format!("You have approved {}.", text::count(*approved.as_ref().unwrap_or(&0), "clean list"));
    page.after(approved, &url(&checker, "/desk/lists"), done)
}

pub async fn reveal(staff: Staff, page: Page) -> Result<HttpResponse> {
    let revealed = page.form.is_on("revealed");
    let patch = Patch::new(json!({"version": page.version()?, "revealed": revealed}))?;
    let done = if revealed { "Everyone can now see the lists." } else { "The lists are secret again." };
    page.after(settings::patch(&staff, patch).await, &url(&staff, "/desk/lists"), done)
}

impl QueuePage<'_> {
    fn remarks(&self, list: &Queued) -> String {
        let zone = self.page.event().settings.time_zone;
        let since =
            list.submitted_at.map(|at| at.with_timezone(&zone).format("since %-d %B, %H:%M %Z").to_string());
        let errors = (list.errors > 0)
            .then(|| text::count(list.errors, "error"))
            .or((list.warnings > 0).then(|| text::count(list.warnings, "warning")))
            .or(list.is_clean.then(|| "clean".to_owned()));
        text::joined(&[&list.listed.name, &errors.unwrap_or_default(), &since.unwrap_or_default()])
    }
}
