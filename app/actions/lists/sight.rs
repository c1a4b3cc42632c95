//! Reading one list, and no more of it than the caller may see.

use std::str::FromStr;

use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{
    Approval, Attachment, Content, Finding, HandedIn, PricedArmy, Sight, Status, Version, Viewer,
};
use adjutant_domain::tournament::entry::{Army, Entry};
use adjutant_domain::tournament::lists::{ArmyList, Terms};

use super::proofs::{owns, sees_all};
use crate::actions::access::Visit;
use crate::actions::off_thread;
use crate::error::{Error, Result};
use crate::store;

/// An army's list, which gives up only what its viewer may see.
pub struct Opened {
    pub player: Entry,
    pub army: Army,
    pub viewer: Viewer,
    pub terms: Terms,
    list: ArmyList,
}

/// Which state of a list to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// To its owner the working copy, and to anyone else the latest submission.
    Usual,
    WorkingCopy,
    Submission(u32),
}

/// One state of a list, priced.
pub struct Shown {
    pub content: Content,
    /// Absent for a draft, and for a viewer who may not know of the submissions.
    pub submission: Option<Version>,
    pub status: Status,
    /// Absent for text and files, and where there is a `fault`.
    pub priced: Option<PricedArmy>,
    /// Absent for a list that was built here.
    pub handed_in: Option<HandedIn>,
    /// Why a built list cannot be priced, after a change to the event.
    pub fault: Option<String>,
    /// The number of an earlier submission, and what has changed since.
    pub changes: Option<(u32, Vec<String>)>,
}

pub async fn open(visit: &Visit, id: ArmyId) -> Result<Opened> {
    let tournament = visit.tournament().await?;
    let (player, army) = tournament.army(id)?;
    let viewer = if owns(visit, player.id) {
        Viewer::Owner
    } else if sees_all(visit).await? {
        Viewer::Staff
    } else if visit.player().is_some_and(|own| tournament.has_faced(own, player, id)) {
        Viewer::Opponent
    } else {
        Viewer::Public
    };
    let (conn, event) = (&mut *visit.app.pool.get().await?, visit.event().id);
    let terms = Terms::new(&tournament, &store::lists::settings(conn, event).await?.0)?.for_army(army);
    let list = store::lists::get(conn, event, id).await?;
    Ok(Opened { player: player.clone(), army: army.clone(), viewer, terms, list })
}

impl Shown {
    pub fn findings(&self) -> &[Finding] {
        let built = self.priced.as_ref().map(|priced| priced.findings.as_slice());
        built.or(self.handed_in.as_ref().map(|lists| lists.findings.as_slice())).unwrap_or_default()
    }
}

impl Opened {
    pub fn sight(&self) -> Sight<'_> {
        self.list.approval.seen_by(self.viewer, &self.terms.policy)
    }

    /// The whole record, for its owner and the staff.
    pub fn approval(&self) -> Option<&Approval> {
        match self.sight() {
            Sight::Everything(approval) => Some(approval),
            _ => None,
        }
    }

    /// The draft, unless it is only the empty one that the builder starts from.
    pub fn unsubmitted_work(&self) -> Option<&Content> {
        let draft = self.approval().filter(|approval| approval.has_unsubmitted_changes())?.working_copy();
        draft.filter(|content| !content.is_blank())
    }

    /// Of a list builder’s file, others see only the names and costs.
    pub fn may_download(&self, file: &Attachment) -> bool {
        file.read.is_none() || self.approval().is_some()
    }

    pub fn version(&self) -> i64 {
        self.list.version
    }

    /// `None` if there is no list yet. Refused if it is secret from the viewer.
    pub async fn show(&self, wanted: Wanted) -> Result<Option<Shown>> {
        let (content, submission, status, earlier) = match self.sight() {
            Sight::Everything(approval) => {
                let submission = self.choose(approval, wanted)?;
                let Some(content) = submission.map(|version| &version.content).or(approval.working_copy())
                else {
                    return Ok(None);
                };
                let status = submission.map_or(Status::Draft, Version::status);
                (content.clone(), submission.cloned(), status, compared_with(approval, submission).cloned())
            }
            Sight::Revealed { content, approved } => {
                (content.clone(), None, if approved { Status::Approved } else { Status::Submitted }, None)
            }
            _ => return Err(self.secret()),
        };
        let rules = self.terms.rules.clone();
        off_thread(move || {
            let (priced, fault) = match rules.check(&content) {
                Ok(priced) => (priced, None),
                Err(fault) => (None, Some(fault.to_string())),
            };
            let changes =
                earlier.and_then(|old| Some((old.number, rules.changes(&old.content, &content).ok()?)));
            Ok(Some(Shown {
                handed_in: rules.handed_in(&content),
                content,
                submission,
                status,
                priced,
                fault,
                changes,
            }))
        })
        .await
    }

    /// As [`show`](Self::show), where there must be a list.
    pub async fn require(&self, wanted: Wanted) -> Result<Shown> {
        self.show(wanted).await?.ok_or_else(|| Error::not_found("This army has no list yet."))
    }

    pub(super) fn secret(&self) -> Error {
        Error::forbidden(if self.terms.policy.revealed {
            "Only its player and the staff can see a list that is unfinished, or its drafts and reviews."
        } else {
            "Lists are secret until the organiser reveals them. If this one is yours, open your private link first."
        })
    }

    /// `None` stands for the draft.
    fn choose<'a>(&self, approval: &'a Approval, wanted: Wanted) -> Result<Option<&'a Version>> {
        match wanted {
            Wanted::Submission(number) => {
                let found = approval.versions().iter().find(|version| version.number == number);
                found.map(Some).ok_or_else(|| Error::not_found(format!("This list has no version {number}.")))
            }
            Wanted::Usual if self.viewer != Viewer::Owner => Ok(approval.latest()),
            _ => Ok(approval.latest().filter(|_| !approval.has_unsubmitted_changes())),
        }
    }
}

/// A draft is compared with the latest submission, and a submission with the last that was reviewed.
fn compared_with<'a>(approval: &'a Approval, submission: Option<&Version>) -> Option<&'a Version> {
    let Some(submission) = submission else { return approval.latest() };
    let earlier = || approval.versions().iter().rev().filter(|version| version.number < submission.number);
    earlier().find(|version| !version.reviews.is_empty()).or_else(|| earlier().next())
}

/// The `show` of a query string.
impl FromStr for Wanted {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "" => Ok(Self::Usual),
            "draft" => Ok(Self::WorkingCopy),
            number => number
                .parse()
                .map(Self::Submission)
                .map_err(|_| Error::invalid("`show` takes `draft` or a version’s number.").at("show")),
        }
    }
}
