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
    /// What an opponent learns, in a game whose lists have an [outline](crate::games::BuiltList::outline).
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
        let Some(standing) = self.latest().filter(|version| version.status() != Status::ChangesRequested)
        else {
            return Sight::Nothing;
        };
        if policy.revealed {
            return Sight::Revealed { content: &standing.content, approved: self.approved().is_some() };
        }
        if viewer == Viewer::Opponent
            && let Some(list) = standing.content.built()
            && let Some(divisions) = list.outline()
        {
            return Sight::Outline { nation: list.nation(), divisions };
        }
        Sight::Nothing
    }
}
