//! One side of paper, and the marks on it.

use super::text::Text;

/// A shade of grey, from 0 for black to 1 for white.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ink(pub(super) f32);

impl Ink {
    pub const BLACK: Self = Self(0.0);
    /// For text of second rank, and still dark enough to survive a photocopier.
    pub const MUTED: Self = Self(0.3);
    pub const TINT: Self = Self(0.93);
    pub const WHITE: Self = Self(1.0);
}

#[derive(Debug, Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Debug, Clone)]
pub struct PlacedText {
    pub left: f32,
    pub baseline: f32,
    pub text: Text,
}

/// Text is always drawn over shapes.
#[derive(Debug, Clone, Default)]
pub struct Page {
    pub(super) shapes: Vec<(Area, Ink)>,
    pub(super) texts: Vec<PlacedText>,
}

impl Page {
    pub fn fill(&mut self, area: Area, ink: Ink) {
        self.shapes.push((area, ink));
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
}
