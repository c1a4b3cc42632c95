//! All that a round needs, in one file: pairings, match sheets, result slips and scenario cards.

use super::layout::{Document, Orientation, Sides};
use super::{Letterhead, PrintError, cards, match_sheets, pairings, slips};

/// Sheets, slips or cards with no games are left out.
#[derive(Debug, Clone, Default)]
pub struct RoundPack {
    pub pairings: pairings::Pairings,
    pub matches: match_sheets::MatchSheets,
    pub slips: slips::ResultSlips,
    pub cards: cards::Cards,
}

/// Makes the pack as a PDF file, to be printed on both sides. Its pages are pinned up, cut up or taken to
/// a table, so the only thing that is ever on a back is the second side of a card.
pub fn render(letterhead: &Letterhead, content: &RoundPack) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    pairings::draw(&mut document, &content.pairings)?;
    match_sheets::draw(&mut document, &content.matches)?;
    slips::draw(&mut document, &content.slips)?;
    document.leave_backs_blank();
    let mut cards = document.another();
    let two_sided = cards::draw(&mut cards, &content.cards)?;
    if !two_sided {
        cards.leave_backs_blank();
    }
    document.append(cards);
    document.print_on(Sides::Both);
    document.finish(&format!("{} pack", content.pairings.round))
}
