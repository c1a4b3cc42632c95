use std::collections::BTreeMap;

use adjutant_domain::lists::{Approval, Content, Editor, Overrides, Policy, Rules};
use adjutant_domain::rulesets::Pack;
use chrono::DateTime;
use sha2::{Digest, Sha256};

use super::{Within, check_time, each, require};
use crate::actions::archives::Spool;
use crate::error::Result;
use crate::files::archive::format::Attachment;
use crate::model::lists::ArmyList;
use crate::model::lists::attachment::MOST_MEGABYTES;
use crate::model::text;

/// By their SHA-256.
type Files = BTreeMap<String, Attachment>;

/// With none of the event's own period or prices. Those may have changed after a list was written, and its
/// prices may be for a game that it no longer plays.
pub(super) fn rules(pack: &Pack) -> Result<Rules> {
    Ok(Rules::new(pack, None, &Overrides::default())?)
}

/// Checks one army's list, and returns its files. Each is read from `file` to be checked, and not kept.
pub(super) fn unpack(
    list: Option<&ArmyList>,
    attachments: Vec<Attachment>,
    rules: &Rules,
    file: &Spool,
) -> Result<Vec<Attachment>> {
    let wanted = list.map(ArmyList::files).unwrap_or_default();
    let (mut files, mut size) = (Files::new(), 0);
    each("attachments", attachments, wanted.len(), |attachment| {
        require(wanted.contains(&attachment.sha256), "sha256", "The army’s list has no such file.")?;
        let content = file.attachment(&attachment).within("base64")?;
        size += content.len();
        let fits = i64::try_from(size).is_ok_and(|size| size <= MOST_MEGABYTES << 20);
        require(fits, "base64", format_args!("One list’s files can come to {MOST_MEGABYTES} MB."))?;
        let is_whole = text::hex(&Sha256::digest(&content)) == attachment.sha256;
        require(is_whole, "base64", "The attached file is damaged: it does not match its SHA-256.")?;
        files.insert(attachment.sha256.clone(), attachment);
        Ok(())
    })?;
    list.map(|list| check(&list.approval, &files, rules).within("list")).transpose()?;
    Ok(files.into_values().collect())
}

fn check(approval: &Approval, files: &Files, rules: &Rules) -> Result<()> {
    let mut number = 0;
    each("versions", approval.versions(), usize::MAX, |version| {
        number += 1;
        require(version.number == number, "number", format_args!("This is submission {number}."))?;
        check_time("submitted_at", version.submitted_at)?;
        each("reviews", &version.reviews, usize::MAX, |review| check_time("at", review.at))?;
        check_content(&version.content, files, rules).within("content")
    })?;
    let draft = approval.working_copy().filter(|_| approval.has_unsubmitted_changes());
    draft.map_or(Ok(()), |draft| check_content(draft, files, rules)).within("draft")
}

/// A file's name is not held to the rule for uploads, since the API can give a file another afterwards.
fn check_content(content: &Content, files: &Files, rules: &Rules) -> Result<()> {
    let (policy, any_time) = (Policy::default(), DateTime::UNIX_EPOCH);
    Approval::default().save(content.clone(), Editor::Staff, rules, &policy, any_time)?;
    let Content::File(file) = content else { return Ok(()) };
    require(files.contains_key(&file.sha256), "file", "Its file is not attached.")
}
