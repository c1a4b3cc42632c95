//! A side of paper or a piece of one, and the marks on it.

use std::rc::Rc;
use std::sync::Arc;

use super::qr::QrCode;
use super::text::{self, Text};

/// A shade of grey, from 0 for black to 1 for white.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ink(pub(super) f32);

impl Ink {
    pub const BLACK: Self = Self(0.0);
    /// For text of second rank, and still dark enough to survive a photocopier.
    pub const MUTED: Self = Self(0.3);
    /// For lines that only guide the eye.
    pub const FAINT: Self = Self(0.6);
    pub const TINT: Self = Self(0.93);
    pub const WHITE: Self = Self(1.0);

    pub const fn grey(lightness: f32) -> Self {
        Self(lightness)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub ink: Ink,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

impl Stroke {
    pub const HEAVY: Self = Self::solid(1.5);
    pub const LIGHT: Self = Self::solid(0.5);
    pub const FAINT: Self = Self { ink: Ink::FAINT, ..Self::LIGHT };

    pub const fn solid(width: f32) -> Self {
        Self { width, ink: Ink::BLACK, dashes: None }
    }

    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Across and down.
pub type Point = (f32, f32);

#[derive(Debug, Clone, Copy, Default)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// An area in the top left corner.
    pub fn sized(width: f32, height: f32) -> Self {
        Self { left: 0.0, top: 0.0, width, height }
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub fn inset(self, across: f32, down: f32) -> Self {
        let (width, height) = (self.width - 2.0 * across, self.height - 2.0 * down);
        Self { left: self.left + across, top: self.top + down, width, height }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right()
            && other.left < self.right()
            && self.top < other.bottom()
            && other.top < self.bottom()
    }

    /// Removes a band from the top, and returns it. The other cuts do likewise.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let band = Self { height, ..*self };
        self.top += height;
        self.height -= height;
        band
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.height -= height;
        Self { top: self.bottom(), height, ..*self }
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        let band = Self { width, ..*self };
        self.left += width;
        self.width -= width;
        band
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        self.width -= width;
        Self { left: self.right(), width, ..*self }
    }
}

/// A JPEG file in red, green and blue, with its size in pixels.
#[derive(Debug, Clone)]
pub struct Jpeg {
    /// Tells it from the document's other pictures.
    pub name: String,
    pub content: Arc<[u8]>,
    pub width: u32,
    pub height: u32,
}

/// Lines with round ends and corners, or the outlines of areas.
#[derive(Debug, Clone)]
pub struct Paths {
    pub paths: Vec<Vec<Point>>,
    pub closed: bool,
    pub fill: Option<Ink>,
    pub stroke: Option<Stroke>,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Fill(Area, Ink),
    Outline(Area, Stroke),
    Line(Point, Point, Stroke),
    Paths(Paths),
    /// In a square area.
    Qr(Area, QrCode),
    Picture(Area, Jpeg),
}

#[derive(Debug, Clone)]
pub struct PlacedText {
    pub left: f32,
    pub baseline: f32,
    pub text: Text,
}

/// Text is always drawn over shapes, and pieces over both.
#[derive(Debug, Clone, Default)]
pub struct Canvas {
    pub(super) shapes: Vec<Shape>,
    pub(super) texts: Vec<PlacedText>,
    /// Other canvases, each with the place of its top left corner. One can be on many pages.
    pub(super) pieces: Vec<(Point, Rc<Canvas>)>,
}

impl Canvas {
    pub fn fill(&mut self, area: Area, ink: Ink) {
        self.shapes.push(Shape::Fill(area, ink));
    }

    pub fn outline(&mut self, area: Area, stroke: Stroke) {
        self.shapes.push(Shape::Outline(area, stroke));
    }

    pub fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.shapes.push(Shape::Line(from, to, stroke));
    }

    pub fn paths(&mut self, paths: Paths) {
        self.shapes.push(Shape::Paths(paths));
    }

    /// A line along the bottom of `area`.
    pub fn underline(&mut self, area: Area, stroke: Stroke) {
        self.line((area.left, area.bottom()), (area.right(), area.bottom()), stroke);
    }

    /// Draws the code and its blank border as large as they can be in the middle of `area`.
    pub fn qr(&mut self, code: &QrCode, area: Area) {
        let side = area.width.min(area.height);
        let square = area.inset((area.width - side) / 2.0, (area.height - side) / 2.0);
        self.shapes.push(Shape::Qr(square, code.clone()));
    }

    /// Its canvas must be in only one place, since the forms that pages share cannot hold pictures.
    pub fn picture(&mut self, picture: &Jpeg, area: Area) {
        self.shapes.push(Shape::Picture(area, picture.clone()));
    }

    /// Sets `lines` one under another from the top of `area`, and returns where they end.
    pub fn write(&mut self, lines: impl IntoIterator<Item = Text>, area: Area, align: Align) -> f32 {
        let mut top = area.top;
        for text in lines {
            let indent = match align {
                Align::Left => 0.0,
                Align::Centre => (area.width - text.width) / 2.0,
                Align::Right => area.width - text.width,
            };
            let baseline = top + text.baseline();
            top += text.height();
            if !text.content.is_empty() {
                self.texts.push(PlacedText { left: area.left + indent, baseline, text });
            }
        }
        top
    }

    /// Sets `texts` half-way down `area`, wrapped and shrunk to stay inside it.
    pub fn fit(&mut self, texts: impl IntoIterator<Item = Text>, mut area: Area, align: Align) {
        let lines = text::fitted(texts, area.width, area.height);
        area.cut_top((area.height - text::height(&lines)) / 2.0);
        self.write(lines, area, align);
    }
}
