//! The standings as they are now, beside the desk's other pages of results.

use actix_web::HttpResponse;
use adjutant_domain::tournament::standings::{Figures, Standings};
use askama::Template;

use crate::actions::access::Staff;
use crate::error::Result;
use crate::web::page::{EventPage, Page};
use crate::web::standings_tables::StandingsTables;

#[derive(Template)]
#[template(path = "desk/standings.html")]
struct StandingsPage<'a> {
    page: &'a EventPage,
    shown: StandingsTables<'a>,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&staff).await?;
    let standings: Standings<'_> = page.tournament.standings();
    let shown: StandingsTables<'_> = StandingsTables::new(&standings, Figures::Points, Some(String::new()));
    page.show(&StandingsPage { page: &page, shown })
}
