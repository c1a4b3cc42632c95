//! Who may see how much of a list.

use super::{Approval, Policy, Status};
use crate::lists::Content;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    Owner,
    Staff,
    /// A player drawn against the owner in a published round.
    Opponent,
    Public,
}

/// All that a viewer may be shown. It holds nothing more, so a page cannot leak the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sight<'a> {
    /// The draft, the versions, the comments and the waivers.
    Everything(&'a Approval),
    /// The latest version, once lists are revealed.
    Revealed {
        content: &'a Content,
        approved: bool,
    },
    /// What a Spearhead opponent learns. The divisions are sorted, so as not to tell which list has which.
    Outline {
        nation: &'a str,
        divisions: Vec<&'a str>,
    },
    Nothing,
}

impl Approval {
    pub fn seen_by(&self, viewer: Viewer, policy: &Policy) -> Sight<'_> {
        if matches!(viewer, Viewer::Owner | Viewer::Staff) {
            return Sight::Everything(self);
        }
        let standing = self.latest().filter(|version| version.status() != Status::ChangesRequested);
        match standing.map(|version| &version.content) {
            Some(content) if policy.revealed => {
                Sight::Revealed { content, approved: self.approved().is_some() }
            }
            Some(Content::Spearhead(army)) if viewer == Viewer::Opponent => {
                Sight::Outline { nation: &army.nation, divisions: army.divisions() }
            }
            _ => Sight::Nothing,
        }
    }
}
