//! The checkers' queue, and who still owes a list.

use actix_web::HttpResponse;
use adjutant_domain::lists::Status;
use adjutant_domain::text;
use askama::Template;
use serde_json::json;

use super::{deadline, looks};
use crate::actions::access::Staff;
use crate::actions::duties::Attend;
use crate::actions::lists::{self, Queued, settings};
use crate::error::Result;
use crate::patch::Patch;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "lists/queue.html")]
struct QueuePage<'a> {
    page: &'a EventPage,
    can_read: bool,
    /// Each heading that has any lists, with them.
    groups: Vec<(&'static str, Vec<Queued>)>,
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
            Status::Approved if list.errors == 0 => approved.push(list),
            Status::Approved | Status::Submitted => waiting.push(list),
            _ => lacking.push(list),
        }
    }
    let groups = [("Waiting for a checker", waiting), ("With the player", lacking), ("Approved", approved)];
    page.show(&QueuePage {
        page: &page,
        can_read: queue.can_read,
        groups: groups.into_iter().filter(|(_, lists)| !lists.is_empty()).collect(),
        in_use: states.in_use,
        warning: states.warning(&page.tournament.roster),
        revealed: states.revealed,
        version: settings::get(&staff).await?.1,
        deadline: deadline(&staff),
    })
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
        let errors = (list.errors > 0).then(|| text::count(list.errors, "error"));
        text::joined(&[&list.listed.name, &errors.unwrap_or_default(), &since.unwrap_or_default()])
    }
}
