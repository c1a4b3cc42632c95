//! A game's rules in small print: what scenario cards and the reference share.

use adjutant_domain::rulesets::Section;

use super::layout::{Align, Cell, Column, Document, Flow, Grid, Ink, Style, Text};

/// A grid takes the whole page if it would be more than this many columns wide unwrapped.
const WIDEST_IN_COLUMN: f32 = 1.3;
/// A grid's column is centred if no cell has more characters than this.
const LONGEST_FIGURE: usize = 9;
/// Small print is no smaller than this.
const SMALLEST: f32 = 6.5;

/// The size of ordinary text, from which the others follow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Type(pub f32);

impl Type {
    pub fn plain(self) -> Style {
        Style::regular(self.0)
    }

    pub fn strong(self) -> Style {
        Style::bold(self.0)
    }

    pub fn heading(self) -> Style {
        Style::bold(self.0 * 1.2)
    }

    pub fn small(self) -> Style {
        Style::regular((self.0 * 0.88).max(SMALLEST)).ink(Ink::MUTED)
    }

    /// The space between paragraphs.
    pub fn gap(self) -> f32 {
        self.0 * 0.3
    }

    pub fn paragraphs(self, flow: &mut Flow, paragraphs: &[String], style: Style) {
        for paragraph in paragraphs {
            flow.paragraph(paragraph, style);
            flow.gap(self.gap());
        }
    }

    /// A rule that is broken over two columns or pages is easily half read.
    fn unbroken_note(self, flow: &mut Flow, text: &str) {
        let mut note: Flow = flow.another();
        note.paragraph(text, self.plain());
        if note.height() < note.tallest() / 4.0 {
            note.keep_together();
        }
        flow.append(&note);
        flow.gap(self.gap());
    }
}

/// Sets each section in two columns. It goes across the page if its grid is wide, or if no neighbour could
/// go beside it.
pub fn sections(document: &Document, sections: &[Section], size: Type) -> Vec<Flow> {
    let column = document.flow(2).width();
    let is_narrow =
        |grid: &Grid| grid.easy_width() <= column * WIDEST_IN_COLUMN && grid.scale_to_fit(column) >= 1.0;
    let grids: Vec<_> =
        sections.iter().map(|section| (!section.rows.is_empty()).then(|| grid(section, size))).collect();
    let narrow: Vec<bool> = grids.iter().map(|grid| grid.as_ref().is_none_or(is_narrow)).collect();
    let mut flows: Vec<Flow> = Vec::new();
    for (index, (section, grid)) in sections.iter().zip(grids).enumerate() {
        let has_narrow_neighbour: bool =
            (index > 0 && narrow[index - 1]) || narrow.get(index + 1).is_some_and(|next| *next);
        let columns: usize = if narrow[index] && has_narrow_neighbour { 2 } else { 1 };
        flows.push(set_section(document.flow(columns), section, grid, size));
    }
    flows
}

fn set_section(mut flow: Flow, section: &Section, grid: Option<Grid>, size: Type) -> Flow {
    flow.heading(&section.name, size.heading());
    if let Some(grid) = grid {
        grid.set(&mut flow);
        if flow.height() < flow.tallest() / 2.0 {
            flow.keep_together();
        }
        flow.gap(size.gap());
    }
    for note in &section.notes {
        size.unbroken_note(&mut flow, note);
    }
    if flow.height() < flow.tallest() / 4.0 {
        flow.keep_together();
    }
    flow
}

fn grid(section: &Section, size: Type) -> Grid {
    let column = |(index, name): (usize, &String)| {
        let heading = Text::new(name, size.strong());
        let mut cells = section.rows.iter().filter_map(|row| row.get(index));
        if index > 0 && cells.all(|cell| cell.chars().count() <= LONGEST_FIGURE) {
            Column::figures(heading, Align::Centre)
        } else {
            Column::prose(heading)
        }
    };
    let mut grid = Grid::compact(section.columns.iter().enumerate().map(column).collect());
    for row in &section.rows {
        grid.push(row.iter().map(|cell| Cell::from(Text::new(cell, size.plain()))).collect());
    }
    grid
}

/// Whose game it is. It is never left alone on a page.
pub fn credit(flow: &mut Flow, credit: &str, size: Type) {
    if !credit.is_empty() {
        flow.hold();
        flow.gap(size.0 * 0.7);
        flow.paragraph(credit, size.small());
    }
}
