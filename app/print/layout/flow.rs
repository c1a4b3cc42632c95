//! Matter that has been set to the width of a column, and can be poured on to any number of pages.

use std::rc::Rc;

use super::canvas::{Align, Area, Canvas, Stroke};
use super::text::{self, Style, Text};

/// A paragraph is broken only between pairs of lines, so that none is left alone.
const LINES_TOGETHER: usize = 2;

/// The least that moves to another column: a few lines, a row or a picture.
#[derive(Clone)]
pub(super) struct Strip {
    pub canvas: Rc<Canvas>,
    pub height: f32,
    /// The space above it, unless it starts a column.
    pub gap: f32,
    holds_next: bool,
    /// What to repeat above it if it starts a column.
    pub headings: Option<Rc<Strip>>,
}

/// Get one from [`Document::flow`](super::Document::flow). A clone shares what has been set.
#[derive(Clone)]
pub struct Flow {
    pub(super) columns: usize,
    pub(super) strips: Vec<Strip>,
    /// The largest strip that is sure to fit a page.
    limit: Area,
    next_gap: f32,
}

impl Flow {
    pub(super) fn new(columns: usize, limit: Area) -> Self {
        Self { columns, strips: Vec::new(), limit, next_gap: 0.0 }
    }

    /// An empty flow of the same measure.
    pub fn another(&self) -> Self {
        Self::new(self.columns, self.limit)
    }

    pub fn width(&self) -> f32 {
        self.limit.width
    }

    /// The height of the tallest thing that may be pushed.
    pub fn tallest(&self) -> f32 {
        self.limit.height
    }

    pub fn height(&self) -> f32 {
        height(&self.strips)
    }

    /// Adds something that is never broken.
    pub fn push(&mut self, canvas: Canvas, height: f32) {
        let gap = std::mem::take(&mut self.next_gap);
        self.strips.push(Strip { canvas: Rc::new(canvas), height, gap, holds_next: false, headings: None });
    }

    /// Leaves at least this much space before whatever comes next.
    pub fn gap(&mut self, height: f32) {
        self.next_gap = self.next_gap.max(height);
    }

    /// Keeps what came last in one column with what comes next.
    pub fn hold(&mut self) {
        if let Some(last) = self.strips.last_mut() {
            last.holds_next = true;
        }
    }

    /// Keeps all that has come so far in one column, if a page can take it.
    pub fn keep_together(&mut self) {
        self.strips.iter_mut().rev().skip(1).for_each(|strip| strip.holds_next = true);
    }

    pub fn append(&mut self, other: &Self) {
        for strip in &other.strips {
            let gap = strip.gap.max(std::mem::take(&mut self.next_gap));
            self.strips.push(Strip { gap, ..strip.clone() });
        }
    }

    /// Appends `rows`. Whatever came last is their headings, and is repeated after each break.
    pub fn append_rows(&mut self, rows: &Self) {
        let headings = self.strips.last().cloned().map(Rc::new);
        self.hold();
        self.strips.extend(rows.strips.iter().map(|row| Strip { headings: headings.clone(), ..row.clone() }));
    }

    /// A heading with a rule under it, kept with what follows.
    pub fn heading(&mut self, text: &str, style: Style) {
        self.gap(style.size * 0.8);
        let lines = text::fitted([Text::new(text, style)], self.width(), self.tallest() / 2.0);
        let area = Area::sized(self.width(), text::height(&lines) + 1.0);
        let mut canvas = Canvas::default();
        canvas.write(lines, area, Align::Left);
        canvas.underline(area, Stroke::LIGHT);
        self.push(canvas, area.height + style.size * 0.25);
        self.hold();
    }

    pub fn paragraph(&mut self, text: &str, style: Style) {
        self.indented(text, style, 0.0);
    }

    pub fn indented(&mut self, text: &str, style: Style, indent: f32) {
        let lines = Text::new(text, style).wrap(self.width() - indent);
        self.lines(Canvas::default(), lines, indent, 0.0);
    }

    /// A paragraph that runs on from a `lead` in another style, with a `label` hanging in its indent.
    pub fn item(&mut self, label: Text, indent: f32, lead: Text, text: Text) {
        let mut first = Canvas::default();
        let mut area = Area::sized(self.width(), 0.0);
        first.write([label], area.cut_left(indent), Align::Left);
        let mut leads = lead.wrap(area.width);
        let last = leads.pop();
        if !leads.is_empty() {
            self.lines(std::mem::take(&mut first), leads, indent, 0.0);
        }
        let taken =
            last.as_ref().filter(|last| !last.is_empty()).map(|last| last.width + last.style.size / 2.0);
        first.write(last, area, Align::Left);
        let taken = taken.unwrap_or(0.0);
        self.lines(first, text.wrap_after(taken, area.width), indent, taken);
    }

    /// The first of the lines goes on `canvas`, further in by `first_indent`.
    fn lines(&mut self, mut canvas: Canvas, lines: Vec<Text>, indent: f32, mut first_indent: f32) {
        let count = lines.len();
        let mut top = 0.0;
        for (line, done) in lines.into_iter().zip(1..) {
            let left = indent + std::mem::take(&mut first_indent);
            top = canvas.write([line], Area { left, top, ..self.limit }, Align::Left);
            if done == count || (done % LINES_TOGETHER == 0 && count - done >= LINES_TOGETHER) {
                self.push(std::mem::take(&mut canvas), std::mem::take(&mut top));
            }
        }
    }
}

impl Strip {
    fn height_at_top(&self) -> f32 {
        self.height + self.headings.as_ref().map_or(0.0, |headings| headings.height)
    }
}

/// The height of a column of strips.
pub(super) fn height(strips: &[Strip]) -> f32 {
    let Some((first, rest)) = strips.split_first() else { return 0.0 };
    first.height_at_top() + rest.iter().map(|strip| strip.gap + strip.height).sum::<f32>()
}

/// Fills columns of this height from the start of `strips`, and levels them if that takes all the strips.
/// `insist` breaks what is held together rather than leave a column empty.
pub(super) fn fill_columns(strips: &[Strip], columns: usize, height: f32, insist: bool) -> Vec<&[Strip]> {
    let fill = |height, insist| {
        let mut rest = strips;
        let mut column = || {
            let (taken, left) = rest.split_at(count_fitting(rest, height, insist));
            rest = left;
            taken
        };
        let filled: Vec<&[Strip]> = (0..columns).map(|_| column()).collect();
        (filled, rest.is_empty())
    };
    let (mut best, complete) = fill(height, insist);
    let (mut short, mut enough) = (0.0, height);
    while complete && columns > 1 && enough - short > 1.0 {
        let middle = f32::midpoint(short, enough);
        match fill(middle, false) {
            (level, true) => (best, enough) = (level, middle),
            (_, false) => short = middle,
        }
    }
    best
}

fn count_fitting(strips: &[Strip], height: f32, insist: bool) -> usize {
    let (mut used, mut fitting, mut at_break) = (0.0, 0, 0);
    for strip in strips {
        used += if fitting == 0 { strip.height_at_top() } else { strip.gap + strip.height };
        if used > height {
            break;
        }
        fitting += 1;
        if !strip.holds_next || fitting == strips.len() {
            at_break = fitting;
        }
    }
    if at_break == 0 && insist { fitting.max(1).min(strips.len()) } else { at_break }
}
