//! Who changed what.

use actix_web::HttpResponse;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::history::{self, HistoryEntry, HistoryPage};
use crate::error::Result;
use crate::http::Query;
use crate::web::page::{EventPage, Page};

#[derive(Template)]
#[template(path = "desk/history.html")]
struct History<'a> {
    page: &'a EventPage,
    history: HistoryPage,
}

impl History<'_> {
    fn time(&self, entry: &HistoryEntry) -> String {
        entry.at.with_timezone(&self.page.event().settings.time_zone).format("%-d %b %Y, %H:%M").to_string()
    }
}

pub async fn show(staff: Staff, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    page.show(&History { page: &page, history: history::page(&staff, query.number("before")?).await? })
}
