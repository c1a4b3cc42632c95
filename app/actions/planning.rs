//! What shapes later rounds: their scenarios, the hall's tables, and arrangements for particular players.

use std::collections::BTreeMap;
use std::sync::Arc;

use adjutant_domain::ids::ArrangementId;
use adjutant_domain::rulesets::RoundPlan;
use adjutant_domain::tournament::arrangement::Arrangement;
use adjutant_domain::tournament::scenario::Background;
use adjutant_domain::tournament::table::Table;
use chrono::{NaiveDate, NaiveTime};

use super::access::Staff;
use super::lock::Lock;
use crate::error::Result;
use crate::patch::Patch;

pub async fn plan(
    staff: &Staff,
    number: u32,
    scenario: RoundPlan,
    finishes_at: Option<NaiveTime>,
    version: Option<i64>,
) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let background: Arc<Background> = lock.background().await?;
    lock.run(|change| change.plan_round(number, scenario, finishes_at, version, &background)).await
}

/// `dates` are by round. `None` takes a round's date away.
pub async fn set_play_by(staff: &Staff, dates: &BTreeMap<u32, Option<NaiveDate>>) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.set_play_by(dates)).await
}

pub async fn arrange(staff: &Staff, arrangement: Arrangement) -> Result<ArrangementId> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let id: ArrangementId = lock.create(|change| change.arrange(arrangement)).await?;
    lock.commit().await?;
    Ok(id)
}

pub async fn cancel(staff: &Staff, id: ArrangementId) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.cancel_arrangement(id)).await
}

pub async fn update_table(staff: &Staff, number: u32, patch: Patch) -> Result<Table> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    lock.event.check_open()?;
    let table: Table = patch.ignoring(&["number"]).apply(&lock.tournament().await?.table(number))?;
    lock.run(|change| change.set_table(number, table)).await
}
