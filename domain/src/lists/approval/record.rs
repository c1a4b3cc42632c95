//! What is kept of each submission and review.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::lists::keyword::keywords;
use crate::lists::{Content, Finding, ListError, Rules};

/// How an event handles lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Policy {
    /// The last instant at which players may edit or submit.
    pub deadline: Option<DateTime<Utc>>,
    /// Whether a list with no error or warning is approved as it is submitted.
    pub approve_clean_lists: bool,
    /// Whether everyone may see the lists.
    pub revealed: bool,
}

keywords! {
    pub enum Status {
        Missing = "missing", "No list";
        Draft = "draft", "Draft";
        Submitted = "submitted", "Submitted";
        ChangesRequested = "changes-requested", "Changes requested";
        Approved = "approved", "Approved";
    }
}

impl Status {
    /// Whether a submission stands: it is approved, or waits to be checked.
    pub fn is_handed_in(self) -> bool {
        matches!(self, Self::Submitted | Self::Approved)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Actor"))]
#[serde(rename_all = "lowercase")]
pub enum Editor {
    Player,
    Staff,
}

/// One submission. Its content never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Version {
    /// From 1.
    pub number: u32,
    pub content: Content,
    pub submitted_at: DateTime<Utc>,
    pub submitted_by: Editor,
    /// Oldest first. The last one stands.
    pub reviews: Vec<Review>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Review {
    pub at: DateTime<Utc>,
    /// Absent if a clean list approved itself.
    pub checker: Option<String>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Verdict {
    Approved { waivers: Vec<Waiver> },
    ChangesRequested { comment: String },
}

/// An error that a checker let pass, in one version only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Waiver {
    /// The [finding's id](Finding::id).
    pub finding: String,
    /// What the finding said at the time.
    pub(super) message: String,
    pub reason: String,
}

impl Version {
    pub fn status(&self) -> Status {
        match self.verdict() {
            None => Status::Submitted,
            Some(Verdict::Approved { .. }) => Status::Approved,
            Some(Verdict::ChangesRequested { .. }) => Status::ChangesRequested,
        }
    }

    /// Why it was sent back, if that verdict stands.
    pub fn comment(&self) -> Option<&str> {
        match self.verdict() {
            Some(Verdict::ChangesRequested { comment }) => Some(comment),
            _ => None,
        }
    }

    /// Those of the approval that stands.
    pub fn waivers(&self) -> &[Waiver] {
        match self.verdict() {
            Some(Verdict::Approved { waivers }) => waivers,
            _ => &[],
        }
    }

    /// Its errors under `rules` that no checker has waived. An approved version has some only if
    /// the event's prices, budgets, limits or period have changed since.
    pub fn unwaived_errors(&self, rules: &Rules) -> Result<Vec<Finding>, ListError> {
        let mut errors: Vec<Finding> = rules.errors(&self.content)?;
        errors.retain(|error| self.waivers().iter().all(|waiver| waiver.finding != error.id));
        Ok(errors)
    }

    fn verdict(&self) -> Option<&Verdict> {
        self.reviews.last().map(|review| &review.verdict)
    }
}
