//! The frame of every page, and the flow from one page to the next.

use std::rc::Rc;

use adjutant_domain::time::describe_instant;
use adjutant_domain::tournament::event::Paper;

use super::canvas::{Align, Area, Canvas, Ink, Stroke};
use super::flow::{self, Flow, Strip};
use super::pdf;
use super::text::{Style, Text};
use crate::print::{Letterhead, PrintError};

/// Half an inch: office printers cannot reach much nearer to the edge.
const MARGIN: f32 = 36.0;
const FOOTER_HEIGHT: f32 = 22.0;
const GAP: f32 = 10.0;
const COLUMN_GAP: f32 = 16.0;
const CUT_LINE: Stroke = Stroke::LIGHT.dashed(4.0, 3.0);

const EVENT: Style = Style::bold(12.0);
const TITLE: Style = Style::bold(23.0);
const DETAILS: Style = Style::regular(10.0).ink(Ink::MUTED);
const STAMP: Style = Style::bold(20.0).ink(Ink::WHITE);
const FOOTER: Style = Style::regular(8.0).ink(Ink::MUTED);

#[derive(Debug, Clone, Copy)]
pub enum Orientation {
    Portrait,
    Landscape,
}

/// What a file asks the printer's dialogue to start with.
#[derive(Debug, Clone, Copy)]
pub enum Sides {
    One,
    Both,
}

fn page_size(paper: Paper, orientation: Orientation) -> (f32, f32) {
    let (short, long) = match paper {
        Paper::A4 => (595.28, 841.89),
        Paper::Letter => (612.0, 792.0),
    };
    match orientation {
        Orientation::Portrait => (short, long),
        Orientation::Landscape => (long, short),
    }
}

/// The width between the margins.
pub fn body_width(paper: Paper, orientation: Orientation) -> f32 {
    page_size(paper, orientation).0 - 2.0 * MARGIN
}

/// What a page begins with, drawn from the corner of the margins.
#[derive(Clone, Default)]
pub struct Header {
    canvas: Rc<Canvas>,
    height: f32,
}

impl Header {
    pub fn new(canvas: Canvas, height: f32) -> Self {
        Self { canvas: Rc::new(canvas), height: height + GAP }
    }
}

/// Pages being filled from the top. Begin with [`Document::section`], [`Document::begin`] or
/// [`Document::tiles`].
pub struct Document<'a> {
    pub letterhead: &'a Letterhead,
    size: (f32, f32),
    stamp: Option<Text>,
    sides: Option<Sides>,
    /// For the next page.
    header: Header,
    full: Vec<Canvas>,
    current: Option<Canvas>,
    room: Area,
    /// Whether this page has only its header so far.
    fresh: bool,
}

impl<'a> Document<'a> {
    pub fn new(letterhead: &'a Letterhead, orientation: Orientation) -> Self {
        Self::of_size(letterhead, page_size(letterhead.paper, orientation))
    }

    fn of_size(letterhead: &'a Letterhead, size: (f32, f32)) -> Self {
        let (header, room) = (Header::default(), inside_margins(size));
        Self {
            letterhead,
            size,
            stamp: None,
            sides: None,
            header,
            full: Vec::new(),
            current: None,
            room,
            fresh: true,
        }
    }

    /// An empty document on the same paper, to try something out on or to [append](Self::append).
    pub fn another(&self) -> Self {
        Self::of_size(self.letterhead, self.size)
    }

    /// Adds the pages of `other`.
    pub fn append(&mut self, other: Self) {
        self.full.extend(self.current.take().into_iter().chain(other.full).chain(other.current));
    }

    pub fn print_on(&mut self, sides: Sides) {
        self.sides = Some(sides);
    }

    /// Puts a blank page after each page so far.
    pub fn leave_backs_blank(&mut self) {
        let pages = std::mem::take(&mut self.full).into_iter().chain(self.current.take());
        self.full = pages.flat_map(|page| [page, Canvas::default()]).collect();
    }

    pub fn page_count(&self) -> usize {
        self.full.len() + usize::from(self.current.is_some())
    }

    /// Puts a word such as "DRAFT" in the corner of each page of the sections that follow.
    pub fn stamp(&mut self, word: &str) {
        self.stamp = Some(Text::new(word, STAMP));
    }

    /// Starts a new page. It and those after it are headed with `title`.
    pub fn section(&mut self, title: &str) -> Result<(), PrintError> {
        let mut canvas = Canvas::default();
        let mut area = Area::sized(self.room.width, 0.0);
        if let Some(stamp) = self.stamp.clone() {
            let label = Area { height: stamp.height(), ..area.cut_right(stamp.width + 2.0 * GAP) };
            canvas.fill(label, Ink::BLACK);
            canvas.write([stamp], label, Align::Centre);
            area.cut_right(GAP);
        }
        let lines = self.masthead(title, &self.letterhead.details).into_iter();
        let height = canvas.write(lines.flat_map(|text| text.wrap(area.width)), area, Align::Left);
        let header = Header::new(canvas, height);
        self.begin(header.clone(), header)
    }

    /// The three texts at the head of a page.
    pub fn masthead(&self, title: &str, details: &str) -> [Text; 3] {
        [Text::new(&self.letterhead.event, EVENT), Text::new(title, TITLE), Text::new(details, DETAILS)]
    }

    /// Starts a new page with one header, and gives those after it another.
    pub fn begin(&mut self, first: Header, later: Header) -> Result<(), PrintError> {
        if first.height.max(later.height) > inside_margins(self.size).height / 2.0 {
            return Err(PrintError::HeadingTooLong);
        }
        self.header = first;
        self.turn_page();
        self.header = later;
        Ok(())
    }

    pub fn turn_page(&mut self) {
        self.room = inside_margins(self.size);
        let band = self.room.cut_top(self.header.height);
        let pieces = vec![((band.left, band.top), self.header.canvas.clone())];
        self.full.extend(self.current.replace(Canvas { pieces, ..Canvas::default() }));
        self.fresh = true;
    }

    /// This page, and the room that is left on it, for placing things freely.
    pub fn page(&mut self) -> (&mut Canvas, Area) {
        (self.current.get_or_insert_default(), self.room)
    }

    /// An empty flow for this many columns.
    pub fn flow(&self, columns: usize) -> Flow {
        let whole = inside_margins(self.size);
        let width = (whole.width + COLUMN_GAP) / columns as f32 - COLUMN_GAP;
        Flow::new(columns, Area::sized(width, whole.height / 2.0))
    }

    /// Sets a flow under what is there, running on to further pages if it must.
    pub fn pour(&mut self, flow: &Flow) {
        let mut rest = flow.strips.as_slice();
        while let Some(first) = rest.first() {
            if !self.fresh {
                self.room.cut_top(first.gap);
            }
            let (mut across, mut deepest) = (self.room, 0.0_f32);
            for column in flow::fill_columns(rest, flow.columns, self.room.height, self.fresh) {
                rest = rest.split_at(column.len()).1;
                let rows_go_on = rest.first().is_some_and(|next| next.headings.is_some());
                place(self.page().0, column, across.cut_left(flow.width()), rows_go_on);
                across.cut_left(COLUMN_GAP);
                deepest = deepest.max(flow::height(column));
            }
            self.room.cut_top(deepest);
            self.fresh = false;
            if !rest.is_empty() {
                self.turn_page();
            }
        }
    }

    /// Sets flows one after another. Neighbours with as many columns share them.
    pub fn pour_all(&mut self, flows: &[Flow]) {
        let flows: Vec<&Flow> = flows.iter().filter(|flow| !flow.strips.is_empty()).collect();
        for run in flows.chunk_by(|a, b| a.columns == b.columns) {
            let mut joined = self.flow(run.first().map_or(1, |flow| flow.columns));
            run.iter().for_each(|flow| joined.append(flow));
            self.pour(&joined);
        }
    }

    /// Sets a paragraph across the page.
    pub fn paragraph(&mut self, text: &str, style: Style) {
        let mut flow = self.flow(1);
        flow.paragraph(text, style);
        self.pour(&flow);
    }

    /// Leaves a gap between two things on the page.
    pub fn gap(&mut self) {
        self.room.cut_top(GAP);
    }

    /// Adds pages with no header, to be cut up along dashed lines. `draw` fills a tile for each item.
    pub fn tiles<T>(
        &mut self,
        items: &[T],
        (across, down): (usize, usize),
        mut draw: impl FnMut(&mut Canvas, Area, &T) -> Result<(), PrintError>,
    ) -> Result<(), PrintError> {
        self.print_on(Sides::One);
        for items in items.chunks(across * down) {
            self.begin(Header::default(), Header::default())?;
            let (page, mut room) = self.page();
            let (width, height) = (room.width / across as f32, room.height / down as f32);
            for items in items.chunks(across) {
                let mut row = room.cut_top(height);
                page.underline(row, CUT_LINE);
                for (item, column) in items.iter().zip(1..) {
                    let tile = row.cut_left(width);
                    if column < across {
                        page.line((tile.right(), tile.top), (tile.right(), tile.bottom()), CUT_LINE);
                    }
                    draw(page, tile, item)?;
                }
            }
        }
        Ok(())
    }

    /// Adds the footers, now that the pages can be counted, and writes the file.
    pub fn finish(self, title: &str) -> Result<Vec<u8>, PrintError> {
        let Letterhead { event, printed, .. } = self.letterhead;
        let mut pages = self.full;
        pages.extend(self.current);
        let count = pages.len();
        let top = self.size.1 - MARGIN - FOOTER_HEIGHT / 2.0;
        let footer = Area { top, height: FOOTER_HEIGHT / 2.0, ..self.room };
        let when = format!("Printed {}", describe_instant(printed.clone()));
        let when = Text::new(&when, FOOTER);
        for (page, number) in pages.iter_mut().zip(1..) {
            page.write([when.clone()], footer, Align::Left);
            page.write([Text::new(&format!("Page {number} of {count}"), FOOTER)], footer, Align::Right);
        }
        pdf::write(&pages, self.size, self.sides, &format!("{event}: {title}"), printed.to_utc())
    }
}

/// What `set` makes of the first of `tries` that keeps to its number of pages, or else of `otherwise`.
pub fn first_that_fits<'a, T>(
    tries: impl IntoIterator<Item = (T, usize)>,
    otherwise: T,
    mut set: impl FnMut(T) -> Result<Document<'a>, PrintError>,
) -> Result<Document<'a>, PrintError> {
    for (setting, most_pages) in tries {
        let document: Document<'a> = set(setting)?;
        if document.page_count() <= most_pages {
            return Ok(document);
        }
    }
    set(otherwise)
}

/// If the column ends in the middle of a grid, a rule closes it.
fn place(page: &mut Canvas, column: &[Strip], area: Area, rows_go_on: bool) {
    let Some(first) = column.first() else { return };
    let mut top = area.top;
    for (index, strip) in first.headings.as_deref().into_iter().chain(column).enumerate() {
        top += if index == 0 { 0.0 } else { strip.gap };
        page.pieces.push(((area.left, top), strip.canvas.clone()));
        top += strip.height;
    }
    if rows_go_on {
        page.fill(Area { top, height: Stroke::LIGHT.width, ..area }, Ink::BLACK);
    }
}

/// The page less its margins and its footer.
fn inside_margins((width, height): (f32, f32)) -> Area {
    let mut area = Area::sized(width, height).inset(MARGIN, MARGIN);
    area.cut_bottom(FOOTER_HEIGHT);
    area
}
