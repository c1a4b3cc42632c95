use actix_web::HttpResponse;
use serde::Serialize;
use serde_json::json;

use super::body::Body;
use crate::actions::access::{Staff, Visit};
use crate::actions::planning;
use crate::error::Result;
use crate::http::{Id, Number};
use crate::model::arrangement::Arrangement;
use crate::model::ids::ArrangementId;
use crate::model::table::Table;

#[derive(Serialize)]
struct TableView<'a> {
    number: u32,
    #[serde(flatten)]
    table: &'a Table,
}

#[derive(Serialize)]
struct ArrangementView {
    id: ArrangementId,
    #[serde(flatten)]
    arrangement: Arrangement,
}

pub async fn tables(visit: Visit) -> Result<HttpResponse> {
    let snapshot = visit.snapshot().await?;
    let all: Vec<TableView<'_>> =
        snapshot.tables.iter().map(|(&number, table)| TableView { number, table }).collect();
    Ok(HttpResponse::Ok().json(json!({"tables": all})))
}

pub async fn update_table(staff: Staff, Number(number): Number, body: Body) -> Result<HttpResponse> {
    let table = planning::update_table(&staff, number, body.patch()?).await?;
    Ok(HttpResponse::Ok().json(TableView { number, table: &table }))
}

pub async fn arrangements(staff: Staff) -> Result<HttpResponse> {
    let snapshot = staff.snapshot().await?;
    let all = snapshot.arrangements.iter().map(|&(id, arrangement)| ArrangementView { id, arrangement });
    Ok(HttpResponse::Ok().json(json!({"arrangements": all.collect::<Vec<ArrangementView>>()})))
}

pub async fn arrange(staff: Staff, body: Body) -> Result<HttpResponse> {
    let arrangement: Arrangement = body.read()?;
    let id = planning::arrange(&staff, arrangement).await?;
    Ok(HttpResponse::Created().json(ArrangementView { id, arrangement }))
}

pub async fn cancel(staff: Staff, Id(id): Id) -> Result<HttpResponse> {
    planning::cancel(&staff, ArrangementId(id)).await?;
    Ok(HttpResponse::NoContent().finish())
}
