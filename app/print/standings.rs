//! The standings, with each round's score and the tiebreaks.

use super::layout::{Align, Cell, Column, Document, Ink, Orientation, Style, Table, Text, body_width};
use super::{Letterhead, PrintError};
use crate::model::event::Paper;
use crate::model::text::joined;

const HEADING: Style = Style::bold(8.5);
const STRONG: Style = Style::bold(10.5);
const PLAIN: Style = Style::regular(10.5);
const QUIET: Style = Style::regular(9.0).ink(Ink::MUTED).in_line_with(PLAIN);
const MARK: Style = Style::regular(8.0).ink(Ink::MUTED).in_line_with(PLAIN);
const NOTE: Style = Style::regular(8.5).ink(Ink::MUTED);

/// How far the type may shrink before the page is turned on its side.
const SMALLEST_PORTRAIT: f32 = 0.82;
/// How far it may shrink there before the rounds are folded on to more lines.
const SMALLEST_LANDSCAPE: f32 = 0.72;
const MOST_LINES_OF_ROUNDS: usize = 6;

#[derive(Debug, Clone, Default)]
pub struct Sheet {
    /// Such as "Standings after round 3".
    pub title: String,
    pub rounds: usize,
    /// The headings of the tiebreak columns.
    pub tiebreaks: Vec<String>,
    pub rows: Vec<Row>,
    /// Such as "Best painted army: Ada".
    pub awards: Vec<String>,
    /// The legend under the table, a paragraph each.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Row {
    /// Such as "1" or "=2".
    pub place: String,
    pub name: String,
    pub club: String,
    pub army: String,
    pub dropped: bool,
    /// From round 1. Rounds missing from the end are left blank.
    pub rounds: Vec<RoundCell>,
    pub total: String,
    /// In the order of the sheet's headings.
    pub tiebreaks: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct RoundCell {
    /// Such as "10", or "–" for a round that was missed.
    pub score: String,
    /// Such as "W", "L", "D" or "bye". May be empty.
    pub mark: String,
}

/// Makes the standings as a PDF file.
pub fn render(letterhead: &Letterhead, sheet: &Sheet) -> Result<Vec<u8>, PrintError> {
    let (table, orientation) = most_legible(sheet, letterhead.paper);
    let mut document = Document::new(letterhead, orientation);
    document.section(&sheet.title)?;
    if sheet.rows.is_empty() {
        document.paragraph("There are no players yet.", PLAIN);
    } else {
        table.draw(&mut document)?;
    }
    document.gap();
    for award in &sheet.awards {
        document.paragraph(award, PLAIN);
    }
    if !sheet.awards.is_empty() {
        document.gap();
    }
    for note in &sheet.notes {
        document.paragraph(note, NOTE);
    }
    document.finish(&sheet.title)
}

/// Upright if the columns fit, then sideways, then with each player's rounds on as few lines as will do.
fn most_legible(sheet: &Sheet, paper: Paper) -> (Table, Orientation) {
    let scale = |table: &Table, orientation| table.scale_to_fit(body_width(paper, orientation));
    let mut lines = 1;
    loop {
        let table = Plan::new(sheet, lines).table();
        if lines == 1 && scale(&table, Orientation::Portrait) >= SMALLEST_PORTRAIT {
            return (table, Orientation::Portrait);
        }
        let folded_fully = lines >= sheet.rounds.min(MOST_LINES_OF_ROUNDS);
        if folded_fully || scale(&table, Orientation::Landscape) >= SMALLEST_LANDSCAPE {
            return (table, Orientation::Landscape);
        }
        lines += 1;
    }
}

/// Which columns a sheet gets.
struct Plan<'a> {
    sheet: &'a Sheet,
    clubs: bool,
    armies: bool,
    /// For each column of scores, the round on each of its lines, counted from 0.
    round_columns: Vec<Vec<usize>>,
    /// Rows of several lines have room for club and army under the name, which saves two columns.
    folded: bool,
}

impl<'a> Plan<'a> {
    fn new(sheet: &'a Sheet, lines: usize) -> Self {
        let across = sheet.rounds.div_ceil(lines);
        let rounds_under = |first| (first..).step_by(across).take(sheet.rounds.div_ceil(across)).collect();
        let folded = lines > 1;
        Self {
            sheet,
            clubs: !folded && sheet.rows.iter().any(|row| !row.club.is_empty()),
            armies: !folded && sheet.rows.iter().any(|row| !row.army.is_empty()),
            round_columns: (0..across).map(rounds_under).collect(),
            folded,
        }
    }

    fn table(&self) -> Table {
        let mut table = Table::new(self.columns());
        for row in &self.sheet.rows {
            table.push(self.cells(row));
        }
        table
    }

    fn columns(&self) -> Vec<Column> {
        let heading = |text: &str| Text::new(text, HEADING);
        let round_heading = |&round: &usize| {
            if round < self.sheet.rounds { heading(&format!("R{}", round + 1)) } else { heading("") }
        };
        let mut columns =
            vec![Column::figures(heading("Place"), Align::Right), Column::words(heading("Player"), 160.0)];
        columns.extend(self.clubs.then(|| Column::words(heading("Club"), 90.0)));
        columns.extend(self.armies.then(|| Column::words(heading("Army"), 90.0)));
        for rounds in &self.round_columns {
            columns.push(Column::figures(rounds.iter().map(round_heading).collect::<Cell>(), Align::Right));
            columns.push(Column::suffix());
        }
        columns.push(Column::figures(heading("Total"), Align::Right));
        columns.extend(self.sheet.tiebreaks.iter().map(|name| Column::figures(heading(name), Align::Right)));
        columns
    }

    fn cells(&self, row: &Row) -> Vec<Cell> {
        let mut cells = vec![Text::new(&row.place, STRONG).into(), self.player(row)];
        cells.extend(self.clubs.then(|| Text::new(&row.club, QUIET).into()));
        cells.extend(self.armies.then(|| Text::new(&row.army, QUIET).into()));
        let blank = RoundCell::default();
        for rounds in &self.round_columns {
            let played = rounds.iter().map(|&round| row.rounds.get(round).unwrap_or(&blank));
            cells.push(played.clone().map(|round| Text::new(&round.score, PLAIN)).collect());
            cells.push(played.map(|round| Text::new(&round.mark, MARK)).collect());
        }
        cells.push(Text::new(&row.total, STRONG).into());
        cells.extend(row.tiebreaks.iter().map(|figure| Text::new(figure, QUIET).into()));
        cells
    }

    fn player(&self, row: &Row) -> Cell {
        let mut under: Vec<&str> = if self.folded { vec![&row.club, &row.army] } else { Vec::new() };
        under.extend(row.dropped.then_some("dropped"));
        let name = Text::new(&row.name, if row.dropped { PLAIN } else { STRONG });
        Cell::captioned(name, Text::new(&joined(&under), NOTE))
    }
}
