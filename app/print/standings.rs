//! The standings, with each round's score and the tiebreaks.

use adjutant_domain::text::joined;
use adjutant_domain::tournament::event::Paper;
use adjutant_domain::tournament::membership::Entrants;

use super::layout::{Align, Cell, Column, Document, Grid, Ink, Orientation, Style, Text, body_width};
use super::{Letterhead, PrintError};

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
pub struct Standings {
    /// Such as "Standings after round 3".
    pub title: String,
    pub entrants: Entrants,
    /// Whether each row's `club` is their team.
    pub are_of_members: bool,
    /// The numbers of those that get a column.
    pub rounds: Vec<u32>,
    /// The headings of the columns after the total, such as the tiebreaks.
    pub figures: Vec<String>,
    pub rows: Vec<Row>,
    /// Such as "Best painted army: Ada".
    pub awards: Vec<String>,
    /// The legend under the grid, a paragraph each.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Row {
    /// Such as "Group A", which heads its first row. May be empty, as may `result`.
    pub group: String,
    /// Such as "1" or "=2".
    pub place: String,
    pub name: String,
    pub club: String,
    pub army: String,
    /// Such as "Winner, seed 3".
    pub result: String,
    pub dropped: bool,
    /// Rounds missing from the end are left blank.
    pub rounds: Vec<RoundCell>,
    pub total: String,
    /// In the order of their headings.
    pub figures: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct RoundCell {
    /// Such as "10", or "–" for a round that was missed.
    pub score: String,
    /// Such as "W", "L", "D" or "bye". May be empty.
    pub mark: String,
}

/// Makes the standings as a PDF file.
pub fn render(letterhead: &Letterhead, content: &Standings) -> Result<Vec<u8>, PrintError> {
    let (grid, orientation) = most_legible(content, letterhead.paper);
    let mut document = Document::new(letterhead, orientation);
    document.section(&content.title)?;
    if content.rows.is_empty() {
        document.paragraph(&format!("There are no {} yet.", content.entrants.many()), PLAIN);
    } else {
        grid.draw(&mut document)?;
    }
    document.gap();
    for award in &content.awards {
        document.paragraph(award, PLAIN);
    }
    if !content.awards.is_empty() {
        document.gap();
    }
    for note in &content.notes {
        document.paragraph(note, NOTE);
    }
    document.finish(&content.title)
}

/// Upright if the columns fit, then sideways, then with each player's rounds on as few lines as will do.
fn most_legible(content: &Standings, paper: Paper) -> (Grid, Orientation) {
    let scale = |grid: &Grid, orientation| grid.scale_to_fit(body_width(paper, orientation));
    let mut lines = 1;
    loop {
        let grid = Plan::new(content, lines).grid();
        if lines == 1 && scale(&grid, Orientation::Portrait) >= SMALLEST_PORTRAIT {
            return (grid, Orientation::Portrait);
        }
        let folded_fully = lines >= content.rounds.len().min(MOST_LINES_OF_ROUNDS);
        if folded_fully || scale(&grid, Orientation::Landscape) >= SMALLEST_LANDSCAPE {
            return (grid, Orientation::Landscape);
        }
        lines += 1;
    }
}

/// Which columns the standings get.
struct Plan<'a> {
    content: &'a Standings,
    clubs: bool,
    armies: bool,
    /// For each column of scores, the round on each of its lines, counted from 0.
    round_columns: Vec<Vec<usize>>,
    /// Rows of several lines have room for club and army under the name, which saves two columns.
    folded: bool,
}

impl<'a> Plan<'a> {
    fn new(content: &'a Standings, lines: usize) -> Self {
        let across = content.rounds.len().div_ceil(lines);
        let rounds_under =
            |first| (first..).step_by(across).take(content.rounds.len().div_ceil(across)).collect();
        let folded = lines > 1;
        Self {
            content,
            clubs: !folded && content.rows.iter().any(|row| !row.club.is_empty()),
            armies: !folded && content.rows.iter().any(|row| !row.army.is_empty()),
            round_columns: (0..across).map(rounds_under).collect(),
            folded,
        }
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::new(self.columns());
        for rows in self.content.rows.chunk_by(|one, other| one.group == other.group) {
            if !rows[0].group.is_empty() {
                grid.push_group(vec![Cell::default(), Text::new(&rows[0].group, STRONG).into()]);
            }
            rows.iter().for_each(|row| grid.push(self.cells(row)));
        }
        grid
    }

    fn columns(&self) -> Vec<Column> {
        let heading = |text: &str| Text::new(text, HEADING);
        let round_heading = |&round: &usize| {
            heading(&self.content.rounds.get(round).map(|number| format!("R{number}")).unwrap_or_default())
        };
        let mut columns = vec![
            Column::figures(heading("Place"), Align::Right),
            Column::words(heading(&self.content.entrants.heading()), 160.0),
        ];
        let club: &str = if self.content.are_of_members { "Team" } else { "Club" };
        columns.extend(self.clubs.then(|| Column::words(heading(club), 90.0)));
        columns.extend(self.armies.then(|| Column::words(heading("Army"), 90.0)));
        for rounds in &self.round_columns {
            columns.push(Column::figures(rounds.iter().map(round_heading).collect::<Cell>(), Align::Right));
            columns.push(Column::suffix());
        }
        columns.push(Column::figures(heading("Points"), Align::Right));
        columns.extend(self.content.figures.iter().map(|name| Column::figures(heading(name), Align::Right)));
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
        cells.extend(row.figures.iter().map(|figure| Text::new(figure, QUIET).into()));
        cells
    }

    fn player(&self, row: &Row) -> Cell {
        let mut under: Vec<&str> = if self.folded { vec![&row.club, &row.army] } else { Vec::new() };
        under.push(&row.result);
        under.extend(row.dropped.then_some("dropped"));
        let name = Text::new(&row.name, if row.dropped { PLAIN } else { STRONG });
        Cell::captioned(name, Text::new(&joined(&under), NOTE))
    }
}
