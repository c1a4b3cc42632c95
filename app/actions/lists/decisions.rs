//! Submitting a list, and what checkers make of it.

use std::collections::HashMap;

use adjutant_domain::history::ListDeed;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Content, Editor, Status};
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::lists::{ArmyList, Terms};
use chrono::Utc;

use super::edit::Edit;
use super::{Author, Checker};
use crate::actions::lock::Lock;
use crate::actions::off_thread;
use crate::error::Result;
use crate::store;

/// Makes the working copy a new submission. A clean one may be approved at once.
pub async fn submit(author: &Author, seen: Option<i64>) -> Result<Status> {
    let (army, editor): (ArmyId, Editor) = (author.army(), author.editor());
    let mut edit: Edit = Edit::begin(author.lock().await?, army, seen).await?;
    let is_new: bool = edit
        .apply(move |approval, terms| {
            approval.submit(editor, &terms.rules, &terms.policy, Utc::now()).map(drop)
        })
        .await?;
    let Edit { lock, list, .. } = edit;
    let status: Status = list.approval.status();
    let Some(number) = list.approval.latest().map(|version| version.number).filter(|_| is_new) else {
        return Ok(status);
    };
    let did: ListDeed = match status {
        Status::Approved => ListDeed::SubmittedAndApproved(number),
        _ => ListDeed::Submitted(number),
    };
    lock.run(|change| {
        change.note_list(army, did)?;
        match list.approval.working_copy().and_then(Content::nation) {
            Some(nation) => change.follow_list(army, nation, editor),
            None => Ok(()),
        }
    })
    .await?;
    Ok(status)
}

/// `waivers` pairs the id of each error in submission `number` with why it may pass.
pub async fn approve(
    checker: &Checker,
    army: ArmyId,
    number: u32,
    waivers: Vec<(String, String)>,
) -> Result<()> {
    let mut edit = Edit::begin(Lock::by_staff(checker).await?, army, None).await?;
    let by: String = checker.organiser().email().to_owned();
    if !edit
        .apply(move |approval, terms| approval.approve(number, &waivers, &by, &terms.rules, Utc::now()))
        .await?
    {
        return Ok(());
    }
    edit.commit(ListDeed::Approved(number)).await
}

/// Approves each waiting list in which nothing was found. Returns how many.
pub async fn approve_clean(checker: &Checker) -> Result<usize> {
    let mut lock: Lock = Lock::by_staff(checker).await?;
    let (tournament, by) = (lock.tournament().await?, checker.organiser().email().to_owned());
    let (conn, event) = lock.store();
    let terms: Terms = Terms::new(&tournament, &store::lists::settings(conn, event).await?.0)?;
    let mut lists: HashMap<ArmyId, ArmyList> = store::lists::all(conn, event).await?;
    let approved: HashMap<ArmyId, ArmyList> = off_thread(move || {
        let mut approved: HashMap<ArmyId, ArmyList> = HashMap::new();
        for (id, army) in tournament.roster.active_players().flat_map(Entry::armies) {
            let (Some(mut list), Terms { rules, .. }) = (lists.remove(&id), terms.for_army(army)) else {
                continue;
            };
            if let Some(number) = list.approval.clean_submission(&rules) {
                list.approval.approve(number, &[], &by, &rules, Utc::now())?;
                approved.insert(id, list);
            }
        }
        Ok(approved)
    })
    .await?;
    let armies: Vec<ArmyId> = approved.keys().copied().collect();
    store::lists::save_many(lock.store().0, event, approved).await?;
    lock.run(|change| change.note_clean_lists(&armies)).await?;
    Ok(armies.len())
}

pub async fn send_back(checker: &Checker, army: ArmyId, number: u32, comment: String) -> Result<()> {
    let mut edit = Edit::begin(Lock::by_staff(checker).await?, army, None).await?;
    let by: String = checker.organiser().email().to_owned();
    if !edit.apply(move |approval, _| approval.request_changes(number, &comment, &by, Utc::now())).await? {
        return Ok(());
    }
    edit.commit(ListDeed::SentBack(number)).await
}

/// Lets the player make one more submission after the deadline, or takes that back.
pub async fn reopen(checker: &Checker, army: ArmyId, is_open: bool) -> Result<()> {
    let mut edit = Edit::begin(Lock::by_staff(checker).await?, army, None).await?;
    let set = edit.apply(move |approval, _| {
        approval.set_reopened(is_open);
        Ok(())
    });
    if !set.await? {
        return Ok(());
    }
    edit.commit(if is_open { ListDeed::Reopened } else { ListDeed::Closed }).await
}
