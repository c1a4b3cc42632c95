//! A paragraph whose style changes along the way.

use super::canvas::{Align, Area, Canvas, Stroke};
use super::flow::Flow;
use super::text::{Style, Text};

/// The width of a space over the type size.
const SPACE: f32 = 0.26;
/// How far down its line a text is struck through.
const STRIKE: f32 = 0.56;

/// Spaces at its ends count.
#[derive(Debug, Clone)]
pub struct Span {
    pub text: String,
    pub style: Style,
    pub is_struck: bool,
}

impl Flow {
    /// With `label` hanging just before its indent.
    pub fn spans(&mut self, label: Text, indent: f32, spans: &[Span]) {
        let (width, height) = (self.width() - indent, label.height());
        let (mut lines, mut line): (Vec<Canvas>, Canvas) = Default::default();
        let gutter: f32 = 2.0 * SPACE * label.style.size;
        line.write([label], Area::sized(indent - gutter, height), Align::Right);
        let (mut taken, mut is_after_space): (f32, bool) = (0.0, false);
        for span in spans {
            is_after_space |= span.text.starts_with(char::is_whitespace);
            let text: Text = Text::new(&span.text, span.style);
            if text.is_empty() {
                continue;
            }
            if is_after_space && taken > 0.0 {
                taken += SPACE * span.style.size;
            }
            for (index, part) in text.wrap_after(taken, width).into_iter().enumerate() {
                if index > 0 {
                    lines.push(std::mem::take(&mut line));
                    taken = 0.0;
                }
                let area: Area = Area { left: indent + taken, top: 0.0, width: part.width, height };
                if span.is_struck {
                    line.underline(Area { height: height * STRIKE, ..area }, Stroke::LIGHT);
                }
                taken += part.width;
                line.write([part], area, Align::Left);
            }
            is_after_space = span.text.ends_with(char::is_whitespace);
        }
        lines.push(line);
        let count: usize = lines.len();
        for (line, number) in lines.into_iter().zip(1..) {
            self.push(line, height);
            // Neither the first line nor the last is left alone on a page.
            if number < count && (number == 1 || number + 1 == count) {
                self.hold();
            }
        }
    }
}
