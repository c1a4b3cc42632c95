//! Results for other sites: a page of ways to share them, a frame, and a static site.

mod embed;
mod site;

use actix_web::HttpResponse;
use actix_web::middleware::from_fn;
use actix_web::web::{ServiceConfig, get};
use askama::Template;

use super::page::{EventPage, Page};
use super::{seasons, spectators};
use crate::actions::access::{Caller, Visit};
use crate::actions::publishing::{self, Summary};
use crate::actions::seasons::{Season, SeasonTable};
use crate::actions::{self, App};
use crate::error::Result;
use crate::http::{SeasonSlug, downloads};

/// The ways to share an event or a season.
struct Ways {
    /// Its address here.
    home: String,
    text: String,
    frame: String,
    is_reachable: bool,
    has_site: bool,
}

#[derive(Template)]
#[template(path = "publishing/share_event.html")]
struct ShareEvent<'a> {
    page: &'a EventPage,
    ways: Ways,
}

#[derive(Template)]
#[template(path = "publishing/share_season.html")]
struct ShareSeason<'a> {
    page: &'a Page,
    season: &'a Season,
    is_steward: bool,
    ways: Ways,
}

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/e/{slug}/logo", get().to(downloads::publishing::logo))
        .route("/e/{slug}/players-pack.pdf", get().to(downloads::publishing::players_pack))
        .route("/e/{slug}/calendar.ics", get().to(downloads::publishing::calendar))
        .route("/e/{slug}/share", get().to(share_event))
        .route("/e/{slug}/results.png", get().to(downloads::publishing::picture))
        .route("/e/{slug}/embed", get().to(embed::event).wrap(from_fn(spectators::share)))
        .route("/e/{slug}/site.zip", get().to(site::of_event))
        .route("/s/{slug}/share", get().to(share_season))
        .route("/s/{slug}/results.png", get().to(downloads::seasons::picture))
        .route("/s/{slug}/embed", get().to(embed::season))
        .route("/s/{slug}/site.zip", get().to(site::of_season));
}

async fn share_event(visit: Visit, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&visit).await?;
    let ways: Ways =
        Ways::new(&page, page.url(""), &publishing::of_event(&page.tournament), visit.is_organiser())?;
    page.show(&ShareEvent { page: &page, ways })
}

async fn share_season(
    app: App,
    caller: Caller,
    SeasonSlug(slug): SeasonSlug,
    page: Page,
) -> Result<HttpResponse> {
    let table: SeasonTable = actions::seasons::table(&app, &slug).await?;
    let is_steward: bool = seasons::is_steward(&app, caller, &slug).await;
    let ways: Ways = Ways::new(&page, format!("/s/{slug}"), &publishing::of_season(&table), is_steward)?;
    page.show(&ShareSeason { page: &page, season: &table.season, is_steward, ways })
}

impl Ways {
    fn new(page: &Page, home: String, summary: &Summary, has_site: bool) -> Result<Self> {
        let (link, is_reachable) = page.shared_link(&home)?;
        let frame: String =
            format!(r#"<iframe src="{link}/embed" title="Standings" width="100%" height="600"></iframe>"#);
        Ok(Self { home, text: publishing::as_text(summary, &link), frame, is_reachable, has_site })
    }
}
