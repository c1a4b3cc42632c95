//! The checkers' queue. Pricing a list is slow, so each is priced again only when it or the rules change.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Rules, Status};
use adjutant_domain::tournament::lists::{ArmyList, Terms};
use chrono::{DateTime, Utc};
use moka::future::Cache;

use super::overview::{ListedArmy, listed_armies, states};
use super::proofs::sees_all;
use crate::actions::access::Staff;
use crate::actions::off_thread;
use crate::error::Result;
use crate::store;
use crate::store::lists::Stamp;

/// Every army of the largest event, twice over.
const MOST_SUMMARIES: u64 = 32_768;

/// By the list's stamp and the rules' fingerprint, so an entry is never wrong: it only stops being asked for.
static SUMMARIES: LazyLock<Cache<(Stamp, u64), Summary>> = LazyLock::new(|| Cache::new(MOST_SUMMARIES));

pub struct Queue {
    /// False for staff who play, who then learn only each list's status.
    pub can_read: bool,
    /// Those of players who have not dropped, the longest wait first and then by name.
    pub lists: Vec<Queued>,
}

pub struct Queued {
    pub listed: ListedArmy,
    pub submitted_at: Option<DateTime<Utc>>,
    /// In the latest submission, and not waived.
    pub errors: usize,
}

/// Of a list's latest submission.
#[derive(Clone, Copy, Default)]
struct Summary {
    submitted_at: Option<DateTime<Utc>>,
    errors: usize,
}

pub async fn queue<D>(staff: &Staff<D>) -> Result<Queue> {
    let (tournament, states, can_read) =
        (staff.tournament().await?, states(staff).await?, sees_all(staff).await?);
    let (settings, _) = super::settings::get(staff).await?;
    // The queue leads to the settings, so it must show even if they need mending.
    let rules = Terms::new(&tournament, &settings).ok().filter(|_| can_read).map(|terms| terms.rules);
    let summaries = summaries(staff, rules).await?;

    let mut lists: Vec<Queued> = Vec::new();
    for player in tournament.roster.by_name().into_iter().filter(|player| player.is_active()) {
        for listed in listed_armies(&tournament, &states, player) {
            let summary = summaries.get(&listed.army).copied().unwrap_or_default();
            let submitted_at = summary.submitted_at.filter(|_| listed.status == Status::Submitted);
            lists.push(Queued { listed, submitted_at, errors: summary.errors });
        }
    }
    lists.sort_by_key(|list| (list.submitted_at.is_none(), list.submitted_at));
    Ok(Queue { can_read, lists })
}

async fn summaries<D>(staff: &Staff<D>, rules: Option<Rules>) -> Result<HashMap<ArmyId, Summary>> {
    let (event, fingerprint) = (staff.event().id, fingerprint(rules.as_ref()));
    let mut summaries: HashMap<ArmyId, Summary> = HashMap::new();
    let mut unknown: Vec<ArmyId> = Vec::new();
    let stamps = store::lists::stamps(&mut *staff.app.pool.get().await?, event).await?;
    for stamp in stamps {
        match SUMMARIES.get(&(stamp, fingerprint)).await {
            Some(summary) => drop(summaries.insert(stamp.army(), summary)),
            None => unknown.push(stamp.army()),
        }
    }
    if unknown.is_empty() {
        return Ok(summaries);
    }
    let lists = store::lists::stamped(&mut *staff.app.pool.get().await?, event, &unknown).await?;
    let summarised: Vec<(Stamp, Summary)> = off_thread(move || {
        Ok(lists.iter().map(|(stamp, list)| (*stamp, summarise(list, rules.as_ref()))).collect())
    })
    .await?;
    for (stamp, summary) in summarised {
        SUMMARIES.insert((stamp, fingerprint), summary).await;
        summaries.insert(stamp.army(), summary);
    }
    Ok(summaries)
}

fn summarise(list: &ArmyList, rules: Option<&Rules>) -> Summary {
    let Some(latest) = list.approval.latest() else { return Summary::default() };
    let errors = rules.and_then(|rules| latest.unwaived_errors(rules).ok());
    Summary { submitted_at: Some(latest.submitted_at), errors: errors.map_or(0, |errors| errors.len()) }
}

/// Of the debug form, which takes in every field that the rules have or will be given.
fn fingerprint(rules: Option<&Rules>) -> u64 {
    let mut hasher = DefaultHasher::new();
    format!("{rules:?}").hash(&mut hasher);
    hasher.finish()
}
