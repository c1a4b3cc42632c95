//! The score sheet, to fill in with a pencil and sign.

use adjutant_domain::rulesets::{Card, PaperLine};

use super::Game;
use crate::print::layout::{Align, Area, Canvas, Flow, Ink, Stroke, Text, fitted, height};
use crate::print::rules::{self, Type};

/// The width of each player's column.
const SEAT: f32 = 62.0;
const POINTS: f32 = 48.0;
/// The least height of a space to write in.
const PENCIL: f32 = 19.0;
const TOTAL: f32 = 28.0;
const SIGNATURE: f32 = 28.0;
const TALLEST_NAMES: f32 = 50.0;
const PADDING: f32 = 1.5;
const GUTTER: f32 = 8.0;
const BLANKS_PER_LINE: usize = 3;

/// All but the players' names.
pub struct Form {
    size: Type,
    above: Flow,
    lines: Flow,
    below: Flow,
    itemised: bool,
}

impl Form {
    /// `empty` is a flow across the page.
    pub fn new(empty: Flow, game: &Game, size: Type) -> Self {
        let card: &Card = &game.card;
        let (mut above, mut lines, mut below) = (empty.clone(), empty.clone(), empty);
        above.heading("Score sheet", size.heading());
        for labels in card.sheet.blanks.chunks(BLANKS_PER_LINE) {
            blanks(&mut above, labels, PENCIL, size);
        }
        for item in &card.sheet.lines {
            line(&mut lines, item, size);
        }
        let itemised: bool = !card.sheet.lines.is_empty();
        // A sheet's lines add up to the raw score.
        let sum: Option<&str> = (itemised || game.boxes.is_empty()).then_some("Total");
        for label in sum.into_iter().chain(game.boxes.iter().skip(itemised.into()).map(String::as_str)) {
            boxes(&mut lines, label, size);
        }
        blanks(&mut below, &["Signed, player A", "Signed, player B"], SIGNATURE, size);
        below.gap(size.gap());
        size.paragraphs(&mut below, &card.sheet.notes, size.small());
        rules::credit(&mut below, &card.credit, size);
        Self { size, above, lines, below, itemised }
    }

    pub fn for_game(&self, game: &Game) -> Flow {
        let mut flow = self.above.clone();
        let names = [("Player A", &game.a), ("Player B", &game.b)].map(|(seat, player)| {
            let name = if player.name.is_empty() { seat } else { &player.name };
            fitted([Text::new(name, self.size.strong())], SEAT - GUTTER / 2.0, TALLEST_NAMES)
        });
        let tallest = names.iter().map(height).fold(0.0, f32::max) + 2.0 * PADDING;
        let mut row = Row::new(flow.width(), tallest);
        for (lines, seat) in names.into_iter().zip(row.seats) {
            row.canvas.fit(lines, seat, Align::Centre);
        }
        if self.itemised {
            row.canvas.fit([Text::new("Points", self.size.strong())], row.points, Align::Centre);
        }
        flow.push(row.canvas, tallest);
        flow.append_rows(&self.lines);
        flow.append(&self.below);
        flow.keep_together();
        flow
    }
}

/// The places in a row of the sheet.
struct Row {
    canvas: Canvas,
    label: Area,
    points: Area,
    seats: [Area; 2],
}

impl Row {
    fn new(width: f32, height: f32) -> Self {
        let mut label = Area::sized(width, height);
        let mut canvas = Canvas::default();
        canvas.underline(label, Stroke::FAINT);
        let (b, a) = (label.cut_right(SEAT), label.cut_right(SEAT));
        let points = label.cut_right(POINTS).inset(PADDING, 0.0);
        Self { canvas, label, points, seats: [a, b] }
    }
}

fn line(flow: &mut Flow, line: &PaperLine, size: Type) {
    let small_print = Text::new(&format!("{} {}", line.limits, line.help), size.small());
    let width = Row::new(flow.width(), 0.0).label.width;
    let lines = fitted([Text::new(&line.label, size.strong()), small_print], width, flow.tallest() / 2.0);
    let mut row = Row::new(flow.width(), PENCIL.max(height(&lines) + 2.0 * PADDING));
    row.canvas.fit(lines, row.label, Align::Left);
    row.canvas.fit([Text::new(&line.points, size.plain())], row.points, Align::Centre);
    for (seat, open) in row.seats.into_iter().zip(line.open) {
        if !open {
            row.canvas.fill(seat, Ink::TINT);
            row.canvas.line((seat.left, seat.top), (seat.right(), seat.bottom()), Stroke::LIGHT);
            row.canvas.line((seat.left, seat.bottom()), (seat.right(), seat.top), Stroke::LIGHT);
        }
        row.canvas.outline(seat, Stroke::LIGHT);
    }
    flow.push(row.canvas, row.label.height);
}

fn boxes(flow: &mut Flow, label: &str, size: Type) {
    let mut row = Row::new(flow.width(), TOTAL);
    let area: Area = Area::sized(row.seats[0].left - GUTTER, TOTAL);
    row.canvas.fit([Text::new(label, size.heading())], area, Align::Right);
    for seat in row.seats {
        row.canvas.outline(seat, Stroke::HEAVY);
    }
    flow.push(row.canvas, TOTAL);
}

/// Labels side by side, each with a line after it to write on.
fn blanks(flow: &mut Flow, labels: &[impl AsRef<str>], tall: f32, size: Type) {
    let share = (flow.width() + GUTTER) / labels.len() as f32 - GUTTER;
    let labels =
        labels.iter().map(|label| fitted([Text::new(label.as_ref(), size.plain())], share * 0.6, tall * 2.0));
    let labels: Vec<_> = labels.collect();
    let widths: Vec<f32> = labels
        .iter()
        .map(|lines| lines.iter().map(|line| line.width).fold(0.0, f32::max) + GUTTER / 2.0)
        .collect();
    let space = share - widths.iter().sum::<f32>() / labels.len() as f32;
    let mut area = Area::sized(flow.width(), labels.iter().map(height).fold(tall, f32::max));
    let mut canvas = Canvas::default();
    for (lines, width) in labels.into_iter().zip(widths) {
        let label = area.cut_left(width).cut_bottom(height(&lines));
        canvas.write(lines, label, Align::Left);
        canvas.underline(area.cut_left(space).inset(0.0, PADDING), Stroke::LIGHT);
        area.cut_left(GUTTER);
    }
    flow.push(canvas, area.height + PADDING);
}
