//! What a game needs to know of its players' lists.

use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Approval, Content, ListOption, Sight, Viewer};

use super::{Opened, open};
use crate::actions::access::Visit;
use crate::error::Result;

/// What an opponent learns before the game.
pub struct Outline {
    /// Its name.
    pub nation: String,
    pub divisions: Vec<String>,
}

/// `None` unless a list that has an outline has been submitted, and the caller has been drawn against
/// it or may see it all.
pub async fn outline(visit: &Visit, army: ArmyId) -> Result<Option<Outline>> {
    let (opened, tournament) = (open(visit, army).await?, visit.tournament().await?);
    let sight = match opened.sight() {
        Sight::Everything(approval) => approval.seen_by(Viewer::Opponent, &opened.terms.policy),
        sight => sight,
    };
    let (nation, divisions) = match sight {
        Sight::Outline { nation, divisions } => (nation, divisions),
        Sight::Revealed { content, .. } => {
            let Some(list) = content.built() else { return Ok(None) };
            let Some(divisions) = list.outline() else { return Ok(None) };
            (list.nation(), divisions)
        }
        _ => return Ok(None),
    };
    let nation = tournament.pack.nation_name(nation).to_owned();
    Ok(Some(Outline { nation, divisions: divisions.into_iter().map(str::to_owned).collect() }))
}

/// The approved options that go with a base list, for the owner and staff alone.
/// `None` unless a built list is approved, in a game whose lists have options.
pub async fn reinforcements(visit: &Visit, army: ArmyId, base: &str) -> Result<Option<Vec<ListOption>>> {
    let opened = open(visit, army).await?;
    Ok(opened.approval().ok_or_else(|| opened.secret())?.reinforcements(base))
}

/// One army's class, for its owner and staff.
pub async fn class(visit: &Visit, army: ArmyId) -> Result<Option<&'static str>> {
    Ok(open(visit, army).await?.approval().and_then(Approval::class))
}

/// The list that an army is played from, if the caller may see all of it: its latest submission, or for its
/// owner the draft if there is none. Staff who play may have had to check an opponent's list, but here they are players.
pub async fn at_table(visit: &Visit, army: ArmyId) -> Result<Option<Content>> {
    let opened: Opened = open(visit, army).await?;
    let sight: Sight<'_> = match opened.sight() {
        Sight::Everything(approval) if opened.viewer == Viewer::Staff && visit.player().is_some() => {
            approval.seen_by(Viewer::Opponent, &opened.terms.policy)
        }
        sight => sight,
    };
    let content: Option<&Content> = match sight {
        Sight::Everything(approval) => {
            let draft: Option<&Content> = approval.working_copy().filter(|_| opened.viewer == Viewer::Owner);
            approval.latest().map(|version| &version.content).or(draft)
        }
        Sight::Revealed { content, .. } => Some(content),
        _ => None,
    };
    Ok(content.cloned())
}
