use std::sync::Arc;

use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::mission::{Label, Picture};
use adjutant_domain::tournament::scenario::Plan;
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::{Created, Json, NoContent};
use super::body::{Body, Changes, Nothing, Versioned};
use super::scenarios::{self, PlanView};
use crate::actions::access::{Staff, Visit};
use crate::actions::missions;
use crate::error::Result;
use crate::http::{Number, PictureId, Query};
use crate::patch::Patch;

const READ_ONLY: [&str; 3] = ["sha256", "width", "height"];

#[derive(Serialize, JsonSchema)]
pub struct Missions {
    missions: Vec<PlanView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Picture")]
pub struct PictureView {
    /// Of the JPEG that is stored.
    sha256: String,
    width: u32,
    height: u32,
    #[serde(flatten)]
    label: Label,
}

impl From<Picture> for PictureView {
    fn from(Picture { sha256, width, height, label }: Picture) -> Self {
        Self { sha256, width, height, label }
    }
}

pub async fn list(visit: Visit) -> Result<Json<Missions>> {
    let tournament: Arc<Tournament> = visit.tournament().await?;
    let view = |round: u32| PlanView::new(&tournament, round, tournament.plan(round));
    Ok(Json(Missions { missions: tournament.public_missions().into_iter().map(view).collect() }))
}

pub async fn publish(
    staff: Staff,
    Number(round): Number,
    body: Versioned<Nothing>,
) -> Result<Json<PlanView>> {
    missions::publish(&staff, round, body.version()?).await?;
    scenarios::plan(Visit::clone(&staff), Number(round)).await
}

pub async fn withdraw(staff: Staff, Number(round): Number) -> Result<Json<PlanView>> {
    missions::withdraw(&staff, round).await?;
    scenarios::plan(Visit::clone(&staff), Number(round)).await
}

pub async fn add_picture(
    staff: Staff,
    Number(round): Number,
    Query(query): Query,
    body: Body,
) -> Result<Created<PictureView>> {
    let label: Label = Label::typed(query.text("caption"), query.text("tables"))?;
    Ok(Created(missions::add_picture(&staff, round, label, body.bytes()).await?.into()))
}

pub async fn label_picture(
    staff: Staff,
    Number(round): Number,
    PictureId(sha256): PictureId,
    body: Changes<Label>,
) -> Result<Json<PictureView>> {
    let (patch, before): (Patch, Plan) = (body.patch()?, staff.tournament().await?.plan(round));
    let version: Option<i64> = patch.version.or(Some(before.version));
    let label: Label = patch.ignoring(&READ_ONLY).apply(&before.picture(&sha256)?.label)?;
    missions::label_picture(&staff, round, &sha256, label, version).await?;
    Ok(Json(staff.tournament().await?.plan(round).picture(&sha256)?.clone().into()))
}

pub async fn remove_picture(
    staff: Staff,
    Number(round): Number,
    PictureId(sha256): PictureId,
) -> Result<NoContent> {
    missions::remove_picture(&staff, round, &sha256).await?;
    Ok(NoContent)
}
