//! One army's list, from draft to approved.

mod record;
mod sight;

use chrono::{DateTime, Utc};
pub use record::{Editor, Policy, Review, Status, Verdict, Version, Waiver};
use serde::{Deserialize, Serialize};
pub use sight::{Sight, Viewer};

use super::{Content, Finding, ListError, ListOption, Rules, bounds};
use crate::defaults::is_default;

const MOST_VERSIONS: usize = 100;
const MOST_REVIEWS: usize = 50;
const LONGEST_COMMENT: usize = 4_000;

/// Why a step was refused. A refused step changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApprovalError {
    #[error("The deadline for lists has passed. Ask the organiser to reopen yours.")]
    Closed,
    #[error("There is no list to submit. Build one, paste one or attach one first.")]
    NothingToSubmit,
    #[error("No list has been submitted yet, so there is nothing to review.")]
    NothingToReview,
    #[error("You reviewed version {reviewed}, but the latest is version {latest}. Look at that one.")]
    Superseded { reviewed: u32, latest: u32 },
    #[error("Waive each error with a reason, or send the list back. {}", messages(.0))]
    Unwaived(Vec<Finding>),
    #[error("This list has been submitted {MOST_VERSIONS} times, the limit. Ask the organiser to enter it.")]
    TooManyVersions,
    #[error("This version has been reviewed {MOST_REVIEWS} times, the limit. Submit a new one.")]
    TooManyReviews,
    #[error(transparent)]
    Invalid(#[from] ListError),
}

fn messages(findings: &[Finding]) -> String {
    findings.iter().map(|finding| finding.message.as_str()).collect::<Vec<_>>().join(" ")
}

/// A working copy and every version submitted. Only the latest version counts: edits have no
/// effect until they are submitted, and then need an approval of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Approval {
    /// Present only while it differs from the latest version.
    #[serde(skip_serializing_if = "is_default")]
    draft: Option<Content>,
    versions: Vec<Version>,
    #[serde(skip_serializing_if = "is_default")]
    reopened: bool,
}

impl Approval {
    pub fn status(&self) -> Status {
        match (self.latest(), &self.draft) {
            (Some(version), _) => version.status(),
            (None, Some(_)) => Status::Draft,
            (None, None) => Status::Missing,
        }
    }

    /// What the player is working on: their draft, or else the latest version.
    pub fn working_copy(&self) -> Option<&Content> {
        self.draft.as_ref().or(self.latest().map(|version| &version.content))
    }

    pub fn has_unsubmitted_changes(&self) -> bool {
        self.draft.is_some()
    }

    /// Oldest first.
    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    pub fn latest(&self) -> Option<&Version> {
        self.versions.last()
    }

    /// The approved list's reinforcements that go with its list of the kind `base`. `None` unless a built
    /// list of a game that has them is approved.
    pub fn reinforcements(&self, base: &str) -> Option<Vec<ListOption>> {
        self.approved()?.content.built()?.options(base)
    }

    /// The class of the latest submission's army, in a game that has classes.
    pub fn class(&self) -> Option<&'static str> {
        self.latest()?.content.built()?.class()
    }

    /// The list to play with: the latest version, if it is approved.
    fn approved(&self) -> Option<&Version> {
        self.latest().filter(|version| version.status() == Status::Approved)
    }

    pub fn is_reopened(&self) -> bool {
        self.reopened
    }

    /// Whether `editor` may edit and submit. Staff always may.
    pub fn is_open(&self, editor: Editor, policy: &Policy, now: DateTime<Utc>) -> bool {
        editor == Editor::Staff || self.reopened || policy.deadline.is_none_or(|deadline| now <= deadline)
    }

    /// Replaces the working copy, which may be unfinished or illegal.
    pub fn save(
        &mut self,
        content: Content,
        editor: Editor,
        rules: &Rules,
        policy: &Policy,
        now: DateTime<Utc>,
    ) -> Result<(), ApprovalError> {
        if !self.is_open(editor, policy, now) {
            return Err(ApprovalError::Closed);
        }
        rules.admit(&content)?;
        let unchanged = self.latest().is_some_and(|version| version.content == content);
        self.draft = (!unchanged).then_some(content);
        Ok(())
    }

    /// Goes back to the latest version, or to no list if there is none.
    pub fn discard_draft(&mut self) {
        self.draft = None;
    }

    /// Makes the working copy a new version, errors and all. Repeating it changes nothing.
    pub fn submit(
        &mut self,
        editor: Editor,
        rules: &Rules,
        policy: &Policy,
        now: DateTime<Utc>,
    ) -> Result<Status, ApprovalError> {
        if self.draft.is_none() && self.status().is_handed_in() {
            return Ok(self.status());
        }
        if !self.is_open(editor, policy, now) {
            return Err(ApprovalError::Closed);
        }
        if editor == Editor::Player && self.versions.len() >= MOST_VERSIONS {
            return Err(ApprovalError::TooManyVersions);
        }
        let content = self.working_copy().ok_or(ApprovalError::NothingToSubmit)?.clone();
        let clean = rules.is_clean(&content)?;
        let mut reviews: Vec<Review> = Vec::new();
        if clean && policy.approve_clean_lists && !self.has_open_objection() {
            reviews.push(Review {
                at: now,
                checker: None,
                verdict: Verdict::Approved { waivers: Vec::new() },
            });
        }
        let number = self.latest().map_or(1, |version| version.number.saturating_add(1));
        self.versions.push(Version { number, content, submitted_at: now, submitted_by: editor, reviews });
        (self.draft, self.reopened) = (None, false);
        Ok(self.status())
    }

    /// Approves the version that the checker saw. `reasons` pairs a finding's id with why it is
    /// waived; each error needs one that is not blank. Repeating it changes nothing.
    pub fn approve(
        &mut self,
        version: u32,
        reasons: &[(String, String)],
        checker: &str,
        rules: &Rules,
        now: DateTime<Utc>,
    ) -> Result<(), ApprovalError> {
        let latest = self.under_review(version)?;
        if latest.status() == Status::Approved && latest.unwaived_errors(rules)?.is_empty() {
            return Ok(());
        }
        let (mut waivers, mut unwaived): (Vec<Waiver>, Vec<Finding>) = Default::default();
        for error in rules.errors(&latest.content)? {
            let given = reasons.iter().find(|(id, reason)| *id == error.id && !reason.trim().is_empty());
            let Some((_, reason)) = given else {
                unwaived.push(error.clone());
                continue;
            };
            bounds::prose("reason for a waiver", reason, LONGEST_COMMENT)?;
            let (finding, message) = (error.id.clone(), error.message.clone());
            waivers.push(Waiver { finding, message, reason: reason.trim().to_owned() });
        }
        if !unwaived.is_empty() {
            return Err(ApprovalError::Unwaived(unwaived));
        }
        record(latest, Verdict::Approved { waivers }, checker, now)?;
        self.reopened = false;
        Ok(())
    }

    /// The number of the version that waits for a checker, if no check and no person has found fault with it.
    pub fn clean_submission(&self, rules: &Rules) -> Option<u32> {
        let latest: &Version = self.latest()?;
        if latest.status() != Status::Submitted || self.has_open_objection() {
            return None;
        }
        rules.is_clean(&latest.content).ok()?.then_some(latest.number)
    }

    /// Sends the version back, even if it was approved, and reopens the list for the player's answer.
    pub fn request_changes(
        &mut self,
        version: u32,
        comment: &str,
        checker: &str,
        now: DateTime<Utc>,
    ) -> Result<(), ApprovalError> {
        let latest = self.under_review(version)?;
        bounds::prose("comment", comment, LONGEST_COMMENT)?;
        record(latest, Verdict::ChangesRequested { comment: comment.trim().to_owned() }, checker, now)?;
        self.reopened = true;
        Ok(())
    }

    /// Lets the player edit after the deadline, until their next submission; or takes that back.
    pub fn set_reopened(&mut self, reopened: bool) {
        self.reopened = reopened;
    }

    fn under_review(&mut self, reviewed: u32) -> Result<&mut Version, ApprovalError> {
        match self.versions.last_mut() {
            None => Err(ApprovalError::NothingToReview),
            Some(latest) if latest.number == reviewed => Ok(latest),
            Some(latest) => Err(ApprovalError::Superseded { reviewed, latest: latest.number }),
        }
    }

    /// Only a person can tell whether what a person objected to has been put right.
    fn has_open_objection(&self) -> bool {
        let last_review = self.versions.iter().rev().find_map(|version| version.reviews.last());
        last_review.is_some_and(|review| matches!(review.verdict, Verdict::ChangesRequested { .. }))
    }
}

fn record(
    version: &mut Version,
    verdict: Verdict,
    checker: &str,
    at: DateTime<Utc>,
) -> Result<(), ApprovalError> {
    if version.reviews.last().is_some_and(|review| review.verdict == verdict) {
        return Ok(());
    }
    if version.reviews.len() >= MOST_REVIEWS {
        return Err(ApprovalError::TooManyReviews);
    }
    version.reviews.push(Review { at, checker: Some(checker.to_owned()), verdict });
    Ok(())
}
