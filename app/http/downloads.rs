//! The documents that both the pages and the API offer.

use actix_web::HttpResponse;
use actix_web::http::header::CONTENT_DISPOSITION;

use super::{Number, Query};
use crate::actions::access::Visit;
use crate::actions::documents;
use crate::error::Result;
use crate::files::export;

pub async fn standings_pdf(visit: Visit, Query(query): Query) -> Result<HttpResponse> {
    Ok(pdf(&visit, "standings", documents::standings(&visit, query.number("after")?).await?))
}

pub async fn standings_csv(visit: Visit, Query(query): Query) -> Result<HttpResponse> {
    let snapshot = visit.snapshot().await?;
    Ok(csv(&visit, "standings", export::standings(&snapshot.standings_after(query.number("after")?)?)?))
}

pub async fn pairings_pdf(visit: Visit, Number(round): Number) -> Result<HttpResponse> {
    Ok(pdf(&visit, &format!("round-{round}-pairings"), documents::pairings(&visit, round).await?))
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

fn file(kind: &'static str, disposition: String, content: Vec<u8>) -> HttpResponse {
    HttpResponse::Ok().content_type(kind).insert_header((CONTENT_DISPOSITION, disposition)).body(content)
}
