//! A season's table.

use actix_web::HttpResponse;

use super::publishing::{png, text};
use super::{SharedDocuments, file};
use crate::actions::seasons::{self, SeasonTable, documents};
use crate::actions::{App, publishing};
use crate::error::Result;
use crate::http::SeasonSlug;
use crate::site::Origin;

pub async fn csv(app: App, SeasonSlug(slug): SeasonSlug, shared: SharedDocuments) -> Result<HttpResponse> {
    let _turn = shared.turn_for_season().await?;
    let content: Vec<u8> = documents::csv(&app, &slug).await?;
    Ok(file("text/csv; charset=utf-8", format!("attachment; filename=\"{slug}-standings.csv\""), content))
}

pub async fn pdf(app: App, SeasonSlug(slug): SeasonSlug, shared: SharedDocuments) -> Result<HttpResponse> {
    let _turn = shared.turn_for_season().await?;
    let content: Vec<u8> = documents::pdf(&app, &slug).await?;
    Ok(file("application/pdf", format!("inline; filename=\"{slug}-standings.pdf\""), content))
}

pub async fn picture(
    app: App,
    SeasonSlug(slug): SeasonSlug,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    let _turn = shared.turn_for_season().await?;
    let table: SeasonTable = seasons::table(&app, &slug).await?;
    Ok(png(&slug, publishing::season_picture(&app, &table).await?))
}

pub async fn standings_text(app: App, SeasonSlug(slug): SeasonSlug, origin: Origin) -> Result<HttpResponse> {
    let table: SeasonTable = seasons::table(&app, &slug).await?;
    Ok(text(&slug, publishing::as_text(&publishing::of_season(&table), &origin.link(&format!("/s/{slug}")))))
}
