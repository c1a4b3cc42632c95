//! The top of each side of a card: which game it is.

use adjutant_domain::text::joined;

use super::{Cards, Game, Player};
use crate::print::PrintError;
use crate::print::layout::{
    Align, Area, Canvas, Document, Header, Ink, QrCode, Stroke, Style, Text, fitted, height,
};
use crate::print::words::warning;

const LABEL: Style = Style::regular(7.5).ink(Ink::MUTED);
const NUMBER: Style = Style::bold(20.0);
const TIME: Style = Style::bold(14.0).in_line_with(NUMBER);
const NAME: Style = Style::bold(11.0);
const ARMY: Style = Style::regular(8.5);
const WARNING: Style = Style::bold(8.5);

const QR_SIDE: f32 = 98.0;
const TALLEST_MASTHEAD: f32 = 110.0;
/// For what is in a box, and for each of the lesser lines.
const TALLEST_BOX: f32 = 70.0;
/// Enough to write in.
const SHORTEST_BOX: f32 = 28.0;
const PADDING: f32 = 4.0;

/// The event, the scenario, a row of boxes that say who plays where, and the QR code.
pub fn front(document: &Document, content: &Cards, game: &Game) -> Result<Header, PrintError> {
    let mut canvas = Canvas::default();
    let whole = Area::sized(document.flow(1).width(), 0.0);
    let (mut area, mut bottom) = (whole, 0.0_f32);
    if let Some(link) = &game.link {
        let mut corner = area.cut_right(QR_SIDE);
        canvas.qr(&QrCode::new(link)?, corner.cut_top(QR_SIDE));
        bottom = canvas.write([Text::new("This game’s page", LABEL)], corner, Align::Centre);
        area.cut_right(PADDING);
    }
    let said = &document.letterhead.details;
    let period = game.card.period.as_deref().filter(|period| !said.contains(period));
    let details = joined(&[said, period.unwrap_or_default()]);
    let masthead = fitted(document.masthead(&game.card.title, &details), area.width, TALLEST_MASTHEAD);
    area.top = canvas.write(masthead, area, Align::Left) + PADDING;
    bottom = bottom.max(boxes(&mut canvas, area, content, game));
    if game.link.is_some() && !content.warning.is_empty() {
        let lines = fitted([Text::new(&warning(&content.warning), WARNING)], whole.width, TALLEST_BOX);
        bottom = canvas.write(lines, Area { top: bottom + PADDING, ..whole }, Align::Left);
    }
    Ok(Header::new(canvas, bottom - PADDING))
}

/// Returns where they end.
fn boxes(canvas: &mut Canvas, mut area: Area, content: &Cards, game: &Game) -> f32 {
    let (round, table, finish) = (40.0, 48.0, 62.0);
    let seat = (area.width - round - table - finish) / 2.0;
    let figure =
        |label, text: &str, style, width| (vec![Text::new(label, LABEL), Text::new(text, style)], width);
    let player = |label: &str, player: &Player, role: &Option<String>| {
        let label = joined(&[label, &player.team, role.as_deref().unwrap_or_default()]);
        (vec![Text::new(&label, LABEL), Text::new(&player.name, NAME), Text::new(&player.army, ARMY)], seat)
    };
    let [role_a, role_b] = &game.card.roles;
    let boxes = [
        figure("Round", &content.round.to_string(), NUMBER, round),
        figure("Table", &game.table, NUMBER, table),
        player("Player A", &game.a, role_a),
        player("Player B", &game.b, role_b),
        figure("Finish by", &content.finish, TIME, finish),
    ]
    .map(|(texts, width)| (fitted(texts, width - 2.0 * PADDING, TALLEST_BOX), width));
    // A team's name may take more lines than one, above a name that is still to be written in.
    let unnamed = boxes[2..4].iter().filter(|_| game.a.name.is_empty() && !game.a.team.is_empty());
    let labels: f32 = unnamed.map(|(lines, _)| height(lines)).fold(Text::new("", LABEL).height(), f32::max);
    let least = SHORTEST_BOX + labels;
    area.height = boxes.iter().map(|(lines, _)| height(lines)).fold(least, f32::max) + PADDING;
    canvas.outline(area, Stroke::solid(1.0));
    for (lines, width) in boxes {
        let frame = area.cut_left(width);
        canvas.outline(frame, Stroke::LIGHT);
        canvas.write(lines, frame.inset(PADDING, PADDING / 2.0), Align::Left);
    }
    area.bottom()
}

/// One line, so that a loose page can be matched to its game.
pub fn overleaf(document: &Document, content: &Cards, game: &Game) -> Header {
    let table = if game.table.is_empty() { String::new() } else { format!("Table {}", game.table) };
    let line =
        joined(&[&format!("Round {}", content.round), &table, &game.card.title, &document.letterhead.event]);
    let area = Area::sized(document.flow(1).width(), 0.0);
    let mut canvas = Canvas::default();
    let bottom = canvas.write(fitted([Text::new(&line, LABEL)], area.width, TALLEST_BOX), area, Align::Left);
    Header::new(canvas, bottom - PADDING)
}
