//! Sharing the width of the page among a table's columns.

use super::canvas::Align;
use super::table::Cell;

/// The least space between two columns, at full size.
const GUTTER: f32 = 9.5;
/// The space between a column and its suffix.
const SUFFIX_GUTTER: f32 = 2.5;
/// The space inside each end of a row.
const INSET: f32 = 6.0;
/// Gutters open up by at most this much before spare width goes to the columns of words.
const EXTRA_GUTTER: f32 = 14.0;
/// A longer word in a heading or in prose is broken rather than allowed to widen its column.
const WIDEST_WORD: f32 = 60.0;

pub struct Column {
    pub(super) heading: Cell,
    pub(super) align: Align,
    /// How narrow the column may be made by wrapping its cells.
    wraps_at: Option<f32>,
    /// Whether it takes up width that nothing needs.
    stretches: bool,
    is_suffix: bool,
    widest_cell: f32,
    /// Whether `wraps_at` grows to keep words whole.
    is_prose: bool,
}

/// Where a column stands, measured from the table's left edge.
#[derive(Clone, Copy)]
pub struct Slot {
    pub left: f32,
    pub width: f32,
}

impl Column {
    /// A column as wide as its widest cell.
    pub fn figures(heading: impl Into<Cell>, align: Align) -> Self {
        Self {
            heading: heading.into(),
            align,
            wraps_at: None,
            stretches: false,
            is_suffix: false,
            widest_cell: 0.0,
            is_prose: false,
        }
    }

    /// A column that takes up spare width, or is wrapped to `narrowest` when room is short.
    pub fn words(heading: impl Into<Cell>, narrowest: f32) -> Self {
        Self { stretches: true, ..Self::figures(heading, Align::Left).wrapping_at(narrowest) }
    }

    /// A column of words that is wrapped as far as its longest word when room is short.
    pub fn prose(heading: impl Into<Cell>) -> Self {
        Self { is_prose: true, ..Self::words(heading, 0.0) }
    }

    /// Lets the cells be wrapped to `narrowest` when room is short.
    pub fn wrapping_at(self, narrowest: f32) -> Self {
        Self { wraps_at: Some(narrowest), ..self }
    }

    /// A column with no heading, which stays close behind the one before it.
    pub fn suffix() -> Self {
        Self { is_suffix: true, ..Self::figures(Cell::default(), Align::Left) }
    }

    pub(super) fn make_room_for(&mut self, cell: &Cell) {
        self.widest_cell = cell.0.iter().map(|text| text.width).fold(self.widest_cell, f32::max);
        if let Some(narrowest) = self.wraps_at.as_mut().filter(|_| self.is_prose) {
            let words = cell.0.iter().map(|text| text.widest_word().min(WIDEST_WORD));
            *narrowest = words.fold(*narrowest, f32::max);
        }
    }

    fn least_width(&self) -> f32 {
        let heading = self.heading.0.iter().map(|text| text.widest_word()).fold(0.0, f32::max);
        let cells = self.wraps_at.map_or(self.widest_cell, |narrowest| self.widest_cell.min(narrowest));
        cells.max(heading.min(WIDEST_WORD))
    }

    /// The width at which nothing wraps, but for long headings over figures.
    fn easy_width(&self) -> f32 {
        self.least_width().max(self.widest_cell)
    }

    fn gutter(&self) -> f32 {
        if self.is_suffix { SUFFIX_GUTTER } else { GUTTER }
    }
}

/// The narrowest that the columns can stand at full size with no figure broken.
pub fn least_width(columns: &[Column]) -> f32 {
    total_width(columns, Column::least_width)
}

/// The narrowest that they can stand with no cell wrapped.
pub fn easy_width(columns: &[Column]) -> f32 {
    total_width(columns, Column::easy_width)
}

fn total_width(columns: &[Column], width: fn(&Column) -> f32) -> f32 {
    let gutters: f32 = columns.iter().skip(1).map(Column::gutter).sum();
    columns.iter().map(width).sum::<f32>() + gutters + 2.0 * INSET
}

/// Spreads the columns over `width`. Spare room goes first to unwrap words, then to the gutters, and
/// then to the columns of words. With too little room, everything is narrowed alike.
pub fn arrange(columns: &[Column], width: f32) -> Vec<Slot> {
    let least = least_width(columns);
    let squeeze = (width / least).min(1.0);
    let mut spare = (width - least).max(0.0);
    let mut widths: Vec<f32> = columns.iter().map(Column::least_width).collect();

    // The least needy go first, so that what they leave is shared among the others.
    let mut needs: Vec<(f32, &mut f32)> = columns
        .iter()
        .zip(&mut widths)
        .map(|(column, width)| (column.easy_width() - *width, width))
        .collect();
    needs.sort_by(|a, b| a.0.total_cmp(&b.0));
    for ((need, width), waiting) in needs.into_iter().zip((1..=columns.len()).rev()) {
        let given = need.min(spare / waiting as f32);
        *width += given;
        spare -= given;
    }

    let gutters = columns.iter().skip(1).filter(|column| !column.is_suffix).count().max(1) as f32;
    let extra_gutter = (spare / gutters).min(EXTRA_GUTTER);
    let word_columns = columns.iter().filter(|column| column.stretches).count().max(1) as f32;
    let extra_width = (spare - extra_gutter * gutters) / word_columns;

    let mut slots = Vec::new();
    let mut left = INSET;
    for (column, width) in columns.iter().zip(widths) {
        if !slots.is_empty() {
            left += column.gutter() + if column.is_suffix { 0.0 } else { extra_gutter };
        }
        let width = width + if column.stretches { extra_width } else { 0.0 };
        slots.push(Slot { left: left * squeeze, width: width * squeeze });
        left += width;
    }
    slots
}
