//! The documents that both the pages and the API offer.

pub mod lists;

use actix_web::HttpResponse;
use actix_web::http::header::CONTENT_DISPOSITION;

use super::{Number, Query, RulesetId};
use crate::actions::access::{Caller, Staff, Visit};
use crate::actions::documents::{self, CardsFor};
use crate::actions::{App, archives, exports, rulesets};
use crate::error::Result;
use crate::model::ids::PlayerId;
use crate::site::Origin;

pub async fn standings_pdf(visit: Visit, Query(query): Query) -> Result<HttpResponse> {
    Ok(pdf(&visit, "standings", documents::standings(&visit, query.number("after")?).await?))
}

pub async fn standings_csv(visit: Visit, Query(query): Query) -> Result<HttpResponse> {
    Ok(csv(&visit, "standings", exports::standings(&visit, query.number("after")?).await?))
}

pub async fn players_csv(staff: Staff) -> Result<HttpResponse> {
    Ok(csv(&staff, "players", exports::players(&staff).await?))
}

pub async fn games_csv(visit: Visit) -> Result<HttpResponse> {
    Ok(csv(&visit, "games", exports::games(&visit).await?))
}

pub async fn pairings_pdf(visit: Visit, Number(round): Number) -> Result<HttpResponse> {
    Ok(pdf(&visit, &format!("round-{round}-pairings"), documents::pairings(&visit, round).await?))
}

/// `?table=3` is one game's card, and `?blank=true` one with no players.
pub async fn cards_pdf(
    visit: Visit,
    Number(round): Number,
    Query(query): Query,
    origin: Origin,
) -> Result<HttpResponse> {
    let which = match query.number("table")? {
        _ if query.is_on("blank") => CardsFor::Blank,
        Some(table) => CardsFor::Table(table),
        None => CardsFor::EveryGame,
    };
    Ok(pdf(&visit, &format!("round-{round}-cards"), documents::cards(&visit, round, which, origin).await?))
}

pub async fn slips_pdf(visit: Visit, Number(round): Number) -> Result<HttpResponse> {
    Ok(pdf(&visit, &format!("round-{round}-slips"), documents::slips(&visit, round).await?))
}

pub async fn round_pack_pdf(visit: Visit, Number(round): Number, origin: Origin) -> Result<HttpResponse> {
    Ok(pdf(&visit, &format!("round-{round}"), documents::round_pack(&visit, round, origin).await?))
}

pub async fn crosstable_pdf(visit: Visit) -> Result<HttpResponse> {
    Ok(pdf(&visit, "crosstable", documents::crosstable(&visit).await?))
}

/// `?player=17` is one player's slip.
pub async fn links_pdf(staff: Staff, Query(query): Query, origin: Origin) -> Result<HttpResponse> {
    Ok(pdf(
        &staff,
        "links",
        documents::link_slips(&staff, query.number("player")?.map(PlayerId), origin).await?,
    ))
}

pub async fn wall_pdf(staff: Staff, origin: Origin) -> Result<HttpResponse> {
    Ok(pdf(&staff, "wall", documents::wall(&staff, origin).await?))
}

pub async fn signs_pdf(staff: Staff, origin: Origin) -> Result<HttpResponse> {
    Ok(pdf(&staff, "signs", documents::table_signs(&staff, origin).await?))
}

pub async fn check_in_pdf(staff: Staff) -> Result<HttpResponse> {
    Ok(pdf(&staff, "check-in", documents::check_in_sheet(&staff).await?))
}

pub async fn reference_pdf(visit: Visit) -> Result<HttpResponse> {
    Ok(pdf(&visit, "reference", documents::reference(&visit).await?))
}

pub async fn ruleset_reference_pdf(
    app: App,
    caller: Caller,
    RulesetId(id): RulesetId,
) -> Result<HttpResponse> {
    let pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let disposition = format!("inline; filename=\"{}-reference.pdf\"", pack.id());
    Ok(file("application/pdf", disposition, documents::ruleset_reference(&app, pack).await?))
}

pub async fn archive(staff: Staff) -> Result<HttpResponse> {
    let disposition = format!("attachment; filename=\"{}-archive.json\"", staff.event().slug);
    Ok(file("application/json", disposition, archives::export(&staff).await?))
}

fn pdf(visit: &Visit, name: &str, content: Vec<u8>) -> HttpResponse {
    file("application/pdf", format!("inline; filename=\"{}-{name}.pdf\"", visit.event().slug), content)
}

fn csv(visit: &Visit, name: &str, content: Vec<u8>) -> HttpResponse {
    file(
        "text/csv; charset=utf-8",
        format!("attachment; filename=\"{}-{name}.csv\"", visit.event().slug),
        content,
    )
}

pub fn file(kind: &'static str, disposition: String, content: Vec<u8>) -> HttpResponse {
    HttpResponse::Ok().content_type(kind).insert_header((CONTENT_DISPOSITION, disposition)).body(content)
}
