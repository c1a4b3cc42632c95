//! Standings for a frame on another site. They are the public's view whoever asks, and set no cookie.

use actix_web::HttpResponse;
use actix_web::http::header::ContentType;
use adjutant_domain::seasons::Row;
use adjutant_domain::tournament::standings::{Figures, Standings};
use askama::Template;

use crate::actions::access::Visit;
use crate::actions::seasons::{self, SeasonTable};
use crate::actions::{App, publishing};
use crate::error::{Error, Result};
use crate::http::SeasonSlug;
use crate::web::page::{EventPage, Page};
use crate::web::standings_tables::StandingsTables;

const MOST_SEASON_ROWS: usize = 250;

#[derive(Template)]
#[template(path = "publishing/embed_event.html")]
struct EventFrame<'a> {
    page: &'a EventPage,
    /// `None` while they are held back.
    shown: Option<StandingsTables<'a>>,
}

#[derive(Template)]
#[template(path = "publishing/embed_season.html")]
struct SeasonFrame<'a> {
    page: &'a Page,
    table: &'a SeasonTable,
    rows: &'a [Row],
}

pub async fn event(visit: Visit, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&publishing::as_public(&visit).await?).await?;
    let standings: Standings<'_> = page.tournament.standings();
    let shown =
        (!page.event().holds_standings()).then(|| StandingsTables::new(&standings, Figures::Points, None));
    answer(&EventFrame { page: &page, shown })
}

pub async fn season(app: App, SeasonSlug(slug): SeasonSlug, page: Page) -> Result<HttpResponse> {
    let table: SeasonTable = seasons::table(&app, &slug).await?;
    answer(&SeasonFrame {
        page: &page,
        table: &table,
        rows: &table.rows[..table.rows.len().min(MOST_SEASON_ROWS)],
    })
}

fn answer(frame: &impl Template) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().content_type(ContentType::html()).body(frame.render().map_err(Error::internal)?))
}
