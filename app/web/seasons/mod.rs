//! What anyone can see of seasons.

mod manage;

use actix_web::HttpResponse;
use actix_web::web::{ServiceConfig, get, post};
use adjutant_domain::seasons::Row;
use askama::Template;

use super::chart::Chart;
use super::page::Page;
use crate::actions::App;
use crate::actions::access::Caller;
use crate::actions::seasons::{self, CountedEvent, Season, SeasonTable, Steward, documents};
use crate::error::Result;
use crate::http::{Query, SeasonSlug, downloads};

const SEASONS_ON_A_PAGE: u32 = 50;
const ROWS_ON_A_PAGE: usize = 250;

#[derive(Template)]
#[template(path = "seasons/index.html")]
struct Index<'a> {
    page: &'a Page,
    seasons: Vec<Season>,
    number: u32,
    has_more: bool,
}

#[derive(Template)]
#[template(path = "seasons/table.html")]
struct TablePage<'a> {
    page: &'a Page,
    season: &'a Season,
    is_steward: bool,
    table: &'a SeasonTable,
    rows: &'a [Row],
    chart: Chart,
    number: u32,
    has_more: bool,
}

impl TablePage<'_> {
    fn link_to(&self, counted: &CountedEvent) -> Option<String> {
        counted.public_slug().map(|slug| format!("/e/{slug}"))
    }
}

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/seasons", get().to(index))
        .route("/seasons/new", get().to(manage::new))
        .route("/seasons/new", post().to(manage::create))
        .route("/s/{slug}", get().to(show))
        .route("/s/{slug}/standings.csv", get().to(downloads::seasons::csv))
        .route("/s/{slug}/standings.pdf", get().to(downloads::seasons::pdf))
        .route("/s/{slug}/manage", get().to(manage::show))
        .route("/s/{slug}/manage", post().to(manage::update))
        .route("/s/{slug}/manage/events", post().to(manage::count_event))
        .route("/s/{slug}/manage/events/{id}", post().to(manage::set_weight))
        .route("/s/{slug}/manage/events/{id}/remove", post().to(manage::stop_counting))
        .route("/s/{slug}/manage/placings", post().to(manage::import))
        .route("/s/{slug}/manage/organisers", post().to(manage::share))
        .route("/s/{slug}/manage/organisers/{id}/remove", post().to(manage::stop_sharing))
        .route("/s/{slug}/manage/delete", post().to(manage::delete));
}

pub(super) async fn is_steward(app: &App, caller: Caller, slug: &str) -> bool {
    let Some(organiser) = caller.organiser else { return false };
    Steward::of(app, organiser, slug).await.is_ok()
}

async fn index(app: App, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let number: u32 = query.page("page")?;
    let (seasons, has_more) = seasons::listed(&app, number, SEASONS_ON_A_PAGE).await?;
    page.show(&Index { page: &page, seasons, number: number.saturating_add(1), has_more })
}

async fn show(
    app: App,
    caller: Caller,
    SeasonSlug(slug): SeasonSlug,
    Query(query): Query,
    page: Page,
) -> Result<HttpResponse> {
    let (table, number): (SeasonTable, u32) = (seasons::table(&app, &slug).await?, query.page("page")?);
    let mut pages = table.rows.chunks(ROWS_ON_A_PAGE).skip(number as usize);
    page.show(&TablePage {
        page: &page,
        season: &table.season,
        is_steward: is_steward(&app, caller, &slug).await,
        table: &table,
        rows: pages.next().unwrap_or_default(),
        chart: Chart::of_season(&table),
        number: number.saturating_add(1),
        has_more: pages.next().is_some(),
    })
}
