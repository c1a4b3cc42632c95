//! Reading an event's history, in words.

use adjutant_domain::history::{Logged, Worded, WordedDifference};
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use super::access::Staff;
use crate::error::Result;
use crate::{store, wording};

const PAGE_LENGTH: i64 = 100;

#[derive(Serialize, JsonSchema)]
pub struct HistoryPage {
    /// Newest first.
    pub entries: Vec<HistoryEntry>,
    /// The `before` that gives the next page, if there is one.
    pub earlier: Option<i64>,
}

/// What one change did.
#[derive(Serialize, JsonSchema)]
pub struct HistoryEntry {
    pub revision: i64,
    pub at: DateTime<Utc>,
    pub actor: String,
    pub summary: String,
    pub changes: Vec<WordedDifference>,
}

pub async fn page(staff: &Staff, before: Option<i64>) -> Result<HistoryPage> {
    let (event, before) = (staff.event().id, before.unwrap_or(i64::MAX));
    let history: Vec<Logged> =
        store::history::page(&mut *staff.app.pool.get().await?, event, before, PAGE_LENGTH).await?;
    let earlier: Option<i64> = history.last().map(|oldest| oldest.revision).filter(|revision| *revision > 1);
    let tournament = staff.tournament().await?;
    let mut entries: Vec<HistoryEntry> = Vec::new();
    for Logged { revision, made_at, act } in history {
        let Worded { actor, summary, differences } =
            wording::act(&act, &tournament.event.settings, &|id| tournament.roster.name(id).to_owned());
        entries.push(HistoryEntry { revision, at: made_at, actor, summary, changes: differences });
    }
    Ok(HistoryPage { entries, earlier })
}
