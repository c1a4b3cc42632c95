use std::collections::BTreeMap;

use adjutant_domain::lists::{Actor, Approval, Content, Policy, Rules};
use adjutant_domain::rulesets::Pack;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chrono::DateTime;

use super::{Within, check_time, each, require};
use crate::error::{Error, Result};
use crate::files::archive::format;
use crate::model::lists::attachment::{self, MOST_MEGABYTES};
use crate::model::lists::{ArmyList, Settings};

type Files = BTreeMap<String, Vec<u8>>;

/// With no period, since the event's may have changed after a list was written.
pub(super) fn rules(pack: &Pack, settings: &Settings) -> Result<Rules> {
    Rules::new(pack, None, &settings.overrides).map_err(Error::from).within("overrides")
}

/// Checks one army's list, and returns its files.
pub(super) fn unpack(
    list: Option<&ArmyList>,
    attachments: Vec<format::Attachment>,
    rules: &Rules,
) -> Result<Files> {
    let wanted = list.map(ArmyList::files).unwrap_or_default();
    let files = each("attachments", attachments, wanted.len(), |format::Attachment { sha256, base64 }| {
        require(wanted.contains(&sha256), "sha256", "The army’s list has no such file.")?;
        let bytes =
            STANDARD.decode(base64).map_err(|_| Error::invalid("That is not base64.").at("base64"))?;
        Ok((sha256, bytes))
    })?;
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    let fits = i64::try_from(size).is_ok_and(|size| size <= MOST_MEGABYTES << 20);
    require(fits, "attachments", format_args!("One list’s files can come to {MOST_MEGABYTES} MB."))?;
    let files: Files = files.into_iter().collect();
    list.map(|list| check(&list.approval, &files, rules).within("list")).transpose()?;
    Ok(files)
}

fn check(approval: &Approval, files: &Files, rules: &Rules) -> Result<()> {
    // However many submissions share a file, it is hashed once.
    let mut hashed: Vec<String> = Vec::new();
    let mut check_content = |content: &Content| -> Result<()> {
        let (policy, any_time) = (Policy::default(), DateTime::UNIX_EPOCH);
        Approval::default().save(content.clone(), Actor::Staff, rules, &policy, any_time)?;
        let Content::File(file) = content else { return Ok(()) };
        let bytes = files.get(&file.sha256).ok_or_else(|| Error::invalid("Its file is not attached."))?;
        if hashed.contains(&file.sha256) {
            return attachment::describe(&file.name, b"checked").map(drop);
        }
        hashed.push(file.sha256.clone());
        let is_whole = attachment::describe(&file.name, bytes)? == *file;
        require(is_whole, "file", "The attached file is damaged: it does not match its name and SHA-256.")
    };
    let mut number = 0;
    each("versions", approval.versions(), usize::MAX, |version| {
        number += 1;
        require(version.number == number, "number", format_args!("This is submission {number}."))?;
        check_time("submitted_at", version.submitted_at)?;
        each("reviews", &version.reviews, usize::MAX, |review| check_time("at", review.at))?;
        check_content(&version.content).within("content")
    })?;
    let draft = approval.working_copy().filter(|_| approval.has_unsubmitted_changes());
    draft.map_or(Ok(()), check_content).within("draft")
}
