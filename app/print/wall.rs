//! One page for the wall, from which phones join the event.

use super::layout::{Align, Document, Orientation, QrCode, Style, Text};
use super::words::warning;
use super::{Letterhead, PrintError};

const TITLE: &str = "Join on your phone";
const ADDRESS: Style = Style::bold(26.0);
const NOTE: Style = Style::regular(15.0);
const WARNING: Style = Style::bold(15.0);

#[derive(Debug, Clone, Default)]
pub struct Poster {
    /// It is in the QR code, and under it in writing.
    pub link: String,
    /// Lines under the address, such as which network to join.
    pub notes: Vec<String>,
    /// A last line, such as that the link works only on this computer. May be empty.
    pub warning: String,
}

/// Makes the page as a PDF file.
pub fn render(letterhead: &Letterhead, content: &Poster) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    document.section(TITLE)?;
    let (page, mut room) = document.page();
    let words = room.cut_bottom(100.0);
    let address = room.cut_bottom(72.0);
    page.qr(&QrCode::new(&content.link)?, room);
    page.fit([Text::new(&content.link, ADDRESS)], address, Align::Centre);
    let notes = content.notes.iter().map(|note| Text::new(note, NOTE));
    page.fit(notes.chain([Text::new(&warning(&content.warning), WARNING)]), words, Align::Centre);
    document.finish(TITLE)
}
