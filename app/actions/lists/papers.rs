//! Lists as files to keep or print.

use std::collections::HashMap;

use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Attachment, Content, HandedIn, PricedArmy, Rules, Sight, Status, Viewer};
use adjutant_domain::tournament::lists::{ArmyList as StoredList, Settings, Terms};
use adjutant_domain::tournament::roster::by_name;

use super::proofs::require_sight_of_all;
use super::{Wanted, open};
use crate::actions::access::{Staff, Visit};
use crate::actions::duties::Attend;
use crate::actions::printing::{letterhead, render, render_on};
use crate::error::{Error, Result};
use crate::files::spreadsheet;
use crate::print::army_lists::{self, ArmyList, ArmyLists, List};
use crate::store;

/// The name and bytes of the file that is a player's list of this `number`, from 1.
pub async fn attachment(
    visit: &Visit,
    army: ArmyId,
    wanted: Wanted,
    number: usize,
) -> Result<(String, Vec<u8>)> {
    let opened = open(visit, army).await?;
    let content: Content = opened.require(wanted).await?.content;
    let part: Option<Content> = number.checked_sub(1).and_then(|index| content.parts().get(index).cloned());
    let Some(Content::File(file)) = part else {
        return Err(Error::not_found("This list is not an attached file."));
    };
    if !opened.may_download(&file) {
        return Err(Error::forbidden(
            "A list builder’s file holds the game’s rules, so only its player and the staff can have it.",
        ));
    }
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
        lists: printed(&shown.content, shown.priced, shown.handed_in, shown.fault),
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
    let (settings, lists) = load_all(staff).await?;
    render(staff, move || {
        let rules = Terms::new(&tournament, &settings)?.rules;
        let mut document = ArmyLists::default();
        for player in by_name(tournament.roster.active_players().collect()) {
            for (id, army) in player.armies() {
                let Some(latest) = lists.get(&id).and_then(|list| list.approval.latest()) else { continue };
                document.army_lists.push(ArmyList {
                    player: player.name().to_owned(),
                    army: army.name(&tournament.pack),
                    state: latest.status().name().to_owned(),
                    version: Some(latest.number),
                    lists: checked_and_printed(&latest.content, &rules),
                });
            }
        }
        Ok(army_lists::render(&letterhead(&tournament), &document)?)
    })
    .await
}

/// A list that everyone may read.
pub struct Revealed {
    pub army: ArmyId,
    pub list: ArmyList,
    /// Those of its attached files that anyone may download.
    pub files: Vec<Attachment>,
}

/// All of them, whoever asks. There are none until lists are revealed.
pub async fn all_revealed(visit: &Visit) -> Result<Vec<Revealed>> {
    let tournament = visit.tournament().await?;
    let (settings, lists) = load_all(visit).await?;
    render_on(&visit.app, move || {
        let terms: Terms = Terms::new(&tournament, &settings)?;
        let mut all: Vec<Revealed> = Vec::new();
        for player in tournament.roster.players_by_name() {
            for (id, army) in player.armies() {
                let sight = lists.get(&id).map(|list| list.approval.seen_by(Viewer::Public, &terms.policy));
                let Some(Sight::Revealed { content, approved }) = sight else { continue };
                let list: ArmyList = ArmyList {
                    player: player.name().to_owned(),
                    army: army.name(&tournament.pack),
                    state: if approved { Status::Approved } else { Status::Submitted }.name().to_owned(),
                    version: None,
                    lists: checked_and_printed(content, &terms.rules),
                };
                let files = content.files().filter(|file| file.read.is_none()).cloned();
                all.push(Revealed { army: id, list, files: files.collect() });
            }
        }
        Ok(all)
    })
    .await
}

impl Revealed {
    pub async fn content(&self, visit: &Visit, file: &Attachment) -> Result<Vec<u8>> {
        store::lists::file(&mut *visit.app.pool.get().await?, visit.event().id, self.army, &file.sha256).await
    }
}

async fn load_all(visit: &Visit) -> Result<(Settings, HashMap<ArmyId, StoredList>)> {
    let (conn, event) = (&mut *visit.app.pool.get().await?, visit.event().id);
    let (settings, _) = store::lists::settings(conn, event).await?;
    Ok((settings, store::lists::all(conn, event).await?))
}

fn checked_and_printed(content: &Content, rules: &Rules) -> Vec<List> {
    let priced = rules.check(content);
    let fault: Option<String> = priced.as_ref().err().map(ToString::to_string);
    printed(content, priced.ok().flatten(), rules.handed_in(content), fault)
}

fn printed(
    content: &Content,
    priced: Option<PricedArmy>,
    handed_in: Option<HandedIn>,
    fault: Option<String>,
) -> Vec<List> {
    let Some(HandedIn { lists, .. }) = handed_in else {
        return vec![priced.map_or_else(|| List::Text(fault.unwrap_or_default()), List::Priced)];
    };
    let mut printed: Vec<List> = Vec::new();
    for (part, read) in content.parts().iter().zip(lists) {
        match (part, read) {
            (_, Some(read)) => printed.push(List::Read(read)),
            (Content::Text(text), None) => printed.push(List::Text(text.clone())),
            (other, None) => printed.extend(other.files().map(|file| List::File(file.name.clone()))),
        }
    }
    printed
}
