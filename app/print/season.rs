//! A season's table, with what each event gave each person.

use adjutant_domain::seasons::{Row, Score};

use super::layout::{Align, Cell, Column, Document, Grid, Ink, Orientation, Style, Text};
use super::{Letterhead, PrintError};

const HEADING: Style = Style::bold(8.5);
const STRONG: Style = Style::bold(10.5);
const PLAIN: Style = Style::regular(10.5);
const QUIET: Style = Style::regular(9.0).ink(Ink::MUTED).in_line_with(PLAIN);
const NOTE: Style = Style::regular(8.5).ink(Ink::MUTED);
/// With more, a person's results are listed in one column.
const MOST_EVENT_COLUMNS: usize = 14;
const MOST_UPRIGHT: usize = 8;

pub struct Season<'a> {
    pub title: String,
    pub rule: String,
    /// A line about each, in the order by which the scores name them.
    pub events: Vec<String>,
    /// Each with its person's name.
    pub rows: Vec<(&'a str, &'a Row)>,
}

/// Makes the table as a PDF file.
pub fn render(letterhead: &Letterhead, content: &Season<'_>) -> Result<Vec<u8>, PrintError> {
    let is_wide: bool = (MOST_UPRIGHT + 1..=MOST_EVENT_COLUMNS).contains(&content.events.len());
    let mut document: Document =
        Document::new(letterhead, if is_wide { Orientation::Landscape } else { Orientation::Portrait });
    document.section(&content.title)?;
    if content.rows.is_empty() {
        document.paragraph("There are no results yet.", PLAIN);
    } else {
        grid(content).draw(&mut document)?;
    }
    document.gap();
    document.paragraph(&format!("{} A result in brackets does not count.", content.rule), NOTE);
    for (event, number) in content.events.iter().zip(1_usize..) {
        document.paragraph(&format!("E{number}: {event}"), NOTE);
    }
    document.finish(&content.title)
}

fn grid(content: &Season<'_>) -> Grid {
    let (events, heading) = (content.events.len(), |text: &str| Text::new(text, HEADING));
    let mut columns: Vec<Column> = vec![
        Column::figures(heading("Place"), Align::Right),
        Column::words(heading("Name"), 160.0),
        Column::figures(heading("Points"), Align::Right),
        Column::figures(heading("Total"), Align::Right),
    ];
    if events > MOST_EVENT_COLUMNS {
        columns.push(Column::words(heading("Results"), 240.0));
    } else {
        columns
            .extend((1..=events).map(|number| Column::figures(heading(&format!("E{number}")), Align::Right)));
    }
    let mut grid: Grid = Grid::new(columns);
    for (name, row) in &content.rows {
        let mut cells: Vec<Cell> = vec![
            Text::new(&row.place_label(), STRONG).into(),
            Text::new(name, STRONG).into(),
            Text::new(&row.points.to_string(), STRONG).into(),
            Text::new(&row.total.to_string(), QUIET).into(),
        ];
        if events > MOST_EVENT_COLUMNS {
            let listed = row.scores.iter().map(|score| format!("E{}:{}", score.event + 1, figure(score)));
            cells.push(Text::new(&listed.collect::<Vec<String>>().join(", "), QUIET).into());
        } else {
            let cell = |score: &Score| {
                Cell::from(Text::new(&figure(score), if score.counts { PLAIN } else { QUIET }))
            };
            cells.extend((0..events).map(|event| row.score_in(event).map(cell).unwrap_or_default()));
        }
        grid.push(cells);
    }
    grid
}

fn figure(score: &Score) -> String {
    if score.counts { score.points.to_string() } else { format!("({})", score.points) }
}
