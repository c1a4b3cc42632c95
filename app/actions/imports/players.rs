//! Importing a roster.

use std::collections::HashSet;
use std::sync::Arc;

use adjutant_domain::commands::imports::{Applied, PlayerChange};
use adjutant_domain::rulesets::Pack;
use adjutant_domain::tournament::event::Settings;

use super::roster_rows::{self, RosterRows};
use super::{ArmyPart, Choices, File, Import, Saving, carry_out};
use crate::actions::access::Staff;
use crate::actions::lock::Lock;
use crate::actions::off_thread;
use crate::error::Result;
use crate::files::roster::{self, Form, PlayerLines, Role};
use crate::files::spreadsheet::{Spreadsheet, identity};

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
) -> Result<Import<PlayerChange>> {
    let (loaded, for_reader) = (Arc::clone(&file.loaded), choices.clone());
    let settings: Settings = staff.event().settings.clone();
    let mut lines: PlayerLines =
        off_thread(move || read(&loaded.spreadsheet, Form::of(&settings), &for_reader)).await?;
    let notes: Vec<String> = std::mem::take(&mut lines.warnings);
    carry_out(Lock::by_staff(staff).await?, notes, saving, move |change| {
        let RosterRows { rows, warnings, remarks } = roster_rows::read(change.before(), lines, &choices)?;
        let mut imported: Applied<PlayerChange> = change.import_players(rows)?;
        imported.warnings.extend(warnings);
        imported.remarks.splice(..0, remarks);
        Ok(imported)
    })
    .await
}

/// A table that cannot be read raises no questions yet.
pub async fn roster_questions(staff: &Staff, file: &File, choices: Choices) -> Result<RosterQuestions> {
    let (loaded, tournament) = (Arc::clone(&file.loaded), staff.tournament().await?);
    off_thread(move || {
        let Ok(roster) = read(&loaded.spreadsheet, Form::of(&tournament.event.settings), &choices) else {
            return Ok(RosterQuestions::default());
        };
        Ok(RosterQuestions { is_export: roster.is_export, unknown: unknown_words(roster, &tournament.pack) })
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

fn read(spreadsheet: &Spreadsheet, form: Form<'_>, choices: &Choices) -> Result<PlayerLines> {
    let known: Vec<(String, Role)> = Role::all(form).map(|role| (role.id(), role)).collect();
    Ok(roster::read(
        spreadsheet,
        form,
        choices.heading_row,
        choices.roles(spreadsheet.width(), &known)?.as_deref(),
    )?)
}
