//! A list, as far as the caller may see it.

use adjutant_domain::ids::{ArmyId, EntryId};
use adjutant_domain::lists::{
    Content, Editor, HandedIn, PricedArmy, Review, Sight, Status, Verdict, Version,
};
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use crate::actions::access::Visit;
use crate::actions::lists::{self, Wanted};
use crate::error::Result;

/// An army’s list. Its `version` and `submissions` are for its player and the staff.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ArmyList")]
pub struct ListView {
    army: ArmyId,
    player: EntryId,
    /// All that an opponent may know of a secret list.
    #[serde(skip_serializing_if = "Option::is_none")]
    outline: Option<OutlineView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
    #[serde(flatten)]
    shown: Option<ShownView>,
    #[serde(flatten)]
    record: Option<RecordView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Outline")]
struct OutlineView {
    /// Its id.
    nation: String,
    divisions: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct ShownView {
    /// The number of the submission shown, or `None` for a draft.
    submission: Option<u32>,
    content: Content,
    /// `None` for text and files, and where there is a `fault`.
    priced: Option<PricedArmy>,
    /// What is read from text and files, and what is found in them.
    #[serde(skip_serializing_if = "Option::is_none")]
    handed_in: Option<HandedIn>,
    /// Why a built list cannot be priced, after a change to the event.
    fault: Option<String>,
    changes: Option<ChangesView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ListChanges")]
struct ChangesView {
    /// The number of an earlier submission.
    since: u32,
    sentences: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct RecordView {
    version: i64,
    has_draft: bool,
    reopened: bool,
    submissions: Vec<SubmissionView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Submission")]
struct SubmissionView {
    number: u32,
    status: Status,
    at: DateTime<Utc>,
    by: Editor,
    reviews: Vec<ReviewView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Review")]
struct ReviewView {
    at: DateTime<Utc>,
    verdict: Verdict,
    /// Their email address, for the staff alone.
    checker: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Imported<T> {
    #[serde(flatten)]
    pub result: T,
    /// What to know of how the file was read.
    pub notes: Vec<String>,
}

pub async fn view(visit: &Visit, army: ArmyId, wanted: Wanted) -> Result<ListView> {
    let opened = lists::open(visit, army).await?;
    let mut view =
        ListView { army, player: opened.player.id, outline: None, status: None, shown: None, record: None };
    if let Sight::Outline { nation, divisions } = opened.sight() {
        let divisions = divisions.into_iter().map(str::to_owned).collect();
        return Ok(ListView { outline: Some(OutlineView { nation: nation.to_owned(), divisions }), ..view });
    }
    if let Some(shown) = opened.show(wanted).await? {
        view.status = Some(shown.status);
        view.shown = Some(ShownView {
            submission: shown.submission.map(|version| version.number),
            content: shown.content,
            priced: shown.priced,
            handed_in: shown.handed_in,
            fault: shown.fault,
            changes: shown.changes.map(|(since, sentences)| ChangesView { since, sentences }),
        });
    }
    if let Some(approval) = opened.approval() {
        view.status = Some(approval.status());
        view.record = Some(RecordView {
            version: opened.version(),
            has_draft: approval.has_unsubmitted_changes(),
            reopened: approval.is_reopened(),
            submissions: approval
                .versions()
                .iter()
                .map(|version| submission(version, visit.is_staff()))
                .collect(),
        });
    }
    Ok(view)
}

fn submission(version: &Version, is_staff: bool) -> SubmissionView {
    let review = |Review { at, checker, verdict, .. }: Review| ReviewView {
        at,
        verdict,
        checker: checker.filter(|_| is_staff),
    };
    SubmissionView {
        number: version.number,
        status: version.status(),
        at: version.submitted_at,
        by: version.submitted_by,
        reviews: version.reviews.iter().cloned().map(review).collect(),
    }
}
