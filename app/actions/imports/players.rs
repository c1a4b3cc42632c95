//! Importing a roster.

use std::collections::HashSet;
use std::sync::Arc;

use adjutant_domain::rulesets::Pack;

use super::roster_plan::{PlayerChange, may_move_waiting_list, plan};
use super::{ArmyPart, Choices, Effect, File, Imported, Saving};
use crate::actions::access::Staff;
use crate::actions::change::Change;
use crate::actions::players::{PERSONAL_FIELDS, enter};
use crate::actions::{attendance, off_thread};
use crate::error::Result;
use crate::files::roster::{self, PlayerLines, Role};
use crate::files::spreadsheet::{Spreadsheet, identity};
use crate::model::history::{Difference, Record, mention};
use crate::model::player::Player;
use crate::store;

/// A column with more unknown nations than this holds something else.
const MOST_QUESTIONS: usize = 50;

/// What a preview asks about a roster, besides its layout.
#[derive(Default)]
pub struct RosterQuestions {
    pub unknown: Vec<(ArmyPart, String)>,
    pub is_export: bool,
}

pub async fn import_players(
    staff: &Staff,
    file: &File,
    choices: Choices,
    saving: Saving,
) -> Result<Imported<PlayerChange>> {
    let (loaded, for_reader) = (Arc::clone(&file.loaded), choices.clone());
    let roster = off_thread(move || read(&loaded.spreadsheet, &for_reader)).await?;
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let for_plan = Arc::clone(&snapshot);
    let imported = off_thread(move || plan(&for_plan, roster, &choices, &saving)).await?;
    if !imported.is_to_be_saved() {
        return Ok(imported);
    }

    let with =
        |wanted: Effect| imported.rows.iter().filter(move |(effect, _)| *effect == wanted).map(|(_, it)| it);
    let mut updated: Vec<Player> = Vec::new();
    for (row, next_number) in with(Effect::Updated).zip(snapshot.roster.next_number()..) {
        let Some(before) = row.id().and_then(|id| snapshot.roster.get(id)) else { continue };
        let mut player = before.clone();
        player.set_status(row.details.status, next_number);
        player.details = row.details.clone();
        if before.is_waiting() && player.is_active() {
            attendance::mail_place(&mut change, &player).await?;
        }
        updated.push(player);
    }
    let (conn, event) = change.store();
    store::imports::update_players(conn, event, &updated).await?;
    let new = with(Effect::Added).map(|it| it.details.clone()).collect();
    let added = enter(&mut change, &snapshot.pack, new).await?;

    let record = with(Effect::Updated).fold(imported.record("players", &added), note_update);
    if may_move_waiting_list(&imported.rows) {
        attendance::commit_moving_up(change, record).await?;
    } else {
        change.commit(record).await?;
    }
    Ok(imported)
}

/// A table that cannot be read raises no questions yet.
pub async fn roster_questions(staff: &Staff, file: &File, choices: Choices) -> Result<RosterQuestions> {
    let (loaded, snapshot) = (Arc::clone(&file.loaded), staff.snapshot().await?);
    off_thread(move || {
        let Ok(roster) = read(&loaded.spreadsheet, &choices) else { return Ok(RosterQuestions::default()) };
        Ok(RosterQuestions { is_export: roster.is_export, unknown: unknown_words(roster, &snapshot.pack) })
    })
    .await
}

fn unknown_words(roster: PlayerLines, pack: &Pack) -> Vec<(ArmyPart, String)> {
    let (mut unknown, mut seen) = (Vec::new(), HashSet::new());
    for (nation, side) in roster.players.into_iter().flat_map(|line| line.armies) {
        for (part, text) in ArmyPart::BOTH.into_iter().zip([nation, side]) {
            let Some(text) = text else { continue };
            if seen.insert((part, identity(&text))) && part.is_unknown(pack, &text) {
                unknown.push((part, text));
            }
        }
    }
    unknown.truncate(MOST_QUESTIONS);
    unknown
}

fn read(spreadsheet: &Spreadsheet, choices: &Choices) -> Result<PlayerLines> {
    let known: Vec<(String, Role)> = Role::all().map(|role| (role.id(), role)).collect();
    Ok(roster::read(
        spreadsheet,
        choices.heading_row,
        choices.roles(spreadsheet.width(), &known)?.as_deref(),
    )?)
}

/// One record covers many players, so it holds no personal details that might later need erasing.
fn note_update(record: Record, player: &PlayerChange) -> Record {
    let Some(id) = player.id() else { return record };
    player.differences.iter().cloned().fold(record, |record, Difference { what, from, to }| {
        let is_personal = PERSONAL_FIELDS.contains(&what.as_str());
        let (from, to) = if is_personal { (None, Some("changed".to_owned())) } else { (from, to) };
        record.with(format!("{}, {what}", mention(id)), from, to)
    })
}
