//! Players, from a table and back to one.

mod error;
mod export;
mod guess;
mod layout;
mod lines;
mod matching;
mod role;
#[cfg(test)]
mod tests;

pub use error::RosterError;
pub use export::rows;
pub use matching::match_players;
pub use role::Role;

use super::table::{Column, Table, abridged};
use crate::model::player::PlayerStatus;
use layout::Layout;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    pub players: Vec<Line>,
    /// Whether it has the headings of an export, and so says all that there is to say of each player.
    pub is_export: bool,
    /// What was guessed or left out, the table's own notes included.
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
    pub status: Option<PlayerStatus>,
    pub spare: Option<bool>,
    pub paid: Option<bool>,
    pub seeding: Option<u32>,
    pub fixed_table: Option<u32>,
    pub bye_volunteer: Option<bool>,
}

/// Every column with its guessed role, even if [`read`] refuses the table.
pub fn columns(table: &Table) -> Vec<Column> {
    let layout = Layout::find(table);
    let column = |(index, role): (usize, &Role)| Column::new(index, layout.header, &layout.body, role.id());
    layout.roles.iter().enumerate().map(column).collect()
}

/// Reads the players. `roles`, one for each of the [`columns`], replaces the guessed ones.
pub fn read(table: &Table, roles: Option<&[Role]>) -> Result<Roster, RosterError> {
    let mut layout = Layout::find(table);
    let mut warnings = table.notes.clone();
    warnings.extend(layout.titles_left_out());
    match roles {
        Some(roles) => layout.choose(roles)?,
        None => warnings.extend(layout.accept_guesses()?),
    }
    let players = lines::read(&layout, &mut warnings)?;
    Ok(Roster { players, is_export: layout.is_export(), warnings: abridged(warnings) })
}
