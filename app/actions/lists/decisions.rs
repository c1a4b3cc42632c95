//! Submitting a list, and what checkers make of it.

use adjutant_domain::lists::{Editor, Status};
use chrono::Utc;

use super::armies::follow_list;
use super::edit::Edit;
use super::{Author, Checker};
use crate::actions::change::Change;
use crate::actions::links;
use crate::error::Result;
use crate::model::history::Record;
use crate::model::ids::ArmyId;

/// Makes the working copy a new submission. A clean one may be approved at once.
pub async fn submit(author: &Author, seen: Option<i64>) -> Result<Status> {
    let mut edit = Edit::begin(author.change().await?, author.army(), seen).await?;
    let editor: Editor = author.editor();
    let submitted = edit.apply(move |approval, terms| {
        approval.submit(editor, &terms.rules, &terms.policy, Utc::now()).map(drop)
    });
    let (is_new, status) = (submitted.await?, edit.list.approval.status());
    if is_new {
        let outcome = if status == Status::Approved { ", which approved itself" } else { "" };
        let record = Record::new(format!("Submitted {}{outcome}", latest(&edit)));
        let record = follow_list(&mut edit, editor, record).await?;
        edit.commit(record).await?;
    }
    Ok(status)
}

/// `waivers` pairs the id of each error in submission `number` with why it may pass.
pub async fn approve(
    checker: &Checker,
    army: ArmyId,
    number: u32,
    waivers: Vec<(String, String)>,
) -> Result<()> {
    let mut edit = Edit::begin(Change::by_staff(checker).await?, army, None).await?;
    let by = edit.change.actor.clone();
    if !edit
        .apply(move |approval, terms| approval.approve(number, &waivers, &by, &terms.rules, Utc::now()))
        .await?
    {
        return Ok(());
    }
    let record = Record::new(format!("Approved {}", latest(&edit)));
    decide(edit, record, "Your list is approved", "Your army list is approved.").await
}

pub async fn send_back(checker: &Checker, army: ArmyId, number: u32, comment: String) -> Result<()> {
    let mut edit = Edit::begin(Change::by_staff(checker).await?, army, None).await?;
    let by = edit.change.actor.clone();
    if !edit.apply(move |approval, _| approval.request_changes(number, &comment, &by, Utc::now())).await? {
        return Ok(());
    }
    let record = Record::new(format!("Sent back {}", latest(&edit)));
    let news = "The checker has asked for changes to your army list. Open your link to read the comments.";
    decide(edit, record, "Your list needs changes", news).await
}

/// Lets the player make one more submission after the deadline, or takes that back.
pub async fn reopen(checker: &Checker, army: ArmyId, is_open: bool) -> Result<()> {
    let mut edit = Edit::begin(Change::by_staff(checker).await?, army, None).await?;
    let set = edit.apply(move |approval, _| {
        approval.set_reopened(is_open);
        Ok(())
    });
    if !set.await? {
        return Ok(());
    }
    let record = Record::new(format!("{} {}", if is_open { "Reopened" } else { "Closed" }, edit.name));
    edit.commit(record).await
}

/// Commits a checker's decision, and mails it to the player. The comments stay behind their link.
async fn decide(mut edit: Edit, record: Record, subject: &str, news: &str) -> Result<()> {
    let player = edit.snapshot.army(edit.army)?.0.clone();
    links::mail(&mut edit.change, &player, subject, news).await?;
    edit.commit(record).await
}

/// "version 2 of the German list of Ada".
fn latest(edit: &Edit) -> String {
    format!("version {} of {}", edit.list.approval.latest().map_or(0, |version| version.number), edit.name)
}
