//! Tables that break over pages and repeat their headings.

use super::columns::{self, Column, Slot};
use super::document::Document;
use super::page::{Align, Area, Ink};
use super::text::{self, Text};
use crate::print::PrintError;

/// Type is never set smaller than this share of its full size.
const SMALLEST_SCALE: f32 = 0.6;
/// It shrinks as far as this if then no cell needs wrapping.
const SMALLEST_UNWRAPPED_SCALE: f32 = 0.8;
/// The space above and below a row's text, at full size.
const PADDING: f32 = 3.5;
const HEAVY_RULE: f32 = 1.5;
const LIGHT_RULE: f32 = 0.5;

/// Texts one under another, each wrapped to the width of the column.
#[derive(Debug, Clone, Default)]
pub struct Cell(pub(super) Vec<Text>);

impl From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self(vec![text])
    }
}

impl FromIterator<Text> for Cell {
    fn from_iter<I: IntoIterator<Item = Text>>(texts: I) -> Self {
        Self(texts.into_iter().collect())
    }
}

/// A table as wide as the page. Its type shrinks if the columns would not fit.
pub struct Table {
    columns: Vec<Column>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: Vec<Column>) -> Self {
        Self { columns, rows: Vec::new() }
    }

    /// Adds a row, with a cell for each column.
    pub fn push(&mut self, row: Vec<Cell>) {
        for (column, cell) in self.columns.iter_mut().zip(&row) {
            column.make_room_for(cell);
        }
        self.rows.push(row);
    }

    /// The share of its full size, 1 at most, at which the table fits `width` with no figure broken.
    pub fn scale_to_fit(&self, width: f32) -> f32 {
        (width / columns::least_width(&self.columns)).min(1.0)
    }

    /// Sets the table at the top of a section. A row is split between pages only if it is taller than a whole one.
    pub fn draw(self, document: &mut Document) -> Result<(), PrintError> {
        let grid = Grid::new(&self, document.room().width);
        let headings = grid.wrap(self.columns.into_iter().map(|column| column.heading));
        if grid.height(&headings) > document.full_height() / 2.0 {
            return Err(PrintError::HeadingTooLong);
        }
        let continue_overleaf = |document: &mut Document| {
            rule(document, LIGHT_RULE);
            document.turn_page();
            grid.draw_headings(document, &headings);
        };

        grid.draw_headings(document, &headings);
        for (index, row) in self.rows.into_iter().enumerate() {
            let mut row = grid.wrap(row);
            if index > 0 && grid.height(&row) > document.room().height {
                continue_overleaf(document);
            }
            while grid.height(&row) > document.room().height {
                let part = grid.take_lines(&mut row, document.room().height);
                grid.draw_row(document, part, index);
                continue_overleaf(document);
            }
            grid.draw_row(document, row, index);
        }
        rule(document, LIGHT_RULE);
        Ok(())
    }
}

/// A row whose cells have been broken into lines.
type Wrapped = Vec<Vec<Text>>;

/// A table's geometry on the page.
struct Grid {
    scale: f32,
    slots: Vec<(Slot, Align)>,
}

impl Grid {
    fn new(table: &Table, width: f32) -> Self {
        let unwrapped = (width / columns::easy_width(&table.columns)).min(1.0);
        let scale = if unwrapped >= SMALLEST_UNWRAPPED_SCALE {
            unwrapped
        } else {
            table.scale_to_fit(width).max(SMALLEST_SCALE)
        };
        let slots = columns::arrange(&table.columns, width / scale)
            .into_iter()
            .map(|slot| Slot { left: slot.left * scale, width: slot.width * scale })
            .zip(table.columns.iter().map(|column| column.align))
            .collect();
        Self { scale, slots }
    }

    fn padding(&self) -> f32 {
        PADDING * self.scale
    }

    fn wrap(&self, cells: impl IntoIterator<Item = Cell>) -> Wrapped {
        let lines = |(cell, (slot, _)): (Cell, &(Slot, Align))| {
            cell.0.into_iter().flat_map(|text| text.scaled(self.scale).wrap(slot.width)).collect()
        };
        cells.into_iter().zip(&self.slots).map(lines).collect()
    }

    fn height(&self, row: &Wrapped) -> f32 {
        row.iter().map(text::height).fold(0.0, f32::max) + 2.0 * self.padding()
    }

    /// Removes from the top of each cell as many lines as fit in a row of this height.
    fn take_lines(&self, row: &mut Wrapped, height: f32) -> Wrapped {
        let take = |lines: &mut Vec<Text>| {
            let mut left = height - 2.0 * self.padding();
            let fits = |line: &&Text| {
                left -= line.height();
                left >= 0.0
            };
            let count = lines.iter().take_while(fits).count();
            lines.drain(..count).collect()
        };
        row.iter_mut().map(take).collect()
    }

    fn draw_headings(&self, document: &mut Document, headings: &Wrapped) {
        rule(document, HEAVY_RULE);
        let band = document.take(self.height(headings));
        self.write(document, headings.clone(), band, |spare| spare - self.padding());
        rule(document, LIGHT_RULE);
    }

    fn draw_row(&self, document: &mut Document, row: Wrapped, index: usize) {
        let band = document.take(self.height(&row));
        if index % 2 == 1 {
            document.page().fill(band, Ink::TINT);
        }
        self.write(document, row, band, |spare| spare / 2.0);
    }

    /// `above` says how much of the height that a cell leaves spare goes above it.
    fn write(&self, document: &mut Document, row: Wrapped, band: Area, above: impl Fn(f32) -> f32) {
        for (lines, &(slot, align)) in row.into_iter().zip(&self.slots) {
            let height = text::height(&lines);
            let top = band.top + above(band.height - height);
            let area = Area { left: band.left + slot.left, top, width: slot.width, height };
            document.page().write(lines, area, align);
        }
    }
}

fn rule(document: &mut Document, thickness: f32) {
    let band = document.take(thickness);
    document.page().fill(band, Ink::BLACK);
}
