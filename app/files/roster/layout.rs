//! Finds a roster's titles, header and columns.

use std::cmp::Reverse;

use adjutant_domain::tournament::entry::MOST_ARMIES;
use adjutant_domain::tournament::membership::Entrants;
use adjutant_domain::tournament::questions::Question;

use super::role::LOOSE;
use super::{Form, Role, RosterError, export, guess};
use crate::files::spreadsheet::cell::{self, quoted};
use crate::files::spreadsheet::{MOST_TITLE_ROWS, Parts, Row, Spreadsheet};

const TITLE_WORDS: &str = "roster|entries|entrants|players|participants|list|tournament|event|signups|export";

pub(super) struct Layout<'a> {
    pub parts: Parts<'a>,
    pub roles: Vec<Role>,
    pub entrants: Entrants,
    pub questions: &'a [Question],
    /// The columns whose role was told from their values.
    guessed: Vec<usize>,
}

impl<'a> Layout<'a> {
    pub fn find(
        spreadsheet: &'a Spreadsheet,
        Form { entrants, questions }: Form<'a>,
        heading_row: Option<usize>,
    ) -> Self {
        let rows = spreadsheet.filled_rows();
        let heading_row =
            heading_row.or_else(|| Some(rows[guess_header(&rows, entrants)?].number)).unwrap_or(0);
        let (parts, roles) = (Parts::new(rows, heading_row), vec![Role::Ignored; spreadsheet.width()]);
        let mut layout = Self { parts, roles, entrants, questions, guessed: Vec::new() };
        layout.find_answers();
        layout.read_headings();
        layout.settle_names();
        layout.guessed = guess::remaining_roles(&mut layout);
        layout
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|other| *other == role)
    }

    /// Whether this is one of our own files, whose cells mean just what they say.
    pub fn is_export(&self) -> bool {
        export::usual_columns(self.parts.header.cells, self.entrants).is_some()
    }

    /// Answers to the questions of another event need not be read.
    pub fn is_export_read_whole(&self) -> bool {
        let usual: Option<usize> = export::usual_columns(self.parts.header.cells, self.entrants);
        usual.is_some_and(|count| self.roles.iter().take(count).all(|role| *role != Role::Ignored))
    }

    pub fn titles_left_out(&self) -> impl Iterator<Item = String> {
        let unknown =
            Some(&self.parts.header).filter(|row| row.number > 0 && header_score(**row, self.entrants) == 0);
        self.parts.titles.iter().chain(unknown).map(|row| {
            format!(
                "Row {}, {}, was taken for a title or headings and left out.",
                row.number,
                quoted(row.first())
            )
        })
    }

    pub fn choose(&mut self, roles: &[Role]) -> Result<(), RosterError> {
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
            && let Some(row) = self.parts.body.first()
        {
            let (first, second) = (row.cell(first).to_owned(), row.cell(last).to_owned());
            return Err(RosterError::NameOrClub { row: row.number, first, second });
        }
        let mut warnings = Vec::new();
        for (column, role) in self.roles.iter().enumerate() {
            let Some(described) = self.parts.describe(column) else { continue };
            if *role == Role::Ignored {
                warnings.push(format!("{described} was not read."));
            } else if self.guessed.contains(&column) && self.roles.len() > 1 {
                warnings.push(format!("{described} was read as \"{}\".", role.label()));
            }
        }
        Ok(warnings)
    }

    /// A question has the last column that it heads. One such as "Club" does not take the only column of that name.
    fn find_answers(&mut self) {
        let headings: Vec<String> =
            self.parts.header.cells.iter().map(|heading| cell::identity(heading)).collect();
        let form: Form<'_> = Form { entrants: self.entrants, questions: &[] };
        for (index, question) in self.questions.iter().enumerate() {
            let label: String = cell::identity(&question.label);
            let is_usual: bool = Role::all(form).any(|role| cell::identity(&role.label()) == label);
            let columns: Vec<usize> =
                (0..headings.len()).filter(|column| headings[*column] == label).collect();
            if let Some(column) = columns.last().filter(|_| columns.len() > usize::from(is_usual)) {
                self.roles[*column] = Role::Answer(index);
            }
        }
    }

    fn read_headings(&mut self) {
        let header = self.parts.header;
        let mut meanings = Vec::new();
        // The rest of an export are answers, whatever their headings seem to say.
        let columns: usize = export::usual_columns(header.cells, self.entrants).unwrap_or(self.roles.len());
        for column in (0..columns).filter(|column| self.roles[*column] == Role::Ignored) {
            let Some((role, rank)) = Role::of_heading(header.cell(column), self.entrants) else { continue };
            let empty = self.parts.values(column).next().is_none();
            meanings.push((empty, rank, column, role));
        }
        meanings.sort_by_key(|&(empty, rank, column, _)| (empty, rank, column));
        for (_, _, column, role) in meanings {
            // "Army" twice is two armies, but "Nation" and "Army" describe one.
            let repeated = self.column(role).is_some_and(|other| header.cell(other) == header.cell(column));
            let mut choices = vec![role];
            if repeated {
                choices.extend((1..MOST_ARMIES).filter_map(|army| role.of_army(army)));
            }
            let free = choices.into_iter().find(|role| self.column(*role).is_none());
            self.roles[column] = free.unwrap_or(Role::Ignored);
        }
    }

    /// Beside "Surname", "Name" is the first name; beside "Vorname", it is the last.
    fn settle_names(&mut self) {
        let Some(name) = self.column(Role::Name) else { return };
        let (first, last) = (self.column(Role::FirstName), self.column(Role::LastName));
        let parts: Vec<usize> = Role::NAMES[1..].iter().filter_map(|role| self.column(*role)).collect();
        let holds_parts = |row: &&Row<'_>| {
            parts.iter().all(|part| cell::identity(row.cell(name)).contains(&cell::identity(row.cell(*part))))
        };
        if self.parts.body.iter().filter(holds_parts).count() * 2 > self.parts.body.len() || parts.is_empty()
        {
            for part in parts {
                self.roles[part] = Role::Ignored;
            }
        } else {
            self.roles[name] = match (first, last) {
                (None, _) => Role::FirstName,
                (_, None) => Role::LastName,
                _ => Role::Ignored,
            };
        }
    }
}

/// The index of the last row before the players.
fn guess_header(rows: &[Row<'_>], entrants: Entrants) -> Option<usize> {
    if let Some(index) = known_header(rows, entrants) {
        return Some(index);
    }
    let titles = title_count(rows);
    if starts_with_unknown_header(&rows[titles..]) {
        return Some(titles);
    }
    titles.checked_sub(1)
}

/// The index of the early row with the most known headings.
fn known_header(rows: &[Row<'_>], entrants: Entrants) -> Option<usize> {
    let scores: Vec<usize> =
        rows.iter().take(MOST_TITLE_ROWS).map(|row| header_score(*row, entrants)).collect();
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

fn header_score(row: Row<'_>, entrants: Entrants) -> usize {
    if row.filled().any(cell::is_email) {
        return 0;
    }
    let meanings: Vec<(Role, usize)> =
        row.filled().filter_map(|heading| Role::of_heading(heading, entrants)).collect();
    // A player's row may well say "Paid" or "Active", but not "Name".
    let telling = |&(role, rank): &(Role, usize)| {
        role.is_name()
            || role == Role::Email
            || (matches!(role, Role::Club | Role::Team | Role::Nation(0)) && rank < LOOSE)
    };
    if meanings.iter().any(telling) { meanings.len() } else { 0 }
}

/// Unknown headings show as words above a column of addresses or numbers.
fn starts_with_unknown_header(rows: &[Row<'_>]) -> bool {
    let [first, second, ..] = rows else { return false };
    let is_datum = |text: &str| cell::is_email(text) || cell::whole_number(text).is_some();
    let heads_data = |column| is_datum(second.cell(column)) && guess::is_text(first.cell(column));
    !first.filled().any(|text| text.contains(['@', '.']) || is_datum(text))
        && (0..first.cells.len()).any(heads_data)
}

/// How many rows above a spreadsheet without a header are titles, rather than players with only a name.
fn title_count(rows: &[Row<'_>]) -> usize {
    let lone = rows.iter().take(MOST_TITLE_ROWS).take_while(|row| row.filled().count() == 1).count();
    let above_gap =
        (1..=2).contains(&lone) && lone < rows.len() && rows[lone].number > rows[lone - 1].number + 1;
    if above_gap {
        return lone;
    }
    rows[..lone].iter().take_while(|row| row.filled().all(reads_as_title)).count()
}

fn reads_as_title(text: &str) -> bool {
    let is_year = |word: &str| word.parse().is_ok_and(|year: u32| (2000..2100).contains(&year));
    text.starts_with("# ")
        || text.ends_with(':')
        || cell::words(text).split(' ').any(|word| cell::is_in(TITLE_WORDS, word) || is_year(word))
}
