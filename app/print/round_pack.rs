//! All that a round needs, in one file: pairings, result slips and scenario cards.

use super::layout::{Document, Orientation};
use super::{Letterhead, PrintError, cards, pairings, slips};

/// Slips or cards with no games are left out.
#[derive(Debug, Clone, Default)]
pub struct Sheet {
    pub pairings: pairings::Sheet,
    pub slips: slips::Sheet,
    pub cards: cards::Sheet,
}

/// Makes the pack as a PDF file. The cards start on an odd page. If they are to be printed on both sides,
/// every page before them has a blank back, since it will be pinned up or cut up.
pub fn render(letterhead: &Letterhead, sheet: &Sheet) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    pairings::draw(&mut document, &sheet.pairings)?;
    slips::draw(&mut document, &sheet.slips)?;
    let mut cards = document.another();
    if cards::draw(&mut cards, &sheet.cards)? {
        document.leave_backs_blank();
    } else if cards.page_count() > 0 && document.page_count() % 2 == 1 {
        document.blank_page();
    }
    document.append(cards);
    document.finish(&format!("Round {} pack", sheet.pairings.round))
}
