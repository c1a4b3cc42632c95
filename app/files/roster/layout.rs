//! Finds a roster's titles, header and columns.

use std::cmp::Reverse;

use super::role::LOOSE;
use super::{Role, RosterError, export, guess};
use crate::files::table::cell::{self, column_letters, quoted};
use crate::files::table::{Row, Table};

const MOST_TITLE_ROWS: usize = 30;
const TITLE_WORDS: &str = "roster|entries|entrants|players|participants|list|tournament|event|signups|export";

pub(super) struct Layout<'a> {
    titles: Vec<Row<'a>>,
    pub header: Option<Row<'a>>,
    pub body: Vec<Row<'a>>,
    pub roles: Vec<Role>,
    /// The columns whose role was told from their values.
    guessed: Vec<usize>,
}

impl<'a> Layout<'a> {
    pub fn find(table: &'a Table) -> Self {
        let mut body = table.filled_rows();
        let header = known_header(&body);
        let titles = header.unwrap_or_else(|| title_count(&body));
        let titles = body.drain(..titles).collect();
        let header = (header.is_some() || starts_with_unknown_header(&body)).then(|| body.remove(0));
        let roles = vec![Role::Ignored; table.width()];
        let mut layout = Self { titles, header, body, roles, guessed: Vec::new() };
        layout.read_headings();
        layout.settle_names();
        layout.guessed = guess::remaining_roles(&mut layout);
        layout
    }

    pub fn heading(&self, column: usize) -> Option<&'a str> {
        self.header.map(|row| row.cell(column)).filter(|heading| !heading.is_empty())
    }

    pub fn values(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.body.iter().map(move |row| row.cell(column)).filter(|value| !value.is_empty())
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|other| *other == role)
    }

    /// Whether this is one of our own files, whose cells mean just what they say.
    pub fn is_export(&self) -> bool {
        self.header.is_some_and(|row| export::is_header(row.cells))
    }

    pub fn titles_left_out(&self) -> impl Iterator<Item = String> {
        let unknown_header = self.header.iter().filter(|row| header_score(**row) == 0);
        let titles = self.titles.iter().map(|row| (row, "a title"));
        titles.chain(unknown_header.map(|row| (row, "headings"))).map(|(row, kind)| {
            let first = quoted(row.filled().next().unwrap_or_default());
            format!("Row {}, {first}, was taken for {kind} and left out.", row.number)
        })
    }

    pub fn choose(&mut self, roles: &[Role]) -> Result<(), RosterError> {
        if roles.len() != self.roles.len() {
            return Err(RosterError::WrongNumberOfRoles { columns: self.roles.len(), roles: roles.len() });
        }
        let twice = |role: &&Role| roles.iter().filter(|other| other == role).count() > 1;
        if let Some(role) = Role::ALL.iter().filter(|role| **role != Role::Ignored).find(twice) {
            return Err(RosterError::RoleTwice(*role));
        }
        if roles.contains(&Role::Name) && roles.iter().filter(|role| role.is_name()).count() > 1 {
            return Err(RosterError::NameTwice);
        }
        self.roles = roles.to_vec();
        Ok(())
    }

    /// Warnings that say what was guessed, or an error if a guess is too doubtful to act on.
    pub fn accept_guesses(&self) -> Result<Vec<String>, RosterError> {
        if let (Some(first), Some(last)) = (self.column(Role::FirstName), self.column(Role::LastName))
            && self.guessed.contains(&last)
            && let Some(row) = self.body.first()
        {
            let (first, second) = (row.cell(first).to_owned(), row.cell(last).to_owned());
            return Err(RosterError::NameOrClub { row: row.number, first, second });
        }
        let mut warnings = Vec::new();
        for (column, role) in self.roles.iter().enumerate() {
            let Some(row) = self.body.iter().find(|row| !row.cell(column).is_empty()) else { continue };
            let described = match self.heading(column) {
                Some(heading) => quoted(heading),
                None => {
                    format!("which has no heading and {} in row {}", quoted(row.cell(column)), row.number)
                }
            };
            let described = format!("Column {}, {described},", column_letters(column));
            if *role == Role::Ignored {
                warnings.push(format!("{described} was not read."));
            } else if self.guessed.contains(&column) && self.roles.len() > 1 {
                warnings.push(format!("{described} was read as \"{}\".", role.label()));
            }
        }
        Ok(warnings)
    }

    fn read_headings(&mut self) {
        let claim = |column| {
            let (role, rank) = Role::of_heading(self.heading(column)?)?;
            Some((self.values(column).next().is_none(), rank, column, role))
        };
        let mut claims: Vec<_> = (0..self.roles.len()).filter_map(claim).collect();
        claims.sort_by_key(|&(empty, rank, column, _)| (empty, rank, column));
        for (_, _, column, role) in claims {
            // "Army" twice is two armies, but "Nation" and "Army" describe one.
            let repeated = self.column(role).is_some_and(|other| self.heading(other) == self.heading(column));
            let further = (1..Role::ARMIES.len()).filter_map(|army| role.of_army(army)).filter(|_| repeated);
            let free = [role].into_iter().chain(further).find(|role| self.column(*role).is_none());
            self.roles[column] = free.unwrap_or(Role::Ignored);
        }
    }

    /// Beside "Surname", "Name" is the first name; beside "Vorname", it is the last.
    fn settle_names(&mut self) {
        let Some(name) = self.column(Role::Name) else { return };
        let (first, last) = (self.column(Role::FirstName), self.column(Role::LastName));
        let parts: Vec<usize> = first.into_iter().chain(last).collect();
        let holds_parts = |row: &&Row<'_>| {
            parts.iter().all(|part| cell::identity(row.cell(name)).contains(&cell::identity(row.cell(*part))))
        };
        if self.body.iter().filter(holds_parts).count() * 2 > self.body.len() || parts.is_empty() {
            parts.iter().for_each(|part| self.roles[*part] = Role::Ignored);
        } else {
            self.roles[name] = match (first, last) {
                (None, _) => Role::FirstName,
                (_, None) => Role::LastName,
                _ => Role::Ignored,
            };
        }
    }
}

/// The index of the early row with the most known headings.
fn known_header(rows: &[Row<'_>]) -> Option<usize> {
    let scores: Vec<usize> = rows.iter().take(MOST_TITLE_ROWS).map(|row| header_score(*row)).collect();
    let (mut index, best) = scores.iter().enumerate().min_by_key(|(_, score)| Reverse(**score))?;
    // A title such as "Players" can pass for a header, until the real one follows.
    if *best == 1 && rows[index].filled().count() == 1 && scores.get(index + 1) == Some(&1) {
        index += 1;
    }
    // A club called "Team" among the players is no header.
    let among_players = *best == 1
        && rows[..index].iter().any(|row| row.filled().count() >= rows[index].filled().count().max(2));
    (*best > 0 && !among_players).then_some(index)
}

fn header_score(row: Row<'_>) -> usize {
    if row.filled().any(cell::is_email) {
        return 0;
    }
    let claims: Vec<(Role, usize)> = row.filled().filter_map(Role::of_heading).collect();
    // A player's row may well say "Paid" or "Active", but not "Name".
    let telling = |&(role, rank): &(Role, usize)| {
        role.is_name() || role == Role::Email || (matches!(role, Role::Club | Role::Nation) && rank < LOOSE)
    };
    if claims.iter().any(telling) { claims.len() } else { 0 }
}

/// Headings in an unknown language show by having no address above a column of addresses.
fn starts_with_unknown_header(rows: &[Row<'_>]) -> bool {
    let [first, second, ..] = rows else { return false };
    let heads_emails =
        |column| cell::is_email(second.cell(column)) && !cell::is_placeholder(first.cell(column));
    !first.filled().any(|text| text.contains('@') || text.contains('.'))
        && (0..first.cells.len()).any(heads_emails)
}

/// How many rows above a table without a header are titles, rather than players with only a name.
fn title_count(rows: &[Row<'_>]) -> usize {
    let lone = rows.iter().take(MOST_TITLE_ROWS).take_while(|row| row.filled().count() == 1).count();
    let above_gap = lone <= 2
        && matches!(rows.get(lone.wrapping_sub(1)..), Some([above, below, ..]) if below.number > above.number + 1);
    let reads_as_title = |text: &str| {
        let is_year = |word: &str| word.parse().is_ok_and(|year: u32| (2000..2100).contains(&year));
        text.starts_with("# ")
            || text.ends_with(':')
            || cell::words(text).split(' ').any(|word| cell::is_in(TITLE_WORDS, word) || is_year(word))
    };
    if above_gap {
        lone
    } else {
        rows[..lone].iter().take_while(|row| row.filled().all(reads_as_title)).count()
    }
}
