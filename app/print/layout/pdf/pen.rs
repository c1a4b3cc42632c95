//! A canvas as PDF's drawing operations.

use printpdf::{
    Color, CurTransMat, DictItem, FontId, Greyscale, Line, LineCapStyle, LineDashPattern, LineJoinStyle,
    LinePoint, Op, PaintMode, PdfFontHandle, Polygon, PolygonRing, Pt, Rect, TextItem, WindingOrder,
    XObjectTransform,
};

use super::forms::Forms;
use super::subset::Subsets;
use crate::print::layout::canvas::{Area, Canvas, Ink, Paths, PlacedText, Point, Shape, Stroke};
use crate::print::layout::fonts;
use crate::print::layout::qr::QrCode;

/// Writes one page or form, leaving out operations that would change nothing.
pub struct Pen<'a> {
    ops: Vec<Op>,
    subsets: &'a mut Subsets,
    forms: &'a Forms<'a>,
    /// The top left corner of the canvas in hand. PDF measures upwards.
    origin: Point,
    // A form inherits these from its page, so they start unknown.
    ink: Option<Ink>,
    stroke: Option<Stroke>,
    font: Option<(&'static str, f32)>,
}

impl<'a> Pen<'a> {
    pub fn new(top: f32, subsets: &'a mut Subsets, forms: &'a Forms<'a>) -> Self {
        Self { ops: Vec::new(), subsets, forms, origin: (0.0, top), ink: None, stroke: None, font: None }
    }

    pub fn draw(mut self, canvas: &Canvas) -> Vec<Op> {
        self.canvas(canvas);
        self.ops
    }

    fn canvas(&mut self, canvas: &Canvas) {
        canvas.shapes.iter().for_each(|shape| self.shape(shape));
        if !canvas.texts.is_empty() {
            self.ops.push(Op::StartTextSection);
            let mut line_start = (0.0, 0.0);
            canvas.texts.iter().for_each(|text| self.write(text, &mut line_start));
            self.ops.push(Op::EndTextSection);
        }
        for (corner, piece) in &canvas.pieces {
            let (x, y) = self.at(*corner);
            if let Some(id) = self.forms.id(piece) {
                let (translate_x, translate_y) = (Some(Pt(x)), Some(Pt(y)));
                let transform = XObjectTransform { translate_x, translate_y, ..XObjectTransform::default() };
                self.ops.push(Op::UseXobject { id, transform });
            } else {
                let outer = std::mem::replace(&mut self.origin, (x, y));
                self.canvas(piece);
                self.origin = outer;
            }
        }
    }

    /// Eighths of a point add up exactly, and compress well.
    fn at(&self, (x, y): Point) -> Point {
        [self.origin.0 + x, self.origin.1 - y].map(|length| (length * 8.0).round() / 8.0).into()
    }

    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Fill(area, ink) => {
                self.dip(ink);
                self.rectangle(area, PaintMode::Fill);
            }
            Shape::Outline(area, stroke) => {
                self.take_up(stroke);
                self.rectangle(area, PaintMode::Stroke);
            }
            Shape::Line(from, to, stroke) => {
                self.take_up(stroke);
                let points = [from, to].map(|end| LinePoint { p: point(self.at(end)), bezier: false });
                self.ops.push(Op::DrawLine { line: Line { points: points.into(), is_closed: false } });
            }
            Shape::Paths(ref paths) => self.paths(paths),
            Shape::Qr(area, ref code) => self.qr(area, code),
            Shape::Picture(area, ref picture) => {
                self.ops.push(super::pictures::draw(picture, self.at((area.left, area.bottom())), area));
            }
        }
    }

    fn paths(&mut self, Paths { paths, closed, fill, stroke }: &Paths) {
        fill.inspect(|ink| self.dip(*ink));
        stroke.inspect(|stroke| self.take_up(*stroke));
        let (cap, join) = (LineCapStyle::Round, LineJoinStyle::Round);
        self.ops.extend([Op::SaveGraphicsState, Op::SetLineCapStyle { cap }, Op::SetLineJoinStyle { join }]);
        let mode: PaintMode = match (fill, stroke) {
            (Some(_), Some(_)) => PaintMode::FillStroke,
            (Some(_), None) => PaintMode::Fill,
            (None, _) => PaintMode::Stroke,
        };
        for path in paths {
            let points: Vec<LinePoint> =
                path.iter().map(|corner| LinePoint { p: point(self.at(*corner)), bezier: false }).collect();
            self.ops.push(if *closed {
                let rings: Vec<PolygonRing> = vec![PolygonRing { points }];
                Op::DrawPolygon { polygon: Polygon { rings, mode, winding_order: WindingOrder::NonZero } }
            } else {
                Op::DrawLine { line: Line { points, is_closed: false } }
            });
        }
        self.ops.push(Op::RestoreGraphicsState);
    }

    fn rectangle(&mut self, area: Area, mode: PaintMode) {
        let (left, bottom) = self.at((area.left, area.bottom()));
        let (right, top) = self.at((area.right(), area.top));
        let outline = Rect::from_xywh(Pt(left), Pt(bottom), Pt(right - left), Pt(top - bottom));
        self.ops.push(Op::DrawRectangle { rectangle: Rect { mode: Some(mode), ..outline } });
    }

    /// All the runs are one path: filled one by one, they show seams or bleed into each other. printpdf
    /// ends the path after each of its own rectangles, so PDF's operators are named here.
    fn qr(&mut self, area: Area, code: &QrCode) {
        self.dip(Ink::BLACK);
        let ((x, y), module) = (self.at((area.left, area.top)), area.width / code.side as f32);
        let matrix = CurTransMat::Raw([module, 0.0, 0.0, -module, x, y]);
        self.ops.extend([Op::SaveGraphicsState, Op::SetTransformationMatrix { matrix }]);
        for run in code.runs.iter() {
            let value = [run.column, run.row, run.length, 1].map(|modules| DictItem::Int(modules as i64));
            self.ops.push(Op::Unknown { key: "re".to_owned(), value: value.into() });
        }
        self.ops.extend([Op::Unknown { key: "f".to_owned(), value: Vec::new() }, Op::RestoreGraphicsState]);
    }

    fn dip(&mut self, ink: Ink) {
        if self.ink.replace(ink) != Some(ink) {
            self.ops.push(Op::SetFillColor { col: grey(ink) });
        }
    }

    fn take_up(&mut self, stroke: Stroke) {
        if self.stroke.replace(stroke) != Some(stroke) {
            let dash =
                LineDashPattern { offset: 0.0, pattern: stroke.dashes.into_iter().flatten().collect() };
            self.ops.extend([
                Op::SetOutlineColor { col: grey(stroke.ink) },
                Op::SetOutlineThickness { pt: Pt(stroke.width) },
                Op::SetLineDashPattern { dash },
            ]);
        }
    }

    /// PDF moves from the start of the last line.
    fn write(&mut self, PlacedText { left, baseline, text }: &PlacedText, line_start: &mut Point) {
        self.dip(text.style.ink);
        let (x, y) = self.at((*left, *baseline));
        let (from_x, from_y) = std::mem::replace(line_start, (x, y));
        self.ops.push(Op::SetTextCursor { pos: point((x - from_x, y - from_y)) });
        let mut run = String::new();
        for character in text.content.chars() {
            let Some((face, glyph)) = fonts::find(character, text.style.weight) else { continue };
            self.subsets.add(face, glyph);
            if self.font.replace((face.name, text.style.size)) != Some((face.name, text.style.size)) {
                self.show(std::mem::take(&mut run));
                let font = PdfFontHandle::External(FontId(face.name.to_owned()));
                self.ops.push(Op::SetFont { font, size: Pt(text.style.size) });
            }
            run.push(character);
        }
        self.show(run);
    }

    fn show(&mut self, run: String) {
        if !run.is_empty() {
            self.ops.push(Op::ShowText { items: vec![TextItem::Text(run)] });
        }
    }
}

fn point((x, y): Point) -> printpdf::Point {
    printpdf::Point { x: Pt(x), y: Pt(y) }
}

fn grey(ink: Ink) -> Color {
    Color::Greyscale(Greyscale::new(ink.0, None))
}
