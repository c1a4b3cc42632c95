//! Rounds and results, from a spreadsheet and back to one.

mod error;
mod export;
mod figures;
mod header;
mod heading;
mod lines;
mod role;
mod score;
mod staging;
#[cfg(test)]
mod tests;
mod words;

use std::collections::HashMap;

use adjutant_domain::commands::imports::{Placement, Staging};
use adjutant_domain::scoring::Scoring;
use adjutant_domain::tournament::membership::Entrants;
pub use error::ResultsError;
pub use export::rows;
use header::Header;
pub use role::Role;

use super::spreadsheet::{Outline, Spreadsheet, cell};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    /// In the file's order. Nobody is in a round twice, and no table is used twice in one.
    pub lines: Vec<Line>,
    /// What was guessed or left out, the spreadsheet's own notes included.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub row: usize,
    pub round: u32,
    pub placement: Placement<Person>,
    pub staging: Staging,
}

/// Or a pair, or a team.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    /// Tells namesakes apart.
    pub email: Option<String>,
    /// So does this: 2 is the second player of that name to have entered.
    pub namesake: Option<u32>,
    pub team: Team,
}

/// What a row has under Team A or Team B. Only a team event has those columns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Team {
    #[default]
    Unsaid,
    /// The player's, within which any namesakes are numbered.
    Theirs(String),
    /// The row names no player, and is about the team.
    Itself,
}

/// The guesses at the spreadsheet's layout, even if [`read`] refuses it.
pub fn outline(
    spreadsheet: &Spreadsheet,
    scoring: &Scoring,
    entrants: Entrants,
    heading_row: Option<usize>,
) -> Outline {
    let header = Header::find(spreadsheet, scoring, entrants, heading_row);
    header.parts.outline((0..spreadsheet.width()).map(|column| header.role(column).id(scoring)))
}

/// Reads a spreadsheet with a row for each game, or for each player in each round. `heading_row` and `roles`, one
/// for each column, replace the guesses. `round` is for a spreadsheet of one round, which need not name it.
pub fn read(
    spreadsheet: &Spreadsheet,
    scoring: &Scoring,
    entrants: Entrants,
    heading_row: Option<usize>,
    roles: Option<&[Role]>,
    round: Option<u32>,
) -> Result<Results, ResultsError> {
    let mut header = Header::find(spreadsheet, scoring, entrants, heading_row);
    let mut warnings = spreadsheet.notes.clone();
    match roles {
        Some(roles) => header.choose(roles)?,
        None => warnings.extend(header.accept_guesses()?),
    }
    let lines = lines::read(&header, round, &mut warnings)?;
    if let Some(other) = lines.iter().find(|line| round.is_some_and(|round| round != line.round)) {
        return Err(ResultsError::OtherRound { row: other.row, round: other.round });
    }
    let lines = without_repeats(lines, &mut warnings)?;
    if lines.is_empty() {
        return Err(ResultsError::NoGames);
    }
    Ok(Results { lines, warnings: cell::abridged(warnings) })
}

/// Keeps one of each game that is listed from both sides, and refuses any other repeat.
fn without_repeats(lines: Vec<Line>, warnings: &mut Vec<String>) -> Result<Vec<Line>, ResultsError> {
    let mut kept: Vec<Line> = Vec::new();
    let (mut seats, mut tables) = (HashMap::new(), HashMap::new());
    let mut mirrored = None;
    'lines: for line in lines {
        let (row, round) = (line.row, line.round);
        // A match's own row shares its table with one of its games.
        let table: Option<u32> = match &line.placement {
            Placement::Game { table, a, .. } if a.team != Team::Itself => *table,
            _ => None,
        };
        for person in line.placement.players() {
            let seat = (round, person.identity(), person.team.clone());
            let Some(index) = seats.insert(seat.clone(), kept.len()) else { continue };
            let first = kept.get(index);
            if first.is_some_and(|first| are_mirrored(&first.placement, &line.placement)) {
                seats.insert(seat, index);
                mirrored = mirrored.or(Some(row));
                continue 'lines;
            }
            let name = person.name.clone();
            return Err(match first {
                Some(first) => ResultsError::PlayerTwice { first: first.row, row, round, name },
                None => ResultsError::OwnOpponent { row, name },
            });
        }
        if let Some(table) = table
            && let Some(first) = tables.insert((round, table), row)
        {
            return Err(ResultsError::TableTwice { first, row, round, table });
        }
        kept.push(line);
    }
    warnings.extend(
        mirrored.map(|row| format!("Games listed from both sides, as in row {row}, were each read once.")),
    );
    Ok(kept)
}

/// What tells one [`Person`] from another, in the form in which it is compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    pub name: String,
    pub email: Option<String>,
    pub namesake: Option<u32>,
}

impl Person {
    pub fn identity(&self) -> Identity {
        Identity {
            name: cell::identity(&self.name),
            email: self.email.as_deref().map(cell::identity),
            namesake: self.namesake,
        }
    }
}

/// Whether the other is the same game with the seats swapped.
fn are_mirrored(one: &Placement<Person>, other: &Placement<Person>) -> bool {
    let (
        Placement::Game { table, a, b, state },
        Placement::Game { table: at, a: second, b: first, state: theirs },
    ) = (one, other)
    else {
        return false;
    };
    (table, a.identity(), b.identity(), state)
        == (at, first.identity(), second.identity(), &theirs.clone().swapped())
}
