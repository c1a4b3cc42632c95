//! The checkers' queue. Pricing a list is slow, so each is priced again only when it or the rules change.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Level, Rules, Status};
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::lists::{ArmyList, Terms};
use adjutant_domain::tournament::roster::by_name;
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

static SUMMARIES: LazyLock<Cache<Key, Summary>> = LazyLock::new(|| Cache::new(MOST_SUMMARIES));

/// All that a summary depends on. So a cached one is never wrong: it only stops being asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    stamp: Stamp,
    /// A fingerprint of the event's rules and the army's nation.
    terms: u64,
}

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
    /// In a list from a list builder.
    pub warnings: usize,
    /// Whether it waits, and nothing has been found in it.
    pub is_clean: bool,
}

impl Queued {
    pub fn is_waiting(&self) -> bool {
        self.listed.status == Status::Submitted || (self.listed.status == Status::Approved && self.errors > 0)
    }
}

/// Of a list's latest submission.
#[derive(Clone, Copy, Default)]
struct Summary {
    submitted_at: Option<DateTime<Utc>>,
    errors: usize,
    warnings: usize,
    is_clean: bool,
}

pub async fn queue<D>(staff: &Staff<D>) -> Result<Queue> {
    let (tournament, states, can_read) =
        (staff.tournament().await?, states(staff).await?, sees_all(staff).await?);
    let (settings, _) = super::settings::get(staff).await?;
    // The queue leads to the settings, so it must show even if they need mending.
    let rules = Terms::new(&tournament, &settings).ok().filter(|_| can_read).map(|terms| terms.rules);
    let summaries = summaries(staff, rules).await?;

    let mut lists: Vec<Queued> = Vec::new();
    for player in by_name(tournament.roster.active_players().collect()) {
        for listed in listed_armies(&tournament, &states, player) {
            let summary = summaries.get(&listed.army).copied().unwrap_or_default();
            let submitted_at = summary.submitted_at.filter(|_| listed.status == Status::Submitted);
            lists.push(Queued {
                listed,
                submitted_at,
                errors: summary.errors,
                warnings: summary.warnings,
                is_clean: summary.is_clean,
            });
        }
    }
    lists.sort_by_key(|list| (list.submitted_at.is_none(), list.submitted_at));
    Ok(Queue { can_read, lists })
}

/// The waiting list that follows `after` in the queue, or else the first that waits. Never that one itself.
pub async fn next_to_check<D>(staff: &Staff<D>, after: Option<ArmyId>) -> Result<Option<ArmyId>> {
    let Queue { can_read, mut lists } = queue(staff).await?;
    lists.retain(|list| can_read && list.is_waiting());
    let start: usize = lists.iter().position(|list| Some(list.listed.army) == after).unwrap_or(0);
    lists.rotate_left(start);
    Ok(lists.iter().map(|list| list.listed.army).find(|army| Some(*army) != after))
}

async fn summaries<D>(staff: &Staff<D>, rules: Option<Rules>) -> Result<HashMap<ArmyId, Summary>> {
    let (event, tournament) = (staff.event().id, staff.tournament().await?);
    let armies = tournament.roster.all().iter().flat_map(Entry::armies);
    let nations: HashMap<ArmyId, String> =
        armies.filter_map(|(id, army)| Some((id, army.nation.clone()?))).collect();
    // The debug form takes in every field that the rules have or will be given.
    let of_rules: u64 = fingerprint(format!("{rules:?}"));
    let key =
        move |stamp: Stamp, nation: Option<&String>| Key { stamp, terms: fingerprint((of_rules, nation)) };
    let mut summaries: HashMap<ArmyId, Summary> = HashMap::new();
    let mut unknown: Vec<ArmyId> = Vec::new();
    let stamps = store::lists::stamps(&mut *staff.app.pool.get().await?, event).await?;
    for stamp in stamps {
        if let Some(summary) = SUMMARIES.get(&key(stamp, nations.get(&stamp.army()))).await {
            summaries.insert(stamp.army(), summary);
        } else {
            unknown.push(stamp.army());
        }
    }
    if unknown.is_empty() {
        return Ok(summaries);
    }
    let lists = store::lists::stamped(&mut *staff.app.pool.get().await?, event, &unknown).await?;
    let summarised: Vec<(Key, Summary)> = off_thread(move || {
        let mut summarised: Vec<(Key, Summary)> = Vec::with_capacity(lists.len());
        for (stamp, list) in lists {
            let nation: Option<&String> = nations.get(&stamp.army());
            let own: Option<Rules> = rules.as_ref().map(|rules| rules.for_nation(nation.map(String::as_str)));
            summarised.push((key(stamp, nation), summarise(&list, own.as_ref())));
        }
        Ok(summarised)
    })
    .await?;
    for (key, summary) in summarised {
        SUMMARIES.insert(key, summary).await;
        summaries.insert(key.stamp.army(), summary);
    }
    Ok(summaries)
}

fn summarise(list: &ArmyList, rules: Option<&Rules>) -> Summary {
    let Some(latest) = list.approval.latest() else { return Summary::default() };
    let errors = rules.and_then(|rules| latest.unwaived_errors(rules).ok());
    let findings =
        rules.and_then(|rules| rules.handed_in(&latest.content)).into_iter().flat_map(|lists| lists.findings);
    Summary {
        warnings: findings.filter(|finding| finding.level == Level::Warning).count(),
        submitted_at: Some(latest.submitted_at),
        errors: errors.map_or(0, |errors| errors.len()),
        is_clean: rules.is_some_and(|rules| list.approval.clean_submission(rules).is_some()),
    }
}

fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
