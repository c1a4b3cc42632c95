//! Grids that break over pages and repeat their headings.

use super::canvas::{Align, Area, Canvas, Ink};
use super::columns::{self, Column, Slot};
use super::document::Document;
use super::flow::Flow;
use super::text::{self, Text};
use crate::print::PrintError;

/// Type is never set smaller than this share of its full size.
const SMALLEST_SCALE: f32 = 0.6;
/// It shrinks as far as this if then no cell needs wrapping.
const SMALLEST_UNWRAPPED_SCALE: f32 = 0.8;
/// The space above and below a row's text, at full size.
const PADDING: f32 = 3.5;
const COMPACT_PADDING: f32 = 1.25;
const HEAVY_RULE: f32 = 1.5;
const LIGHT_RULE: f32 = 0.5;

/// Texts one under another, each wrapped to the width of the column.
#[derive(Debug, Clone, Default)]
pub struct Cell(pub(super) Vec<Text>);

impl Cell {
    /// A text with a caption under it, unless that is empty.
    pub fn captioned(text: Text, caption: Text) -> Self {
        [text].into_iter().chain((!caption.is_empty()).then_some(caption)).collect()
    }
}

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

/// A grid as wide as its page or column. Its type shrinks if the columns would not fit.
pub struct Grid {
    columns: Vec<Column>,
    rows: Vec<Row>,
    compact: bool,
}

struct Row {
    cells: Vec<Cell>,
    heads_group: bool,
}

impl Grid {
    pub fn new(columns: Vec<Column>) -> Self {
        Self { columns, rows: Vec::new(), compact: false }
    }

    /// A grid for small print under a heading: its rows are close, and it wraps before it shrinks.
    pub fn compact(columns: Vec<Column>) -> Self {
        Self { compact: true, ..Self::new(columns) }
    }

    /// Adds a row, with a cell for each column.
    pub fn push(&mut self, cells: Vec<Cell>) {
        self.add(Row { cells, heads_group: false });
    }

    /// Adds a row that heads those after it. Such rows are tinted instead of every other one.
    pub fn push_group(&mut self, cells: Vec<Cell>) {
        self.add(Row { cells, heads_group: true });
    }

    fn add(&mut self, row: Row) {
        for (column, cell) in self.columns.iter_mut().zip(&row.cells) {
            column.make_room_for(cell);
        }
        self.rows.push(row);
    }

    /// The share of its full size, 1 at most, at which the grid fits `width` with no figure broken.
    pub fn scale_to_fit(&self, width: f32) -> f32 {
        (width / columns::least_width(&self.columns)).min(1.0)
    }

    /// The width at which no cell is wrapped.
    pub fn easy_width(&self) -> f32 {
        columns::easy_width(&self.columns)
    }

    /// Sets the grid across the page, unless its headings are too long to repeat.
    pub fn draw(self, document: &mut Document) -> Result<(), PrintError> {
        let mut flow = document.flow(1);
        let geometry = Geometry::new(&self, flow.width());
        if !geometry.can_repeat(&self.headings(&geometry), &flow) {
            return Err(PrintError::HeadingTooLong);
        }
        self.set(&mut flow);
        document.pour(&flow);
        Ok(())
    }

    /// Adds the grid to a flow. Only a very tall row is split, and headings too long to repeat are set once.
    pub fn set(self, flow: &mut Flow) {
        let geometry = Geometry::new(&self, flow.width());
        let headings = self.headings(&geometry);
        let mut rows = flow.another();
        let mut tallest = flow.tallest();
        if geometry.can_repeat(&headings, flow) {
            tallest -= geometry.push_headings(flow, headings);
        } else {
            flow.push(Canvas::default(), 0.0);
            geometry.push_row(&mut rows, headings, false, tallest);
        }
        let grouped = self.rows.iter().any(|row| row.heads_group);
        for (index, row) in self.rows.into_iter().enumerate() {
            let tinted = if grouped { row.heads_group } else { index % 2 == 1 };
            geometry.push_row(&mut rows, geometry.wrap(row.cells), tinted, tallest);
            if row.heads_group {
                rows.hold();
            }
        }
        rows.hold();
        let mut rule = Canvas::default();
        rule.fill(Area::sized(geometry.width, LIGHT_RULE), Ink::BLACK);
        rows.push(rule, LIGHT_RULE);
        flow.append_rows(&rows);
    }

    fn headings(&self, geometry: &Geometry) -> Wrapped {
        geometry.wrap(self.columns.iter().map(|column| column.heading.clone()))
    }
}

/// A row whose cells have been broken into lines.
type Wrapped = Vec<Vec<Text>>;

/// A grid's geometry on the page.
struct Geometry {
    width: f32,
    scale: f32,
    compact: bool,
    slots: Vec<(Slot, Align)>,
}

impl Geometry {
    fn new(grid: &Grid, width: f32) -> Self {
        let unwrapped = (width / grid.easy_width()).min(1.0);
        let scale = if unwrapped >= SMALLEST_UNWRAPPED_SCALE && !grid.compact {
            unwrapped
        } else {
            grid.scale_to_fit(width).max(SMALLEST_SCALE)
        };
        let slots = columns::arrange(&grid.columns, width / scale)
            .into_iter()
            .map(|slot| Slot { left: slot.left * scale, width: slot.width * scale })
            .zip(grid.columns.iter().map(|column| column.align))
            .collect();
        Self { width, scale, compact: grid.compact, slots }
    }

    fn padding(&self) -> f32 {
        self.scale * if self.compact { COMPACT_PADDING } else { PADDING }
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

    fn can_repeat(&self, headings: &Wrapped, flow: &Flow) -> bool {
        self.height(headings) <= flow.tallest() * 0.75
    }

    /// Returns the height that they take.
    fn push_headings(&self, flow: &mut Flow, headings: Wrapped) -> f32 {
        let top_rule = if self.compact { 0.0 } else { HEAVY_RULE };
        let height = top_rule + self.height(&headings) + LIGHT_RULE;
        let (mut canvas, mut band) = (Canvas::default(), Area::sized(self.width, height));
        if !self.compact {
            canvas.fill(band.cut_top(top_rule), Ink::BLACK);
        }
        canvas.fill(band.cut_bottom(LIGHT_RULE), Ink::BLACK);
        self.write(&mut canvas, headings, band, |spare| spare - self.padding());
        flow.push(canvas, height);
        height
    }

    /// A row is pushed in parts if it is taller than `tallest`.
    fn push_row(&self, flow: &mut Flow, mut row: Wrapped, tinted: bool, tallest: f32) {
        let mut push = |part: Wrapped| {
            let (mut canvas, band) = (Canvas::default(), Area::sized(self.width, self.height(&part)));
            if tinted {
                canvas.fill(band, Ink::TINT);
            }
            self.write(&mut canvas, part, band, |spare| spare / 2.0);
            flow.push(canvas, band.height);
        };
        while self.height(&row) > tallest {
            push(self.take_lines(&mut row, tallest));
        }
        push(row);
    }

    /// `above` says how much of the height that a cell leaves spare goes above it.
    fn write(&self, canvas: &mut Canvas, row: Wrapped, band: Area, above: impl Fn(f32) -> f32) {
        for (lines, &(slot, align)) in row.into_iter().zip(&self.slots) {
            let height = text::height(&lines);
            let top = band.top + above(band.height - height);
            canvas.write(lines, Area { left: slot.left, top, width: slot.width, height }, align);
        }
    }
}
