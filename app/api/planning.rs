use adjutant_domain::ids::ArrangementId;
use adjutant_domain::tournament::arrangement::Arrangement;
use adjutant_domain::tournament::table::Table;
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::{Created, Json, NoContent};
use super::body::{Partial, Whole};
use crate::actions::access::{Staff, Visit};
use crate::actions::planning;
use crate::error::Result;
use crate::http::{Id, Number};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Table")]
pub struct TableView {
    number: u32,
    #[serde(flatten)]
    table: Table,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Arrangement")]
pub struct ArrangementView {
    id: ArrangementId,
    #[serde(flatten)]
    arrangement: Arrangement,
}

#[derive(Serialize, JsonSchema)]
pub struct Tables {
    tables: Vec<TableView>,
}

#[derive(Serialize, JsonSchema)]
pub struct Arrangements {
    arrangements: Vec<ArrangementView>,
}

pub async fn tables(visit: Visit) -> Result<Json<Tables>> {
    let tournament = visit.tournament().await?;
    let all = tournament.tables.iter().map(|(&number, table)| TableView { number, table: table.clone() });
    Ok(Json(Tables { tables: all.collect() }))
}

pub async fn update_table(
    staff: Staff,
    Number(number): Number,
    body: Partial<Table>,
) -> Result<Json<TableView>> {
    let table = planning::update_table(&staff, number, body.patch()?).await?;
    Ok(Json(TableView { number, table }))
}

pub async fn arrangements(staff: Staff) -> Result<Json<Arrangements>> {
    let tournament = staff.tournament().await?;
    let all = tournament.arrangements.iter().map(|&(id, arrangement)| ArrangementView { id, arrangement });
    Ok(Json(Arrangements { arrangements: all.collect() }))
}

pub async fn arrange(staff: Staff, body: Whole<Arrangement>) -> Result<Created<ArrangementView>> {
    let arrangement: Arrangement = body.read()?;
    let id = planning::arrange(&staff, arrangement).await?;
    Ok(Created(ArrangementView { id, arrangement }))
}

pub async fn cancel(staff: Staff, Id(id): Id) -> Result<NoContent> {
    planning::cancel(&staff, ArrangementId(id)).await?;
    Ok(NoContent)
}
