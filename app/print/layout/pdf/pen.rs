//! A canvas as PDF's drawing operations.

use std::rc::Rc;

use pdf_writer::{Content, Name, Str};

use super::subset::Subsets;
use super::{Forms, form_name};
use crate::print::layout::canvas::{Area, Canvas, Ink, PlacedText, Point, Shape, Stroke};
use crate::print::layout::fonts;
use crate::print::layout::qr::QrCode;

/// Writes one page or form, leaving out operations that would change nothing.
pub struct Pen<'a> {
    content: Content,
    subsets: &'a mut Subsets,
    forms: &'a Forms,
    /// The top left corner of the canvas in hand. PDF measures upwards.
    origin: Point,
    // A form inherits these from its page, so they start unknown.
    ink: Option<Ink>,
    stroke: Option<Stroke>,
    font: Option<(usize, f32)>,
}

impl<'a> Pen<'a> {
    pub fn new(top: f32, subsets: &'a mut Subsets, forms: &'a Forms) -> Self {
        Self {
            content: Content::new(),
            subsets,
            forms,
            origin: (0.0, top),
            ink: None,
            stroke: None,
            font: None,
        }
    }

    pub fn draw(mut self, canvas: &Canvas) -> Vec<u8> {
        self.canvas(canvas);
        self.content.finish().into_vec()
    }

    fn canvas(&mut self, canvas: &Canvas) {
        canvas.shapes.iter().for_each(|shape| self.shape(shape));
        if !canvas.texts.is_empty() {
            self.content.begin_text();
            let mut line_start = (0.0, 0.0);
            canvas.texts.iter().for_each(|text| self.write(text, &mut line_start));
            self.content.end_text();
        }
        for (corner, piece) in &canvas.pieces {
            let (x, y) = self.at(*corner);
            if let Some(&form) = self.forms.get(&Rc::as_ptr(piece)) {
                self.content.save_state().transform([1.0, 0.0, 0.0, 1.0, x, y]);
                self.content.x_object(Name(form_name(form).as_bytes())).restore_state();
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
                self.rectangle(area).fill_nonzero();
            }
            Shape::Outline(area, stroke) => {
                self.take_up(stroke);
                self.rectangle(area).stroke();
            }
            Shape::Line(from, to, stroke) => {
                self.take_up(stroke);
                let (from, to) = (self.at(from), self.at(to));
                self.content.move_to(from.0, from.1).line_to(to.0, to.1).stroke();
            }
            Shape::Qr(area, ref code) => self.qr(area, code),
        }
    }

    fn rectangle(&mut self, area: Area) -> &mut Content {
        let (left, bottom) = self.at((area.left, area.bottom()));
        let (right, top) = self.at((area.right(), area.top));
        self.content.rect(left, bottom, right - left, top - bottom)
    }

    /// All the runs are one path: filled one by one, they show seams or bleed into each other.
    fn qr(&mut self, area: Area, code: &QrCode) {
        self.dip(Ink::BLACK);
        let ((x, y), module) = (self.at((area.left, area.top)), area.width / code.side as f32);
        self.content.save_state().transform([module, 0.0, 0.0, -module, x, y]);
        for run in code.runs.iter() {
            self.content.rect(run.column as f32, run.row as f32, run.length as f32, 1.0);
        }
        self.content.fill_nonzero().restore_state();
    }

    fn dip(&mut self, ink: Ink) {
        if self.ink.replace(ink) != Some(ink) {
            self.content.set_fill_gray(ink.0);
        }
    }

    fn take_up(&mut self, stroke: Stroke) {
        if self.stroke.replace(stroke) != Some(stroke) {
            self.content.set_stroke_gray(stroke.ink.0).set_line_width(stroke.width);
            self.content.set_dash_pattern(stroke.dashes.into_iter().flatten(), 0.0);
        }
    }

    /// PDF moves from the start of the last line.
    fn write(&mut self, PlacedText { left, baseline, text }: &PlacedText, line_start: &mut Point) {
        self.dip(text.style.ink);
        let (x, y) = self.at((*left, *baseline));
        let (from_x, from_y) = std::mem::replace(line_start, (x, y));
        self.content.next_line(x - from_x, y - from_y);
        let mut run = Vec::new();
        for character in text.content.chars() {
            let Some((face, glyph)) = fonts::find(character, text.style.weight) else { continue };
            let (font, code) = self.subsets.code(face, glyph, character);
            if self.font.replace((font, text.style.size)) != Some((font, text.style.size)) {
                self.show(&std::mem::take(&mut run));
                self.content.set_font(Name(face.name.as_bytes()), text.style.size);
            }
            run.extend(code.to_be_bytes());
        }
        self.show(&run);
    }

    fn show(&mut self, codes: &[u8]) {
        if !codes.is_empty() {
            self.content.show(Str(codes));
        }
    }
}
