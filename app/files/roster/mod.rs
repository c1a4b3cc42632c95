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
pub use matching::{Matching, match_players};
pub use role::Role;

use super::table::Table;
use layout::Layout;

const MOST_PLAYERS: usize = 4096;
const LONGEST_NAME: usize = 100;
const SAMPLES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    pub players: Vec<Line>,
    /// The role of each column.
    pub roles: Vec<Role>,
    /// What was guessed or left out, the table's own notes included.
    pub warnings: Vec<String>,
}

impl Roster {
    /// Whether the file has such a column. An import leaves alone the fields that it has none for.
    pub fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }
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
    pub status: Option<Status>,
    pub spare: Option<bool>,
    pub paid: Option<bool>,
    pub seeding: Option<u32>,
    pub fixed_table: Option<u32>,
    pub bye_volunteer: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    Active,
    Waiting,
    Dropped,
}

/// A column, as a preview shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// What a spreadsheet calls it, such as "B".
    pub letters: String,
    pub heading: Option<String>,
    pub samples: Vec<String>,
    pub role: Role,
}

/// Every column with its guessed role, even if [`read`] refuses the table.
pub fn columns(table: &Table) -> Vec<Column> {
    let layout = Layout::find(table);
    let column = |(index, role): (usize, &Role)| Column {
        letters: super::table::cell::column_letters(index),
        heading: layout.heading(index).map(str::to_owned),
        samples: layout.values(index).take(SAMPLES).map(str::to_owned).collect(),
        role: *role,
    };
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
    Ok(Roster { players, roles: layout.roles, warnings: super::table::cell::abridged(warnings) })
}
