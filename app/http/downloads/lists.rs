//! Army lists and prices, as files.

use actix_web::HttpResponse;
use adjutant_domain::ids::ArmyId;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{csv, file, pdf};
use crate::actions::access::{Staff, Visit};
use crate::actions::duties::Attend;
use crate::actions::lists;
use crate::error::Result;
use crate::http::{Id, Query};

/// A player chose these bytes, so a browser is never let to show them as part of this site.
pub async fn attachment(visit: Visit, Id(id): Id, Query(query): Query) -> Result<HttpResponse> {
    let (wanted, number) = (query.text("show").parse()?, query.number("list")?.unwrap_or(1));
    let (name, bytes) = lists::attachment(&visit, ArmyId(id), wanted, number).await?;
    let disposition =
        format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&name, NON_ALPHANUMERIC));
    Ok(file("application/octet-stream", disposition, bytes))
}

pub async fn spreadsheet(visit: Visit, Id(id): Id, Query(query): Query) -> Result<HttpResponse> {
    Ok(csv(
        &visit,
        &format!("list-{id}"),
        lists::spreadsheet(&visit, ArmyId(id), query.text("show").parse()?).await?,
    ))
}

pub async fn roster(visit: Visit, Id(id): Id, Query(query): Query) -> Result<HttpResponse> {
    Ok(pdf(
        &visit,
        &format!("roster-{id}"),
        lists::roster(&visit, ArmyId(id), query.text("show").parse()?).await?,
    ))
}

pub async fn all_rosters(staff: Staff<Attend>) -> Result<HttpResponse> {
    Ok(pdf(&staff, "rosters", lists::all_rosters(&staff).await?))
}

pub async fn prices(visit: Visit) -> Result<HttpResponse> {
    Ok(csv(&visit, "prices", lists::settings::price_spreadsheet(&visit).await?))
}
