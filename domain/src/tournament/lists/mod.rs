//! Army lists as an event keeps them. Their prices, checks and approval are in [`lists`](crate::lists).

pub mod attachment;
mod states;
mod terms;

pub use states::States;
pub use terms::{Settings, Terms};

use super::Tournament;
use super::entry::{Army, Entry};
use super::round::Place;
use crate::ids::{ArmyId, EntryId};
use crate::lists::{Approval, ApprovalError, Attachment, Content, ListError, RowsError};
use crate::refusal::{Kind, Refusal, Result};

#[derive(Clone, Debug, Default)]
pub struct ArmyList {
    pub approval: Approval,
    /// Rises when the working copy changes, and not when it is reviewed. 0 before there is one.
    pub version: i64,
}

impl ArmyList {
    /// The digests of the files that the draft and the submissions refer to.
    pub fn files(&self) -> Vec<String> {
        self.attachments().map(|file| file.sha256.clone()).collect()
    }

    pub fn attachments(&self) -> impl Iterator<Item = &Attachment> {
        let submitted = self.approval.versions().iter().map(|version| &version.content);
        submitted.chain(self.approval.working_copy()).flat_map(Content::files)
    }
}

impl Entry {
    pub fn armies(&self) -> impl Iterator<Item = (ArmyId, &Army)> {
        self.details.armies.iter().filter_map(|army| Some((army.id?, army)))
    }
}

impl Tournament {
    pub fn army(&self, id: ArmyId) -> Result<(&Entry, &Army)> {
        let mut armies = self
            .roster
            .all()
            .iter()
            .flat_map(|player| player.details.armies.iter().map(move |army| (player, army)));
        armies
            .find(|(_, army)| army.id == Some(id))
            .ok_or_else(|| Refusal::not_found(format!("This event has no army {id}.")))
    }

    /// Whether a published round has `own` play against this army of `other`.
    pub fn has_faced(&self, own: EntryId, other: &Entry, army: ArmyId) -> bool {
        self.published().iter().any(|round| match round.place_of(self.roster.seated_as(other.id)) {
            Place::Table(game, seat) => {
                game.player(seat.other()) == self.roster.seated_as(own)
                    && other.army_index(game.army(seat)) == other.army_index(Some(army))
            }
            _ => false,
        })
    }
}

impl From<ListError> for Refusal {
    fn from(cause: ListError) -> Self {
        Self::invalid(cause)
    }
}

impl From<RowsError> for Refusal {
    fn from(cause: RowsError) -> Self {
        Self::invalid(cause)
    }
}

impl From<ApprovalError> for Refusal {
    fn from(cause: ApprovalError) -> Self {
        let kind = match cause {
            ApprovalError::Invalid(_) | ApprovalError::Unwaived(_) => Kind::Invalid,
            ApprovalError::Superseded { .. } => Kind::Stale,
            _ => Kind::Conflict,
        };
        Self::new(kind, cause)
    }
}
