//! Each group's results, everyone against everyone. A game that is still to play has a box to fill in.

use std::ops::Range;

use adjutant_domain::scoring::Verdict;
use adjutant_domain::tournament::membership::Entrants;
use adjutant_domain::tournament::results_grid::{GridRow, Meeting, ResultsGrid};

use super::layout::{Align, Area, Canvas, Document, Flow, Ink, Orientation, Stroke, Style, Text};
use super::{Letterhead, PrintError};

const TITLE: Style = Style::bold(12.0);
const HEADING: Style = Style::bold(9.5);
const NAME: Style = Style::regular(10.0);
const NOTE: Style = Style::regular(8.5).ink(Ink::MUTED);

const MOST_COLUMNS_UPRIGHT: usize = 8;
/// A larger group continues in a second grid.
const MOST_COLUMNS: usize = 16;
const NUMBER_WIDTH: f32 = 22.0;
const NAME_WIDTH: f32 = 130.0;
/// A pair's name has both partners in it.
const PAIR_WIDTH: f32 = 200.0;
const WIDEST_CELL: f32 = 70.0;
const ROW_HEIGHT: f32 = 25.0;

/// Makes the grids as a PDF file.
pub fn render(
    letterhead: &Letterhead,
    title: &str,
    entrants: Entrants,
    grids: &[ResultsGrid<'_>],
) -> Result<Vec<u8>, PrintError> {
    let largest: usize = grids.iter().map(|grid| grid.rows.len()).max().unwrap_or(0);
    let orientation =
        if largest > MOST_COLUMNS_UPRIGHT { Orientation::Landscape } else { Orientation::Portrait };
    let mut document = Document::new(letterhead, orientation);
    document.section(title)?;
    let one: &str = entrants.one();
    let legend: String = format!(
        "Each row gives that {one}’s own score first, against the {one} whose number heads the column. \
         A win is in bold, and “w/o” is a walkover."
    );
    document.paragraph(&legend, NOTE);
    let names: f32 = if entrants == Entrants::Pairs { PAIR_WIDTH } else { NAME_WIDTH };
    for grid in grids {
        let per_block: usize = grid.rows.len().div_ceil(grid.rows.len().div_ceil(MOST_COLUMNS).max(1)).max(1);
        for first in (0..grid.rows.len()).step_by(per_block) {
            let mut flow: Flow = document.flow(1);
            block(&mut flow, grid, first..grid.rows.len().min(first + per_block), names);
            document.gap();
            document.pour(&flow);
        }
    }
    document.finish(title)
}

/// Some of the columns, for every row. Its headings come again if it runs on to another page.
fn block(flow: &mut Flow, grid: &ResultsGrid<'_>, columns: Range<usize>, names: f32) {
    let width: f32 = ((flow.width() - NUMBER_WIDTH - names) / columns.len() as f32).min(WIDEST_CELL);
    let (mut headings, mut band) = (Canvas::default(), Area::sized(flow.width(), ROW_HEIGHT));
    headings.fit([Text::new(&grid.title, TITLE)], band.cut_left(NUMBER_WIDTH + names), Align::Left);
    for column in columns.clone() {
        headings.fit([Text::new(&(column + 1).to_string(), HEADING)], band.cut_left(width), Align::Centre);
    }
    flow.push(headings, ROW_HEIGHT);
    let mut rows: Flow = flow.another();
    for (own, number) in grid.rows.iter().zip(1_usize..) {
        rows.push(row(own, number, &own.cells[columns.clone()], names, width), ROW_HEIGHT);
        if grid.rows.len() <= MOST_COLUMNS_UPRIGHT && number < grid.rows.len() {
            rows.hold();
        }
    }
    flow.append_rows(&rows);
}

fn row(own: &GridRow<'_>, number: usize, cells: &[Option<Vec<Meeting>>], names: f32, width: f32) -> Canvas {
    let (mut canvas, mut band) = (Canvas::default(), Area::sized(f32::INFINITY, ROW_HEIGHT));
    let mut label: Area = band.cut_left(NUMBER_WIDTH + names);
    canvas.outline(label, Stroke::LIGHT);
    canvas.fit([Text::new(&number.to_string(), HEADING)], label.cut_left(NUMBER_WIDTH), Align::Centre);
    canvas.fit([Text::new(&own.name, NAME)], label.inset(2.0, 1.0), Align::Left);
    for cell in cells {
        let area: Area = band.cut_left(width);
        match cell {
            Some(meetings) => canvas.fit(meetings.iter().map(score), area.inset(1.5, 1.0), Align::Centre),
            None => canvas.fill(area, Ink::FAINT),
        }
        canvas.outline(area, Stroke::LIGHT);
    }
    canvas
}

fn score(meeting: &Meeting) -> Text {
    let has_won: bool = meeting.verdict == Some(Verdict::Win);
    Text::new(&meeting.score, if has_won { Style::bold(10.0) } else { Style::regular(10.0) })
}
