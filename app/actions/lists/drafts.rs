//! Writing a list's working copy. `seen` is the version of it that the caller started from.

use adjutant_domain::history::ListDeed;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::list_files::ReadList;
use adjutant_domain::lists::{ApprovalError, Attachment, Content, Imported};
use adjutant_domain::tournament::entry::Army;
use adjutant_domain::tournament::lists::attachment::{self, MOST_MEGABYTES};
use chrono::Utc;

use super::edit::Edit;
use super::{Author, open};
use crate::actions::access::Participant;
use crate::actions::lock::Lock;
use crate::actions::{off_thread, spreadsheets};
use crate::error::{Error, Result};
use crate::store;

/// Enters another army for the player, to write a list for.
pub async fn add_army(participant: &Participant, army: Army) -> Result<ArmyId> {
    let (mut lock, player) = (Lock::by_player(participant).await?, participant.id());
    let added: ArmyId = lock.create(|change| change.add_army(player, army)).await?;
    lock.commit().await?;
    Ok(added)
}

/// The content may be unfinished or illegal, so long as it can be priced. Returns the list's version.
pub async fn save(author: &Author, content: Content, seen: Option<i64>) -> Result<i64> {
    write(Edit::begin(author.lock().await?, author.army(), seen).await?, author, content, None).await
}

/// `number` says which of the player's lists it is, from 1.
pub async fn paste(author: &Author, number: u32, text: String, seen: Option<i64>) -> Result<()> {
    write_part(author, number, Content::Text(text), None, seen).await
}

pub async fn attach(author: &Author, number: u32, name: &str, bytes: &[u8], seen: Option<i64>) -> Result<()> {
    let is_readable: bool = attachment::may_be_read(name) && !bytes.is_empty();
    let read: Option<ReadList> =
        if is_readable { spreadsheets::read_list_file(bytes.to_vec()).await? } else { None };
    let file: Attachment = attachment::describe(name, bytes, read)?;
    write_part(author, number, Content::File(file.clone()), Some((file, bytes)), seen).await
}

/// Reads a spreadsheet as a built list. Returns what had to be guessed or passed over.
pub async fn import(author: &Author, bytes: Vec<u8>, seen: Option<i64>) -> Result<Vec<String>> {
    let opened = open(author, author.army()).await?;
    if opened.terms.rules.builder().is_none() {
        return Err(Error::invalid(
            "This game has no list builder to import into. Attach the spreadsheet as a file.",
        ));
    }
    let nation = opened.army.nation.clone().unwrap_or_default();
    let current = opened.approval().and_then(|approval| approval.working_copy()).cloned();
    let loaded = spreadsheets::read(bytes).await?;
    let (content, notes) = off_thread(move || {
        let spreadsheet = &loaded.spreadsheet;
        let read: Imported<Content> =
            opened.terms.rules.read_list(&spreadsheet.rows, current.as_ref(), &nation)?;
        Ok((read.value, [spreadsheet.notes.clone(), read.notes].concat()))
    })
    .await?;
    save(author, content, seen).await.map(|_| notes)
}

/// Refuses an edit to an older version: as a repeat, if it is the very form that made a newer one.
pub async fn check_version(author: &Author, seen: Option<i64>) -> Result<()> {
    Edit::begin(author.lock().await?, author.army(), seen).await.map(drop)
}

/// The draft that a new list would take the place of, if anyone has put work into it. There is none if the
/// author could not save over version `seen` anyway.
pub async fn unsubmitted_work(author: &Author, seen: Option<i64>) -> Result<Option<Content>> {
    let opened = open(author, author.army()).await?;
    let is_writable = opened.approval().is_some_and(|approval| {
        seen == Some(opened.version()) && approval.is_open(author.editor(), &opened.terms.policy, Utc::now())
    });
    Ok(opened.unsubmitted_work().filter(|_| is_writable).cloned())
}

/// Goes back to the latest submission, or to no list.
pub async fn discard(author: &Author, seen: Option<i64>) -> Result<()> {
    let mut edit = Edit::begin(author.lock().await?, author.army(), seen).await?;
    let discarded = edit.apply(|approval, _| {
        approval.discard_draft();
        Ok(())
    });
    if !discarded.await? {
        return Ok(());
    }
    edit.commit(ListDeed::DiscardedDraft).await
}

async fn write_part(
    author: &Author,
    number: u32,
    part: Content,
    upload: Option<(Attachment, &[u8])>,
    seen: Option<i64>,
) -> Result<()> {
    let edit: Edit = Edit::begin(author.lock().await?, author.army(), seen).await?;
    let content: Content = edit.terms.rules.with_part(edit.list.approval.working_copy(), number, part)?;
    write(edit, author, content, upload).await.map(drop)
}

async fn write(
    mut edit: Edit,
    author: &Author,
    mut content: Content,
    upload: Option<(Attachment, &[u8])>,
) -> Result<i64> {
    let last_save = edit.list.approval.has_unsubmitted_changes().then_some(edit.list.version);
    if let Some(list) = content.built_mut() {
        list.set_nation(edit.tournament.pack.resolve_nation(list.nation()).map_err(Error::invalid)?);
    }
    for file in content.files_mut() {
        attachment::check_name(&file.name)?;
        let mut held = upload.iter().map(|(file, _)| file).chain(edit.list.attachments());
        let Some(same) = held.find(|held| held.sha256 == file.sha256) else {
            return Err(Error::invalid("This list holds no such file. Send the file itself."));
        };
        // What a file says is read from its bytes, and never taken from the sender.
        file.read = same.read.clone();
    }
    let editor = author.editor();
    let saved = edit.apply(move |approval, terms| {
        approval.save(content.clone(), editor, &terms.rules, &terms.policy, Utc::now())?;
        terms.rules.check(&content).map(drop).map_err(ApprovalError::from)
    });
    if !saved.await? {
        return Ok(edit.list.version);
    }

    let Edit { mut lock, army, list, .. } = edit;
    let (conn, event) = lock.store();
    if let Some((file, bytes)) = upload
        && store::lists::add_file(conn, event, army, &file.sha256, bytes).await? > MOST_MEGABYTES << 20
    {
        return Err(Error::invalid(format!(
            "This list’s files would come to more than {MOST_MEGABYTES} MB. Attach a smaller one, or paste the list."
        )));
    }
    let ((), changes) = lock.decide(|change| change.note_list(army, ListDeed::Edited)).await?;
    lock.save(changes).await?;
    // The builder saves at every tap, so one person's run of saves is one entry in the history.
    if let Some((revision, act)) = last_save.zip(lock.done.last().cloned()) {
        store::history::forget_repeat(lock.store().0, event, revision, &act).await?;
    }
    lock.commit().await?;
    Ok(list.version)
}
