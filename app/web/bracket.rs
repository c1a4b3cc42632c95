//! A knockout's bracket.

use actix_web::HttpResponse;
use adjutant_domain::tournament::tree::Part;
use askama::Template;

use super::page::{EventPage, Page};
use crate::actions::access::Visit;
use crate::error::Result;

#[derive(Template)]
#[template(path = "bracket.html")]
struct BracketPage<'a> {
    page: &'a EventPage,
    /// Those that are being played first.
    parts: Vec<Part>,
}

pub async fn show(visit: Visit, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    let mut parts: Vec<Part> = page.tournament.tree();
    parts.sort_by_key(|part| !part.is_live);
    page.show(&BracketPage { page: &page, parts })
}
