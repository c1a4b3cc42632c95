//! The frame of every page, and the flow from one page to the next.

use super::page::{Align, Area, Ink, Page};
use super::pdf;
use super::text::{Style, Text};
use crate::print::{Letterhead, Paper, PrintError};

/// Half an inch: office printers cannot reach much nearer to the edge.
const MARGIN: f32 = 36.0;
const FOOTER_HEIGHT: f32 = 22.0;
const GAP: f32 = 10.0;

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

/// Pages being filled from the top. Begin with [`Document::section`].
pub struct Document<'a> {
    letterhead: &'a Letterhead,
    size: (f32, f32),
    stamp: Option<Text>,
    /// A page of the current section with only its header, and the room under that.
    blank: (Page, Area),
    full: Vec<Page>,
    current: Option<Page>,
    room: Area,
}

impl<'a> Document<'a> {
    pub fn new(letterhead: &'a Letterhead, orientation: Orientation) -> Self {
        let size = page_size(letterhead.paper, orientation);
        let room = inside_margins(size);
        let blank = (Page::default(), room);
        Self { letterhead, size, stamp: None, blank, full: Vec::new(), current: None, room }
    }

    /// Puts a word such as "DRAFT" in the corner of each page of the sections that follow.
    pub fn stamp(&mut self, word: &str) {
        self.stamp = Some(Text::new(word, STAMP));
    }

    /// Starts a new page. It and those after it are headed with `title`.
    pub fn section(&mut self, title: &str) -> Result<(), PrintError> {
        let mut page = Page::default();
        let whole = inside_margins(self.size);
        let mut heading = whole;
        if let Some(stamp) = self.stamp.clone() {
            let width = stamp.width + 2.0 * GAP;
            let label = Area { left: MARGIN + whole.width - width, width, height: stamp.height(), ..whole };
            page.fill(label, Ink::BLACK);
            page.write([stamp], label, Align::Centre);
            heading.width -= width + GAP;
        }
        let lines = [(&*self.letterhead.event, EVENT), (title, TITLE), (&*self.letterhead.details, DETAILS)]
            .into_iter()
            .flat_map(|(text, style)| Text::new(text, style).wrap(heading.width));
        let top = page.write(lines, heading, Align::Left) + GAP;
        let room = Area { top, height: whole.height - (top - whole.top), ..whole };
        if room.height < whole.height / 2.0 {
            return Err(PrintError::HeadingTooLong);
        }
        self.blank = (page, room);
        self.turn_page();
        Ok(())
    }

    /// Sets a paragraph, running on to further pages if it must.
    pub fn paragraph(&mut self, text: &str, style: Style) {
        for line in Text::new(text, style).wrap(self.room.width) {
            if line.height() > self.room.height {
                self.turn_page();
            }
            let area = self.take(line.height());
            self.page().write([line], area, Align::Left);
        }
    }

    /// Leaves a gap between two things on the page.
    pub fn gap(&mut self) {
        self.take(GAP);
    }

    /// Adds the footers, now that the pages can be counted, and writes the file.
    pub fn finish(self, title: &str) -> Result<Vec<u8>, PrintError> {
        let Letterhead { event, printed, .. } = self.letterhead;
        let mut pages = self.full;
        pages.extend(self.current);
        let count = pages.len();
        let top = self.size.1 - MARGIN - FOOTER_HEIGHT / 2.0;
        let footer = Area { top, height: FOOTER_HEIGHT / 2.0, ..self.room };
        let when =
            format!("Printed {} ({})", printed.format("%-d %B %Y, %H:%M %Z"), printed.timezone().name());
        for (page, number) in pages.iter_mut().zip(1..) {
            page.write([Text::new(&when, FOOTER)], footer, Align::Left);
            page.write([Text::new(&format!("Page {number} of {count}"), FOOTER)], footer, Align::Right);
        }
        pdf::write(pages, self.size, &format!("{event}: {title}"), printed.timestamp())
    }

    pub(super) fn turn_page(&mut self) {
        self.full.extend(self.current.replace(self.blank.0.clone()));
        self.room = self.blank.1;
    }

    pub(super) fn page(&mut self) -> &mut Page {
        self.current.get_or_insert_default()
    }

    /// What is still free on this page.
    pub(super) fn room(&self) -> Area {
        self.room
    }

    /// The height that is free on a new page.
    pub(super) fn full_height(&self) -> f32 {
        self.blank.1.height
    }

    /// Claims a band from the top of the free room.
    pub(super) fn take(&mut self, height: f32) -> Area {
        let band = Area { height, ..self.room };
        self.room.top += height;
        self.room.height -= height;
        band
    }
}

/// The page less its margins and its footer.
fn inside_margins((width, height): (f32, f32)) -> Area {
    Area {
        left: MARGIN,
        top: MARGIN,
        width: width - 2.0 * MARGIN,
        height: height - 2.0 * MARGIN - FOOTER_HEIGHT,
    }
}
