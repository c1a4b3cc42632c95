//! Reading an event's history.

use serde::Serialize;

use super::access::Staff;
use crate::error::Result;
use crate::model::history::Entry;
use crate::store;

const PAGE_LENGTH: i64 = 100;

#[derive(Serialize, schemars::JsonSchema)]
pub struct HistoryPage {
    /// Newest first.
    pub entries: Vec<Entry>,
    /// The `before` that gives the next page, if there is one.
    pub earlier: Option<i64>,
}

pub async fn page(staff: &Staff, before: Option<i64>) -> Result<HistoryPage> {
    let (event, before) = (staff.event().id, before.unwrap_or(i64::MAX));
    let entries = store::history::page(&mut *staff.app.pool.get().await?, event, before, PAGE_LENGTH).await?;
    let snapshot = staff.snapshot().await?;
    Ok(HistoryPage {
        earlier: entries.last().map(|oldest| oldest.revision).filter(|revision| *revision > 1),
        entries: entries
            .into_iter()
            .map(|entry| entry.naming(|id| snapshot.roster.name(id).to_owned()))
            .collect(),
    })
}
