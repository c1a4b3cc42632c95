//! Players, from a spreadsheet and back to one.

mod error;
mod export;
mod guess;
mod layout;
mod lines;
pub mod placings;
mod role;
#[cfg(test)]
mod tests;

use adjutant_domain::Hundredths;
use adjutant_domain::commands::imports::TeamCell;
use adjutant_domain::tournament::entry::EntryStatus;
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::membership::Entrants;
use adjutant_domain::tournament::questions::Question;
pub use error::RosterError;
pub use export::rows;
use layout::Layout;
pub use role::Role;

use super::spreadsheet::{Outline, Spreadsheet, abridged};

/// What an event asks of its players, and so which columns its roster can have.
#[derive(Clone, Copy, Default)]
pub struct Form<'a> {
    pub entrants: Entrants,
    pub questions: &'a [Question],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerLines {
    pub players: Vec<Line>,
    /// Whether it is an export, read whole, and so says all that there is to say of each player.
    pub is_export: bool,
    /// What was guessed or left out, the spreadsheet's own notes included.
    pub warnings: Vec<String>,
}

/// One player. A field is `None` if its column is missing or its cell is blank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub row: usize,
    pub name: String,
    pub club: Option<String>,
    pub email: Option<String>,
    /// Each army's nation and side as typed, as far as the last army that has either.
    pub armies: Vec<(Option<String>, Option<String>)>,
    pub status: Option<EntryStatus>,
    /// Whether the status is one such as "Not attending", which asks for no entry at all.
    pub has_cancelled: bool,
    pub spare: Option<bool>,
    pub paid: Option<bool>,
    pub seeding: Option<u32>,
    pub fixed_table: Option<u32>,
    pub bye_volunteer: Option<bool>,
    pub team: Option<TeamCell>,
    pub extras: Extras,
}

/// The columns that only some rosters have. One that is missing is left out, and a blank cell is `None` within.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub note: Option<Option<String>>,
    pub fee: Option<Option<Hundredths>>,
    /// With their questions' ids.
    pub answers: Vec<(String, Option<String>)>,
}

impl<'a> Form<'a> {
    pub fn of(settings: &'a Settings) -> Self {
        Self { entrants: settings.entrants(), questions: &settings.questions }
    }
}

/// The guesses at the spreadsheet's layout, even if [`read`] refuses it.
pub fn outline(spreadsheet: &Spreadsheet, form: Form<'_>, heading_row: Option<usize>) -> Outline {
    let layout = Layout::find(spreadsheet, form, heading_row);
    layout.parts.outline(layout.roles.iter().map(|role| role.id()))
}

/// Reads the players. `heading_row` and `roles`, one for each column, replace the guesses.
pub fn read(
    spreadsheet: &Spreadsheet,
    form: Form<'_>,
    heading_row: Option<usize>,
    roles: Option<&[Role]>,
) -> Result<PlayerLines, RosterError> {
    let mut layout = Layout::find(spreadsheet, form, heading_row);
    let mut warnings = spreadsheet.notes.clone();
    warnings.extend(layout.titles_left_out());
    match roles {
        Some(roles) => layout.choose(roles)?,
        None => warnings.extend(layout.accept_guesses()?),
    }
    let players = lines::read(&layout, &mut warnings)?;
    let is_export = layout.is_export_read_whole();
    Ok(PlayerLines { players, is_export, warnings: abridged(warnings) })
}
