//! A game's rules in small print: what scenario cards and reference sheets share.

use adjutant_domain::rulesets::Section;

use super::layout::{Align, Cell, Column, Document, Flow, Ink, Style, Table, Text};

/// A table takes the whole page if it would be more than this many columns wide unwrapped.
const WIDEST_IN_COLUMN: f32 = 1.3;
/// A table's column is centred if no cell has more characters than this.
const LONGEST_FIGURE: usize = 9;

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
        Style::regular(self.0 * 0.88).ink(Ink::MUTED)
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
}

/// Sets each section in two columns, or across the page if its table is wide.
pub fn sections(document: &Document, sections: &[Section], size: Type) -> Vec<Flow> {
    let set = |section: &Section| {
        let table = (!section.rows.is_empty()).then(|| table(section, size));
        let column = document.flow(2);
        let is_wide = |table: &Table| {
            table.easy_width() > column.width() * WIDEST_IN_COLUMN || table.scale_to_fit(column.width()) < 1.0
        };
        let mut flow = if table.as_ref().is_some_and(is_wide) { document.flow(1) } else { column };
        flow.heading(&section.name, size.heading());
        if let Some(table) = table {
            table.set(&mut flow);
            if flow.height() < flow.tallest() / 2.0 {
                flow.keep_together();
            }
            flow.gap(size.gap());
        }
        size.paragraphs(&mut flow, &section.notes, size.plain());
        if flow.height() < flow.tallest() / 4.0 {
            flow.keep_together();
        }
        flow
    };
    sections.iter().map(set).collect()
}

fn table(section: &Section, size: Type) -> Table {
    let column = |(index, name): (usize, &String)| {
        let heading = Text::new(name, size.strong());
        let mut cells = section.rows.iter().filter_map(|row| row.get(index));
        if index > 0 && cells.all(|cell| cell.chars().count() <= LONGEST_FIGURE) {
            Column::figures(heading, Align::Centre)
        } else {
            Column::prose(heading)
        }
    };
    let mut table = Table::compact(section.columns.iter().enumerate().map(column).collect());
    for row in &section.rows {
        table.push(row.iter().map(|cell| Cell::from(Text::new(cell, size.plain()))).collect());
    }
    table
}

/// Whose game it is. It is never left alone on a page.
pub fn credit(flow: &mut Flow, credit: &str, size: Type) {
    if !credit.is_empty() {
        flow.hold();
        flow.gap(size.0 * 0.7);
        flow.paragraph(credit, size.small());
    }
}
