//! What a game needs to know of its players' lists.

use std::collections::HashMap;

use adjutant_domain::lists::spearhead::{Kind, Quality};
use adjutant_domain::lists::{Approval, Content, Sight, Viewer};
use serde::Serialize;

use super::open;
use crate::actions::access::Visit;
use crate::error::Result;
use crate::model::ids::{ArmyId, EventId};
use crate::model::lists::ArmyList;
use crate::store::{self, Conn};

/// What a Spearhead opponent learns before the game.
pub struct Outline {
    /// Its name.
    pub nation: String,
    pub divisions: Vec<String>,
}

/// An Option A or B that a player may take.
#[derive(Debug, Serialize, schemars::JsonSchema)]
#[schemars(rename = "ListReinforcement")]
pub struct Reinforcement {
    /// Its place among the lists of the approved version, counted from 0.
    pub index: usize,
    pub kind: Kind,
    pub title: String,
}

/// `None` unless a built Spearhead list has been submitted, and the caller has been drawn against
/// it or may see it all.
pub async fn outline(visit: &Visit, army: ArmyId) -> Result<Option<Outline>> {
    let (opened, snapshot) = (open(visit, army).await?, visit.snapshot().await?);
    let sight = match opened.sight() {
        Sight::Everything(approval) => approval.seen_by(Viewer::Opponent, &opened.terms.policy),
        sight => sight,
    };
    let (nation, divisions) = match sight {
        Sight::Outline { nation, divisions } => (nation, divisions),
        Sight::Revealed { content: Content::Spearhead(army), .. } => (army.nation.as_str(), army.divisions()),
        _ => return Ok(None),
    };
    let nation = snapshot.pack.nation_name(nation).to_owned();
    Ok(Some(Outline { nation, divisions: divisions.into_iter().map(str::to_owned).collect() }))
}

/// The approved options that go with a base list, for the owner and staff alone.
/// `None` unless a built Spearhead list is approved.
pub async fn reinforcements(visit: &Visit, army: ArmyId, base: Kind) -> Result<Option<Vec<Reinforcement>>> {
    let opened = open(visit, army).await?;
    let options = opened.approval().ok_or_else(|| opened.secret())?.reinforcements(base);
    Ok(options.map(|options| {
        let options = options.into_iter();
        options
            .map(|option| Reinforcement { index: option.index, kind: option.list.kind, title: option.title })
            .collect()
    }))
}

/// The class of each Modern Spearhead army's latest submission, which its situation modifier depends on.
pub(in crate::actions) async fn classes(conn: &mut Conn, event: EventId) -> Result<HashMap<ArmyId, String>> {
    let class = |(army, list): (ArmyId, ArmyList)| Some((army, class_of(&list.approval)?.id().to_owned()));
    Ok(store::lists::all(conn, event).await?.into_iter().filter_map(class).collect())
}

/// One army's class, for its owner and staff.
pub async fn quality(visit: &Visit, army: ArmyId) -> Result<Option<Quality>> {
    Ok(open(visit, army).await?.approval().and_then(class_of))
}

fn class_of(approval: &Approval) -> Option<Quality> {
    match &approval.latest()?.content {
        Content::Spearhead(army) => army.quality,
        _ => None,
    }
}
