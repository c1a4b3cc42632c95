//! The documents that both the pages and the API offer.

pub mod lists;
pub mod pictures;
pub mod publishing;
pub mod seasons;
mod shared;

use actix_web::HttpResponse;
use actix_web::body::SizedStream;
use actix_web::http::header::CONTENT_DISPOSITION;
use actix_web::web::Bytes;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::standings::{Figures, Scope};
use futures_util::{TryStreamExt, stream};
pub use shared::SharedDocuments;

use super::{Number, Query, RulesetId};
use crate::actions::access::{Caller, Staff, Visit};
use crate::actions::documents::{self, CardsFor};
use crate::actions::{App, archives, exports, rulesets};
use crate::error::Result;
use crate::files::archive::Spool;
use crate::site::Origin;

pub async fn standings_pdf(
    visit: Visit,
    Query(query): Query,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    Ok(pdf(&visit, "standings", printed_standings(&visit, query.scope()?, query.figures(), &shared).await?))
}

pub async fn team_standings_pdf(
    visit: Visit,
    Query(query): Query,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    let scope: Scope = query.team_scope(visit.event())?;
    Ok(pdf(&visit, "team-standings", printed_standings(&visit, scope, query.figures(), &shared).await?))
}

pub async fn standings_csv(
    visit: Visit,
    Query(query): Query,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    Ok(csv(&visit, "standings", exported_standings(&visit, query.scope()?, query.figures(), &shared).await?))
}

pub async fn team_standings_csv(
    visit: Visit,
    Query(query): Query,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    let scope: Scope = query.team_scope(visit.event())?;
    Ok(csv(&visit, "team-standings", exported_standings(&visit, scope, query.figures(), &shared).await?))
}

pub async fn players_csv(staff: Staff) -> Result<HttpResponse> {
    Ok(csv(&staff, "players", exports::players(&staff).await?))
}

pub async fn answers_csv(staff: Staff) -> Result<HttpResponse> {
    Ok(csv(&staff, "answers", exports::answers(&staff).await?))
}

pub async fn games_csv(visit: Visit, shared: SharedDocuments) -> Result<HttpResponse> {
    let make = async |visit: &Visit| exports::games(visit).await;
    Ok(csv(&visit, "games", shared.get(&visit, "games.csv".to_owned(), make).await?))
}

pub async fn pairings_pdf(
    visit: Visit,
    Number(round): Number,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    let make = async |visit: &Visit| documents::pairings(visit, round).await;
    Ok(pdf(
        &visit,
        &format!("round-{round}-pairings"),
        shared.get(&visit, format!("pairings {round}"), make).await?,
    ))
}

/// `?table=3` is one game's card, and `?blank=true` one with no players.
pub async fn cards_pdf(
    visit: Visit,
    Number(round): Number,
    Query(query): Query,
    origin: Origin,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    let which = match query.number("table")? {
        _ if query.is_on("blank") => CardsFor::Blank,
        Some(table) => CardsFor::Table(table),
        None => CardsFor::EveryGame,
    };
    let name = format!("cards {round} {which:?} {}", origin.url);
    let make = async |visit: &Visit| documents::cards(visit, round, which, origin).await;
    Ok(pdf(&visit, &format!("round-{round}-cards"), shared.get(&visit, name, make).await?))
}

pub async fn slips_pdf(visit: Visit, Number(round): Number, shared: SharedDocuments) -> Result<HttpResponse> {
    let make = async |visit: &Visit| documents::slips(visit, round).await;
    Ok(pdf(
        &visit,
        &format!("round-{round}-slips"),
        shared.get(&visit, format!("slips {round}"), make).await?,
    ))
}

pub async fn match_sheets_pdf(
    visit: Visit,
    Number(round): Number,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    let make = async |visit: &Visit| documents::match_sheets(visit, round).await;
    let sheets: Bytes = shared.get(&visit, format!("matches {round}"), make).await?;
    Ok(pdf(&visit, &format!("round-{round}-matches"), sheets))
}

pub async fn round_pack_pdf(
    visit: Visit,
    Number(round): Number,
    origin: Origin,
    shared: SharedDocuments,
) -> Result<HttpResponse> {
    let name = format!("pack {round} {}", origin.url);
    let make = async |visit: &Visit| documents::round_pack(visit, round, origin).await;
    Ok(pdf(&visit, &format!("round-{round}"), shared.get(&visit, name, make).await?))
}

pub async fn crosstable_pdf(visit: Visit, shared: SharedDocuments) -> Result<HttpResponse> {
    let make = async |visit: &Visit| documents::crosstable(visit).await;
    Ok(pdf(&visit, "crosstable", shared.get(&visit, "crosstable".to_owned(), make).await?))
}

pub async fn bracket_pdf(visit: Visit, shared: SharedDocuments) -> Result<HttpResponse> {
    let make = async |visit: &Visit| documents::bracket(visit).await;
    Ok(pdf(&visit, "bracket", shared.get(&visit, "bracket".to_owned(), make).await?))
}

pub async fn grid_pdf(visit: Visit, Query(query): Query, shared: SharedDocuments) -> Result<HttpResponse> {
    let stage: Option<u32> = query.number("stage")?;
    let make = async |visit: &Visit| documents::grid(visit, stage).await;
    Ok(pdf(&visit, "grid", shared.get(&visit, format!("grid {stage:?}"), make).await?))
}

/// `?player=17` is one player's slip.
pub async fn links_pdf(staff: Staff, Query(query): Query, origin: Origin) -> Result<HttpResponse> {
    Ok(pdf(
        &staff,
        "links",
        documents::link_slips(&staff, query.number("player")?.map(EntryId), origin).await?,
    ))
}

pub async fn wall_pdf(staff: Staff, origin: Origin) -> Result<HttpResponse> {
    Ok(pdf(&staff, "wall", documents::wall(&staff, origin).await?))
}

pub async fn signs_pdf(staff: Staff, origin: Origin) -> Result<HttpResponse> {
    Ok(pdf(&staff, "signs", documents::table_signs(&staff, origin).await?))
}

/// `?table=3` is one table's sheet.
pub async fn terrain_pdf(staff: Staff, Query(query): Query) -> Result<HttpResponse> {
    Ok(pdf(&staff, "terrain", documents::set_up_sheets(&staff, query.number("table")?).await?))
}

pub async fn check_in_pdf(staff: Staff) -> Result<HttpResponse> {
    Ok(pdf(&staff, "check-in", documents::check_in_sheet(&staff).await?))
}

pub async fn reference_pdf(visit: Visit, shared: SharedDocuments) -> Result<HttpResponse> {
    let make = async |visit: &Visit| documents::reference(visit).await;
    Ok(pdf(&visit, "reference", shared.get(&visit, "reference".to_owned(), make).await?))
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
    spooled(
        archives::download(&staff).await?,
        "application/json",
        &format!("{}-archive.json", staff.event().slug),
    )
}

/// A file that may be too large to hold in memory.
pub fn spooled(file: Spool, kind: &str, name: &str) -> Result<HttpResponse> {
    let (length, chunks) = file.into_chunks()?;
    Ok(HttpResponse::Ok()
        .content_type(kind)
        .insert_header((CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")))
        .body(SizedStream::new(length, stream::iter(chunks).map_ok(Bytes::from))))
}

async fn printed_standings(
    visit: &Visit,
    scope: Scope,
    figures: Figures,
    shared: &SharedDocuments,
) -> Result<Bytes> {
    let make = async |visit: &Visit| documents::standings(visit, scope, figures).await;
    shared.get(visit, format!("standings.pdf {scope:?} {figures:?}"), make).await
}

async fn exported_standings(
    visit: &Visit,
    scope: Scope,
    figures: Figures,
    shared: &SharedDocuments,
) -> Result<Bytes> {
    let make = async |visit: &Visit| exports::standings(visit, scope, figures).await;
    shared.get(visit, format!("standings.csv {scope:?} {figures:?}"), make).await
}

fn pdf(visit: &Visit, name: &str, content: impl Into<Bytes>) -> HttpResponse {
    file("application/pdf", format!("inline; filename=\"{}-{name}.pdf\"", visit.event().slug), content)
}

fn csv(visit: &Visit, name: &str, content: impl Into<Bytes>) -> HttpResponse {
    file(
        "text/csv; charset=utf-8",
        format!("attachment; filename=\"{}-{name}.csv\"", visit.event().slug),
        content,
    )
}

pub fn toml(name: &str, source: &str) -> HttpResponse {
    file("application/toml", format!("attachment; filename=\"{name}.toml\""), source.to_owned())
}

pub fn file(kind: &'static str, disposition: String, content: impl Into<Bytes>) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(kind)
        .insert_header((CONTENT_DISPOSITION, disposition))
        .body(content.into())
}
