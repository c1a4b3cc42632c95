//! What holds for every army list.

use chrono::DateTime;

use super::check::check_time;
use crate::lists::{Approval, Content, Editor, Policy, Rules, Version};
use crate::refusal::{Result, Within, require};

pub(super) fn check(approval: &Approval, rules: &Rules) -> Result<()> {
    for (index, (version, number)) in approval.versions().iter().zip(1..).enumerate() {
        check_version(version, number, rules).within(format_args!("versions[{index}]"))?;
    }
    match approval.working_copy() {
        Some(draft) if approval.has_unsubmitted_changes() => check_content(draft, rules).within("draft"),
        _ => Ok(()),
    }
}

fn check_version(version: &Version, number: u32, rules: &Rules) -> Result<()> {
    require(version.number == number, "number", format_args!("This is submission {number}."))?;
    check_time("submitted_at", version.submitted_at)?;
    for (index, review) in version.reviews.iter().enumerate() {
        check_time("at", review.at).within(format_args!("reviews[{index}]"))?;
    }
    check_content(&version.content, rules).within("content")
}

/// A file's name is not held to the rule for uploads, since the API can give a file another afterwards.
fn check_content(content: &Content, rules: &Rules) -> Result<()> {
    let (policy, any_time) = (Policy::default(), DateTime::UNIX_EPOCH);
    Ok(Approval::default().save(content.clone(), Editor::Staff, rules, &policy, any_time)?)
}
