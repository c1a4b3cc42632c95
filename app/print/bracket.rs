//! A knockout's bracket, with one part on each page. What is not known yet is left to be written in.

use adjutant_domain::text::joined;
use adjutant_domain::tournament::membership::Entrants;
use adjutant_domain::tournament::tree::{Branch, Part, Side};

use super::layout::{Align, Area, Canvas, Document, Ink, Orientation, Sides, Stroke, Style, Text};
use super::{Letterhead, PrintError};

const HEADING: Style = Style::bold(10.0);
const LABEL: Style = Style::regular(7.5).ink(Ink::MUTED);
const HEADING_HEIGHT: f32 = 20.0;
const LABEL_HEIGHT: f32 = 11.0;
/// Between two columns, for the lines that join them.
const GUTTER: f32 = 22.0;
const WIDEST_BOX: f32 = 260.0;
const TALLEST_BOX: f32 = 64.0;
const FRAME: Stroke = Stroke::solid(0.9);

/// Makes the bracket as a PDF file.
pub fn render(
    letterhead: &Letterhead,
    title: &str,
    entrants: Entrants,
    parts: &[Part],
) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Landscape);
    // A match has a run of tables, and the bracket knows only the first.
    let place: &str = if entrants == Entrants::Teams { "From table" } else { "Table" };
    for part in parts {
        document.section(&joined(&[title, &part.title]))?;
        let (page, room) = document.page();
        draw(page, room, part, place);
    }
    document.print_on(Sides::One);
    document.finish(title)
}

fn draw(page: &mut Canvas, mut room: Area, part: &Part, place: &str) {
    let width: f32 = ((room.width + GUTTER) / part.columns.len() as f32 - GUTTER).min(WIDEST_BOX);
    let most: usize = part.columns.first().map_or(1, |column| column.branches.len());
    let height: f32 = ((room.height - HEADING_HEIGHT) / most as f32 - LABEL_HEIGHT).min(TALLEST_BOX);
    for (index, column) in part.columns.iter().enumerate() {
        let mut strip: Area = room.cut_left(width);
        room.cut_left(GUTTER);
        page.fit([Text::new(&column.title, HEADING)], strip.cut_top(HEADING_HEIGHT), Align::Left);
        let (pitch, is_last): (f32, bool) =
            (strip.height / column.branches.len() as f32, index + 1 == part.columns.len());
        if let Some(branch) = part.third_place.as_ref().filter(|_| is_last) {
            let mut foot: Area =
                Area { top: strip.bottom() - height - LABEL_HEIGHT - HEADING_HEIGHT, ..strip };
            page.fit([Text::new("Third place", HEADING)], foot.cut_top(HEADING_HEIGHT), Align::Left);
            tie(page, foot.cut_top(height), branch, place);
        }
        for (number, branch) in column.branches.iter().enumerate() {
            let frame: Area = strip.cut_top(pitch).inset(0.0, (pitch - height) / 2.0);
            tie(page, frame, branch, place);
            if !is_last {
                lead_on(page, frame, if number % 2 == 0 { pitch / 2.0 } else { -pitch / 2.0 });
            }
        }
    }
}

/// The line from a box to the next column's, which is `drop` lower.
fn lead_on(page: &mut Canvas, frame: Area, drop: f32) {
    let (middle, bend): (f32, f32) = (frame.top + frame.height / 2.0, frame.right() + GUTTER / 2.0);
    page.line((frame.right(), middle), (bend, middle), FRAME);
    page.line((bend, middle), (bend, middle + drop), FRAME);
    page.line((bend, middle + drop), (frame.right() + GUTTER, middle + drop), FRAME);
}

fn tie(page: &mut Canvas, frame: Area, branch: &Branch, place: &str) {
    let mut lower: Area = frame;
    let upper: Area = lower.cut_top(frame.height / 2.0);
    for (area, own) in [upper, lower].into_iter().zip(&branch.sides) {
        side(page, area, own);
    }
    page.underline(upper, Stroke::FAINT);
    page.outline(frame, FRAME);
    if let Some(table) = branch.table {
        let below: Area = Area { top: frame.bottom() + 1.5, height: LABEL_HEIGHT, ..frame };
        page.write([Text::new(&format!("{place} {table}"), LABEL)], below, Align::Right);
    }
}

fn side(page: &mut Canvas, mut area: Area, side: &Side) {
    let size: f32 = (area.height * 0.55).min(13.0);
    let style: Style = match side.player {
        Some(_) if side.has_won => Style::bold(size),
        Some(_) => Style::regular(size),
        None => Style::regular(size).ink(Ink::MUTED),
    };
    if side.has_won {
        page.fill(area, Ink::TINT);
    }
    let seed: String = side.seed.map(|seed| seed.to_string()).unwrap_or_default();
    page.fit(
        [Text::new(&seed, Style::regular(size * 0.8).ink(Ink::MUTED))],
        area.cut_left(size * 1.9),
        Align::Centre,
    );
    let score: Area = area.cut_right(size * 2.6);
    page.line((score.left, score.top), (score.left, score.bottom()), Stroke::FAINT);
    page.fit([Text::new(&side.score, style)], score.inset(1.0, 0.0), Align::Centre);
    page.fit([Text::new(&side.name, style)], area.inset(2.0, 0.5), Align::Left);
}
