//! Players' private links, eight slips per page, to cut up and hand out.

use super::layout::{Align, Area, Canvas, Document, Ink, Orientation, QrCode, Style, Text};
use super::words::warning;
use super::{Letterhead, PrintError};

const PER_PAGE: (usize, usize) = (2, 4);
const TITLE: &str = "Players’ links";
const NAME: Style = Style::bold(13.0);
const CODE: Style = Style::bold(15.0);
const STRONG: Style = Style::bold(8.5);
const PLAIN: Style = Style::regular(8.5);
const QUIET: Style = Style::regular(7.5).ink(Ink::MUTED);
const WARNING: Style = Style::bold(7.5);

const QR_SIDE: f32 = 96.0;
const PADDING: f32 = 8.0;

#[derive(Debug, Clone, Default)]
pub struct LinkSlips {
    /// Where a short code is typed in.
    pub address: String,
    pub players: Vec<Player>,
    /// A line for each slip, such as that its link works only on this computer. May be empty.
    pub warning: String,
}

#[derive(Debug, Clone, Default)]
pub struct Player {
    pub name: String,
    /// Such as a club, which tells two players of one name apart. May be empty.
    pub details: String,
    pub link: String,
    /// May be empty.
    pub code: String,
}

/// Makes the slips as a PDF file.
pub fn render(letterhead: &Letterhead, content: &LinkSlips) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    if content.players.is_empty() {
        document.section(TITLE)?;
        document.paragraph("There are no players yet.", Style::regular(12.5));
    }
    document.tiles(&content.players, PER_PAGE, |page, tile, player| {
        slip(page, tile.inset(PADDING, PADDING / 2.0), &letterhead.event, content, player)
    })?;
    document.finish(TITLE)
}

fn slip(
    page: &mut Canvas,
    mut area: Area,
    event: &str,
    content: &LinkSlips,
    player: &Player,
) -> Result<(), PrintError> {
    let mut heading = area.cut_top(40.0);
    page.fit([Text::new(event, QUIET)], heading.cut_top(11.0), Align::Left);
    page.fit([Text::new(&player.name, NAME), Text::new(&player.details, QUIET)], heading, Align::Left);

    let mut middle = area.cut_top(QR_SIDE);
    page.qr(&QrCode::new(&player.link)?, middle.cut_right(QR_SIDE));
    let mut steps =
        vec![Text::new("Scan this to see your games and report results. Keep it to yourself.", PLAIN)];
    if !player.code.is_empty() {
        let typed =
            [("Or go to", PLAIN), (&content.address, STRONG), ("and type", PLAIN), (&player.code, CODE)];
        steps.extend(typed.map(|(text, style)| Text::new(text, style)));
    }
    page.fit(steps, middle, Align::Left);
    page.fit(
        [Text::new(&player.link, QUIET), Text::new(&warning(&content.warning), WARNING)],
        area,
        Align::Left,
    );
    Ok(())
}
