//! A sign for each table, to be read from across the hall.

use super::layout::{Align, Area, Canvas, Document, Header, Ink, Orientation, QrCode, Sides, Style, Text};
use super::words::warning;
use super::{Letterhead, PrintError};

const TITLE: &str = "Table signs";
const EVENT: Style = Style::bold(18.0);
const NUMBER: Style = Style::bold(300.0);
const NAME: Style = Style::bold(36.0);
const TERRAIN: Style = Style::regular(16.0);
const CAPTION: Style = Style::bold(12.5);
const ADDRESS: Style = Style::regular(10.5).ink(Ink::MUTED);
const WARNING: Style = Style::bold(10.5);

const QR_SIDE: f32 = 200.0;
const WORDS_HEIGHT: f32 = 120.0;

#[derive(Debug, Clone, Default)]
pub struct Signs {
    /// The event's public page, for the QR code.
    pub link: Option<String>,
    pub tables: Vec<Sign>,
    /// A line under the link, such as that it works only on this computer. May be empty.
    pub warning: String,
}

/// All but the number may be empty.
#[derive(Debug, Clone, Default)]
pub struct Sign {
    pub number: String,
    pub name: String,
    pub terrain: String,
}

/// Makes the signs as a PDF file, one per page.
pub fn render(letterhead: &Letterhead, content: &Signs) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Landscape);
    if content.tables.is_empty() {
        document.section(TITLE)?;
        document.paragraph("There are no tables yet.", TERRAIN);
    }
    let mut area = Area::sized(document.flow(1).width(), 0.0);
    let mut shared = Canvas::default();
    let event = area.cut_top(36.0);
    shared.fit([Text::new(&letterhead.event, EVENT)], event, Align::Centre);
    if let Some(link) = &content.link {
        let mut side = area.cut_right(QR_SIDE);
        side.cut_top(70.0);
        shared.qr(&QrCode::new(link)?, side.cut_top(QR_SIDE));
        shared.fit([Text::new("Pairings and standings", CAPTION)], side.cut_top(20.0), Align::Centre);
        let small_print = [Text::new(link, ADDRESS), Text::new(&warning(&content.warning), WARNING)];
        shared.fit(small_print, side.cut_top(70.0), Align::Centre);
    }
    let header = Header::new(shared, event.height);
    for table in &content.tables {
        document.begin(header.clone(), Header::default())?;
        let (page, mut room) = document.page();
        let mut room = room.cut_left(area.width).inset(10.0, 0.0);
        if !(table.name.is_empty() && table.terrain.is_empty()) {
            let words = [Text::new(&table.name, NAME), Text::new(&table.terrain, TERRAIN)];
            page.fit(words, room.cut_bottom(WORDS_HEIGHT), Align::Centre);
        }
        page.fit([Text::new(&table.number, NUMBER)], room, Align::Centre);
    }
    document.print_on(Sides::One);
    document.finish(TITLE)
}
