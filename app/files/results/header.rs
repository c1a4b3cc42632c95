//! Finds the header of a spreadsheet of results, and what each column holds.

use std::collections::HashMap;

use adjutant_domain::scoring::{Scoring, Seat};
use adjutant_domain::tournament::membership::Entrants;

use super::heading::{Field, Meaning, SEATS, SEATS_BY_OUTCOME};
use super::{ResultsError, Role};
use crate::files::spreadsheet::{MOST_TITLE_ROWS, Parts, Row, Spreadsheet};

/// The fields of the whole row are under [`Seat::A`].
type Columns = HashMap<(Field, Seat), usize>;

pub(super) struct Header<'a> {
    pub parts: Parts<'a>,
    pub scoring: &'a Scoring,
    columns: Columns,
}

impl<'a> Header<'a> {
    /// Failing known headings, takes the first row of several cells, unless a number shows it to be a game.
    pub fn find(
        spreadsheet: &'a Spreadsheet,
        scoring: &'a Scoring,
        entrants: Entrants,
        heading_row: Option<usize>,
    ) -> Self {
        let rows = spreadsheet.filled_rows();
        let known = rows
            .iter()
            .take(MOST_TITLE_ROWS)
            .find(|row| missing_player(&columns(**row, scoring, entrants)).is_none());
        let is_words = |row: &&Row<'_>| row.filled().all(|text| text.contains(char::is_alphabetic));
        let guess = known.or(rows.iter().find(|row| row.filled().count() > 1).filter(is_words));
        let heading_row = heading_row.or(guess.map(|row| row.number)).unwrap_or(0);
        let parts = Parts::new(rows, heading_row);
        Self { columns: columns(parts.header, scoring, entrants), scoring, parts }
    }

    /// Warnings that name the columns left unread, or an error if they may matter.
    pub fn accept_guesses(&self) -> Result<Vec<String>, ResultsError> {
        let first_player = column(&self.columns, Field::Name, Seat::A);
        let first_player =
            first_player.filter(|_| self.has(Field::Name, Seat::B)).ok_or(ResultsError::NoHeader)?;
        let has_outcome =
            [Field::Score, Field::Result, Field::Winner].iter().any(|it| self.has(*it, Seat::A));
        let mut warnings = Vec::new();
        for column in (0..self.parts.header.cells.len()).filter(|it| self.role(*it).0.is_none()) {
            let Some(described) = self.parts.describe(column) else { continue };
            // Taking these for games still to be played would lose every result.
            let has_numbers = self.parts.values(column).take(1).any(|it| it.starts_with(char::is_numeric));
            if !has_outcome && column > first_player && has_numbers {
                return Err(ResultsError::NoScoreColumn(described));
            }
            warnings.push(format!("{described} was not read."));
        }
        Ok(warnings)
    }

    pub fn choose(&mut self, roles: &[Role]) -> Result<(), ResultsError> {
        self.columns = roles.iter().zip(0..).filter_map(|(role, column)| Some((role.0?, column))).collect();
        missing_player(&self.columns)
            .map_or(Ok(()), |role| Err(ResultsError::RoleMissing(role.label(self.scoring))))
    }

    pub fn role(&self, column: usize) -> Role {
        Role(self.columns.iter().find(|(_, index)| **index == column).map(|(holds, _)| *holds))
    }

    pub fn has(&self, field: Field, seat: Seat) -> bool {
        self.columns.contains_key(&(field, seat))
    }

    pub fn cell<'b>(&self, row: Row<'b>, field: Field, seat: Seat) -> &'b str {
        column(&self.columns, field, seat).map_or("", |column| row.cell(column))
    }
}

/// Where no column is the first player's, the winner's is.
fn column(columns: &Columns, field: Field, seat: Seat) -> Option<usize> {
    let winner = columns.get(&(Field::Winner, seat)).filter(|_| field == Field::Name);
    columns.get(&(field, seat)).or(winner).copied()
}

fn missing_player(columns: &Columns) -> Option<Role> {
    let seat = Seat::BOTH.into_iter().find(|seat| column(columns, Field::Name, *seat).is_none())?;
    Some(Role(Some((Field::Name, seat))))
}

fn columns(row: Row<'_>, scoring: &Scoring, entrants: Entrants) -> Columns {
    let columns = columns_by(row, scoring, entrants, &SEATS);
    let has = |field| columns.contains_key(&(field, Seat::A));
    if has(Field::Winner) && !has(Field::Name) {
        columns_by(row, scoring, entrants, &SEATS_BY_OUTCOME)
    } else {
        columns
    }
}

fn columns_by(row: Row<'_>, scoring: &Scoring, entrants: Entrants, seats: &[(Seat, &str)]) -> Columns {
    let mut meanings: Vec<(usize, Meaning)> = Vec::new();
    for (column, heading) in row.cells.iter().enumerate() {
        meanings.extend(Meaning::of(heading, scoring, entrants, seats).map(|meaning| (column, meaning)));
    }
    meanings.sort_by_key(|&(column, meaning)| (meaning.rank, meaning.seat.is_none(), column));

    let mut columns: Columns = Columns::new();
    let mut best_ranks: HashMap<Field, usize> = HashMap::new();
    for &(column, meaning) in &meanings {
        let Meaning { field, seat, rank } = meaning;
        // The two seats' scores must be of one kind: never one's raw score and the other's points.
        if *best_ranks.entry(field).or_insert(rank) != rank && field != Field::Name {
            continue;
        }
        let seat: Seat = seat.unwrap_or_else(|| free_seat(meaning, &meanings, &columns));
        columns.entry((field, seat)).or_insert(column);
    }
    columns
}

/// The seat for a heading that gives none. Two columns that are both headed "Score" are in the order of the
/// players' names.
fn free_seat(meaning: Meaning, meanings: &[(usize, Meaning)], taken: &Columns) -> Seat {
    if !meaning.field.is_of_seat() {
        return Seat::A;
    }
    let has_twin: bool = meanings.iter().filter(|(_, other)| *other == meaning).count() > 1;
    let order: [Seat; 2] =
        if has_twin && is_b_named_first(meanings) { [Seat::B, Seat::A] } else { Seat::BOTH };
    order.into_iter().find(|seat| !taken.contains_key(&(meaning.field, *seat))).unwrap_or(Seat::A)
}

fn is_b_named_first(meanings: &[(usize, Meaning)]) -> bool {
    let column_of = |seat: Option<Seat>| -> Option<usize> {
        let (column, _) =
            meanings.iter().find(|(_, other)| other.field == Field::Name && other.seat == seat)?;
        Some(*column)
    };
    match (column_of(Some(Seat::A)).or(column_of(None)), column_of(Some(Seat::B))) {
        (Some(a), Some(b)) => b < a,
        _ => false,
    }
}
