//! Sharing the width of the page among a grid's columns.

use super::canvas::Align;
use super::grid::Cell;

/// The least space between two columns, at full size.
const GUTTER: f32 = 9.5;
/// The same in a grid with prose, which needs the room more.
const PROSE_GUTTER: f32 = 6.0;
/// The space between a column and its suffix.
const SUFFIX_GUTTER: f32 = 2.5;
/// The space inside each end of a row.
const INSET: f32 = 6.0;
/// Gutters open up by at most this much before spare width goes to the columns of words.
const EXTRA_GUTTER: f32 = 14.0;
/// A longer word in a heading is broken rather than allowed to widen its column.
const WIDEST_HEADING_WORD: f32 = 60.0;
/// Likewise for a word in a column of prose.
const WIDEST_PROSE_WORD: f32 = 100.0;
/// Spare width is dealt out to prose in this many portions.
const PORTIONS: usize = 50;

pub struct Column {
    pub(super) heading: Cell,
    pub(super) align: Align,
    /// How narrow the column may be made by wrapping its cells.
    wraps_at: Option<f32>,
    /// Whether it takes up width that nothing needs.
    stretches: bool,
    is_suffix: bool,
    widest_cell: f32,
    /// In a column of prose, the width of each cell unwrapped.
    prose: Option<Vec<f32>>,
}

/// Where a column stands, measured from the grid's left edge.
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
            prose: None,
        }
    }

    /// A column that takes up spare width, or is wrapped to `narrowest` when room is short.
    pub fn words(heading: impl Into<Cell>, narrowest: f32) -> Self {
        Self { stretches: true, ..Self::figures(heading, Align::Left).wrapping_at(narrowest) }
    }

    /// A column of words that is wrapped as far as its longest word when room is short.
    pub fn prose(heading: impl Into<Cell>) -> Self {
        Self { prose: Some(Vec::new()), ..Self::words(heading, 0.0) }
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
        if let (Some(cells), Some(narrowest)) = (&mut self.prose, &mut self.wraps_at) {
            cells.push(cell.0.iter().map(|text| text.width).sum());
            let words = cell.0.iter().map(|text| text.widest_word().min(WIDEST_PROSE_WORD));
            *narrowest = words.fold(*narrowest, f32::max);
        }
    }

    fn least_width(&self) -> f32 {
        let heading = self.heading.0.iter().map(|text| text.widest_word()).fold(0.0, f32::max);
        let cells = self.wraps_at.map_or(self.widest_cell, |narrowest| self.widest_cell.min(narrowest));
        cells.max(heading.min(if self.prose.is_some() { WIDEST_PROSE_WORD } else { WIDEST_HEADING_WORD }))
    }

    /// The width at which nothing wraps, but for long headings over figures.
    fn easy_width(&self) -> f32 {
        self.least_width().max(self.widest_cell)
    }

    fn heading_width(&self) -> f32 {
        self.heading.0.iter().map(|text| text.width).fold(0.0, f32::max)
    }

    /// The space before it, among these columns.
    fn gutter(&self, columns: &[Column]) -> f32 {
        match (self.is_suffix, has_prose(columns)) {
            (true, _) => SUFFIX_GUTTER,
            (false, true) => PROSE_GUTTER,
            (false, false) => GUTTER,
        }
    }
}

fn has_prose(columns: &[Column]) -> bool {
    columns.iter().any(|column| column.prose.is_some())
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
    let gutters: f32 = columns.iter().skip(1).map(|column| column.gutter(columns)).sum();
    columns.iter().map(width).sum::<f32>() + gutters + 2.0 * INSET
}

/// Spreads the columns over `width`. Spare room goes first to unwrap words, then to the gutters, and
/// then to the columns of words. With too little room, everything is narrowed alike.
pub fn arrange(columns: &[Column], width: f32) -> Vec<Slot> {
    let least = least_width(columns);
    let squeeze = (width / least).min(1.0);
    let mut spare = (width - least).max(0.0);
    let mut widths: Vec<f32> = columns.iter().map(Column::least_width).collect();

    spare -= widen_prose(columns, &mut widths, spare);
    spare -= widen_to(columns.iter().map(Column::easy_width), &mut widths, spare);
    if has_prose(columns) {
        spare -= widen_to(columns.iter().map(Column::heading_width), &mut widths, spare);
    }

    let gutters = columns.iter().skip(1).filter(|column| !column.is_suffix).count().max(1) as f32;
    let extra_gutter = (spare / gutters).min(EXTRA_GUTTER);
    let word_columns = columns.iter().filter(|column| column.stretches).count().max(1) as f32;
    let extra_width = (spare - extra_gutter * gutters) / word_columns;

    let mut slots = Vec::new();
    let mut left = INSET;
    for (column, width) in columns.iter().zip(widths) {
        if !slots.is_empty() {
            left += column.gutter(columns) + if column.is_suffix { 0.0 } else { extra_gutter };
        }
        let width = width + if column.stretches { extra_width } else { 0.0 };
        slots.push(Slot { left: left * squeeze, width: width * squeeze });
        left += width;
    }
    slots
}

/// Shares `spare` among the columns that are narrower than they want to be. Returns what it gave.
fn widen_to(wanted: impl Iterator<Item = f32>, widths: &mut [f32], spare: f32) -> f32 {
    let waiting = (1..=widths.len()).rev();
    let mut needs: Vec<(f32, &mut f32)> =
        wanted.zip(widths).map(|(wanted, width)| ((wanted - *width).max(0.0), width)).collect();
    // The least needy go first, so that what they leave is shared among the others.
    needs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut given = 0.0;
    for ((need, width), waiting) in needs.into_iter().zip(waiting) {
        let share = need.min((spare - given) / waiting as f32);
        *width += share;
        given += share;
    }
    given
}

/// Gives each portion of `spare` to the column of prose where it shortens the grid most. Returns what it gave.
fn widen_prose(columns: &[Column], widths: &mut [f32], spare: f32) -> f32 {
    let portion = spare / PORTIONS as f32;
    let mut given = 0.0;
    for _ in 0..PORTIONS {
        let wrapped = columns.iter().zip(&*widths).enumerate();
        let wrapped =
            wrapped.filter(|(_, (column, width))| column.prose.is_some() && column.widest_cell > **width);
        let lengths = wrapped.map(|(index, _)| (index, length(columns, widths, (index, portion))));
        let best = lengths.min_by(|a, b| a.1.total_cmp(&b.1));
        let Some(width) = best.and_then(|(index, _)| widths.get_mut(index)) else { break };
        *width += portion;
        given += portion;
    }
    given
}

/// About how many lines the prose would take with one column widened. A row is as long as its longest cell,
/// but fourth powers stand in for that, so that shortening one of two long cells counts for something.
fn length(columns: &[Column], widths: &[f32], (widened, extra): (usize, f32)) -> f32 {
    let mut rows: Vec<f32> = Vec::new();
    for (index, (column, width)) in columns.iter().zip(widths).enumerate() {
        let width = width.max(1.0) + if index == widened { extra } else { 0.0 };
        let cells = column.prose.as_deref().unwrap_or_default();
        rows.resize(rows.len().max(cells.len()), 1.0);
        rows.iter_mut().zip(cells).for_each(|(row, cell)| *row += (cell / width).powi(4));
    }
    rows.iter().map(|row| row.sqrt().sqrt()).sum()
}
