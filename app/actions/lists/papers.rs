//! Lists as files to keep or print.

use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Content, PricedArmy};
use adjutant_domain::tournament::lists::Terms;

use super::proofs::require_sight_of_all;
use super::{Wanted, open};
use crate::actions::access::{Staff, Visit};
use crate::actions::duties::Attend;
use crate::actions::printing::{letterhead, render};
use crate::error::{Error, Result};
use crate::files::spreadsheet;
use crate::print::army_lists::{self, ArmyList, ArmyLists, List};
use crate::store;

/// An attached file's name and bytes.
pub async fn attachment(visit: &Visit, army: ArmyId, wanted: Wanted) -> Result<(String, Vec<u8>)> {
    let Content::File(file) = open(visit, army).await?.require(wanted).await?.content else {
        return Err(Error::not_found("This list is not an attached file."));
    };
    let bytes =
        store::lists::file(&mut *visit.app.pool.get().await?, visit.event().id, army, &file.sha256).await?;
    Ok((file.name, bytes))
}

/// A built list as CSV, which imports again unchanged.
pub async fn spreadsheet(visit: &Visit, army: ArmyId, wanted: Wanted) -> Result<Vec<u8>> {
    match open(visit, army).await?.require(wanted).await?.content.built() {
        Some(list) => Ok(spreadsheet::write(list.rows())),
        None => Err(Error::not_found("Only a list made in the builder can be saved as a spreadsheet.")),
    }
}

pub async fn roster(visit: &Visit, army: ArmyId, wanted: Wanted) -> Result<Vec<u8>> {
    let (opened, tournament) = (open(visit, army).await?, visit.tournament().await?);
    let shown = opened.require(wanted).await?;
    let army_list = ArmyList {
        player: opened.player.name().to_owned(),
        army: opened.army.name(&tournament.pack),
        state: shown.status.name().to_owned(),
        version: shown.submission.map(|version| version.number),
        list: printed(&shown.content, shown.priced, shown.fault),
    };
    render(visit, move || {
        Ok(army_lists::render(&letterhead(&tournament), &ArmyLists { army_lists: vec![army_list] })?)
    })
    .await
}

/// The latest submission of every army whose player has not dropped.
pub async fn all_rosters(staff: &Staff<Attend>) -> Result<Vec<u8>> {
    require_sight_of_all(staff).await?;
    let tournament = staff.tournament().await?;
    let (settings, lists) = {
        let (conn, event) = (&mut *staff.app.pool.get().await?, staff.event().id);
        (store::lists::settings(conn, event).await?.0, store::lists::all(conn, event).await?)
    };
    render(staff, move || {
        let rules = Terms::new(&tournament, &settings)?.rules;
        let mut document = ArmyLists::default();
        for player in tournament.roster.by_name().into_iter().filter(|player| player.is_active()) {
            for (id, army) in player.armies() {
                let Some(latest) = lists.get(&id).and_then(|list| list.approval.latest()) else { continue };
                let priced = rules.check(&latest.content);
                let fault = priced.as_ref().err().map(ToString::to_string);
                document.army_lists.push(ArmyList {
                    player: player.name().to_owned(),
                    army: army.name(&tournament.pack),
                    state: latest.status().name().to_owned(),
                    version: Some(latest.number),
                    list: printed(&latest.content, priced.ok().flatten(), fault),
                });
            }
        }
        Ok(army_lists::render(&letterhead(&tournament), &document)?)
    })
    .await
}

fn printed(content: &Content, priced: Option<PricedArmy>, fault: Option<String>) -> List {
    match (content, priced) {
        (_, Some(priced)) => List::Priced(priced),
        (Content::Text(text), _) => List::Text(text.clone()),
        (Content::File(file), _) => List::File(file.name.clone()),
        _ => List::Text(fault.unwrap_or_default()),
    }
}
