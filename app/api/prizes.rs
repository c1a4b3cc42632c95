use adjutant_domain::ids::{AdjustmentId, AwardId, EntryId};
use adjutant_domain::tournament::awards::Award;
use adjutant_domain::tournament::prizes::{Adjustment, OwnAward};
use adjutant_domain::tournament::statistics::Statistics;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Created, Json, NoContent};
use super::body::Whole;
use crate::actions::access::{Staff, Visit};
use crate::actions::prizes;
use crate::error::Result;
use crate::http::Id;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAdjustment {
    player: EntryId,
    points: i32,
    reason: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Adjustments {
    adjustments: Vec<AdjustmentView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Adjustment")]
struct AdjustmentView {
    id: AdjustmentId,
    #[serde(flatten)]
    adjustment: Adjustment,
}

#[derive(Serialize, JsonSchema)]
pub struct Awards {
    awards: Vec<Award>,
}

pub async fn adjustments(visit: Visit) -> Result<Json<Adjustments>> {
    let all = visit.with_standings().await?.adjustments.clone().into_iter();
    Ok(Json(Adjustments {
        adjustments: all.map(|(id, adjustment)| AdjustmentView { id, adjustment }).collect(),
    }))
}

pub async fn adjust(staff: Staff, body: Whole<NewAdjustment>) -> Result<Created<Adjustments>> {
    let NewAdjustment { player, points, reason } = body.read()?;
    prizes::adjust(&staff, player, points, &reason).await?;
    adjustments((*staff).clone()).await.map(|Json(all)| Created(all))
}

pub async fn cancel_adjustment(staff: Staff, Id(id): Id) -> Result<NoContent> {
    prizes::cancel_adjustment(&staff, AdjustmentId(id)).await?;
    Ok(NoContent)
}

pub async fn awards(visit: Visit) -> Result<Json<Awards>> {
    Ok(Json(Awards { awards: prizes::awards(&visit).await? }))
}

pub async fn give_award(staff: Staff, body: Whole<OwnAward>) -> Result<Created<Awards>> {
    prizes::give_award(&staff, body.read()?).await?;
    awards((*staff).clone()).await.map(|Json(all)| Created(all))
}

pub async fn remove_award(staff: Staff, Id(id): Id) -> Result<NoContent> {
    prizes::remove_award(&staff, AwardId(id)).await?;
    Ok(NoContent)
}

pub async fn statistics(visit: Visit) -> Result<Json<Statistics>> {
    Ok(Json(prizes::statistics(&visit).await?))
}
