//! A table's terrain, in black, white and greys that survive a photocopier.

use adjutant_domain::terrain::drawing::{Look, Mark, SAMPLE};
use adjutant_domain::terrain::{self, Piece, TableMap};

use super::layout::{Align, Area, Canvas, Flow, Ink, Paths, Point, Stroke, Style, Text};

const THINNEST: f32 = 0.35;
/// Of a sample in the key, in heights of a line.
const SAMPLE_WIDTH: f32 = 2.3;

/// Where a map lies on a canvas.
#[derive(Clone, Copy)]
pub struct Frame {
    pub area: Area,
    /// Points per millimetre, across and down.
    scale: (f32, f32),
}

impl Frame {
    pub fn new(area: Area, [width, depth]: terrain::Point) -> Self {
        Self { area, scale: (area.width / width as f32, area.height / depth as f32) }
    }

    pub fn at(self, [x, y]: terrain::Point) -> Point {
        (self.area.left + x as f32 * self.scale.0, self.area.top + y as f32 * self.scale.1)
    }

    fn draw(self, canvas: &mut Canvas, marks: Vec<Mark>) {
        for Mark { look, closed, paths } in marks {
            let (fill, line): (Option<f32>, Option<(f32, f32)>) = inks(look);
            let stroke: Option<Stroke> = line.map(|(lightness, width)| {
                let solid: Stroke = Stroke {
                    ink: Ink::grey(lightness),
                    ..Stroke::solid((width * self.scale.0).max(THINNEST))
                };
                match look {
                    Look::DesertRoad => solid.dashed(26.0 * self.scale.0, 20.0 * self.scale.0),
                    Look::Soft => solid.dashed(8.0 * self.scale.0, 10.0 * self.scale.0),
                    Look::Hedge => solid.dashed(0.1, 11.0 * self.scale.0),
                    _ => solid,
                }
            });
            let paths =
                paths.into_iter().map(|path| path.into_iter().map(|corner| self.at(corner)).collect());
            canvas.paths(Paths { paths: paths.collect(), closed, fill: fill.map(Ink::grey), stroke });
        }
    }
}

/// The lightness of a mark's inside, and the lightness and width in millimetres of its line.
fn inks(look: Look) -> (Option<f32>, Option<(f32, f32)>) {
    match look {
        Look::Contour(level) => (Some(0.93 - 0.09 * level.min(3) as f32), Some((0.25, 3.0))),
        Look::Canopy => (Some(0.72), Some((0.0, 3.5))),
        Look::Trees => (Some(1.0), Some((0.0, 2.5))),
        Look::Crop => (Some(1.0), Some((0.25, 2.5))),
        Look::Furrows => (None, Some((0.45, 2.0))),
        Look::Hedge => (None, Some((0.0, 12.0))),
        Look::Soft => (Some(1.0), Some((0.25, 2.5))),
        Look::Stipple => (None, Some((0.0, 4.5))),
        Look::Reeds => (None, Some((0.0, 2.5))),
        Look::Lake => (Some(0.78), Some((0.0, 3.5))),
        Look::Banks => (None, Some((0.0, 42.0))),
        Look::River => (None, Some((0.78, 35.0))),
        Look::Stream => (None, Some((0.55, 16.0))),
        Look::Road | Look::DesertRoad | Look::Parapets => (None, Some((0.0, 8.0))),
        Look::Deck | Look::Star => (Some(1.0), None),
        Look::Plot => (Some(1.0), Some((0.0, 3.0))),
        Look::Houses => (Some(0.0), None),
        Look::Badge => (Some(0.0), Some((1.0, 5.0))),
    }
}

/// Each zone has its number in its corner, in `zone_style`.
pub fn draw(canvas: &mut Canvas, map: &TableMap, frame: Frame, zone_style: Style) {
    let pieces: Vec<&Piece> = map.in_drawing_order();
    for piece in &pieces {
        frame.draw(canvas, piece.marks());
    }
    for zone in map.zones() {
        let [x, y] = map.zone_corner(zone);
        let ((left, top), (right, bottom)) =
            (frame.at([x, y]), frame.at([x + map.zone_side, y + map.zone_side]));
        let area: Area = Area { left, top, width: right - left, height: bottom - top };
        canvas.outline(area, Stroke::FAINT.dashed(1.0, 2.0));
        canvas.write([Text::new(&zone.to_string(), zone_style)], area.inset(3.0, 1.0), Align::Left);
    }
    for piece in &pieces {
        frame.draw(canvas, piece.badge());
    }
    canvas.outline(frame.area, Stroke::solid(1.0));
}

/// What each pattern means, in as many lines as it takes.
pub fn key(flow: &mut Flow, map: &TableMap, style: Style) {
    let line: f32 = Text::new("", style).height();
    let width: f32 = line * SAMPLE_WIDTH;
    let row: Area = Area::sized(flow.width(), width * SAMPLE[1] as f32 / SAMPLE[0] as f32);
    let (mut canvas, mut room): (Canvas, Area) = (Canvas::default(), row);
    for (name, marks) in map.key() {
        let text: Text = Text::new(name, style);
        let words: f32 = text.width + line * 0.8;
        if room.width < width + text.width {
            flow.push(std::mem::take(&mut canvas), row.height + 1.0);
            room = row;
        }
        Frame::new(room.cut_left(width), SAMPLE).draw(&mut canvas, marks);
        let beside: Area = room.cut_left(words).inset(1.0, (row.height - text.height()) / 2.0);
        canvas.write([text], beside, Align::Left);
    }
    flow.push(canvas, row.height + 1.0);
}
