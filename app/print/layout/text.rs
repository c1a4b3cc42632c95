//! Measuring text and breaking it into lines.

use unicode_normalization::char::is_combining_mark;

use super::canvas::Ink;
use super::fonts::{self, Weight};

/// The height of a line of Noto Sans over its type size, with room for stacked accents.
const LEADING: f32 = 1.38;
/// How far down its line the baseline is.
const BASELINE: f32 = 0.78;
/// Keeps rounding from breaking a text in a column that was measured to fit it.
const TOLERANCE: f32 = 0.01;
/// Each try at fitting a box makes the type this much of what it was.
const SHRINK: f32 = 0.93;
/// A text shrinks this far, at most, to keep its words whole.
const SMALLEST_UNBROKEN: f32 = 0.6;
/// Fitting gives up here, so that it ends even for a box with no room.
const SMALLEST_FITTED: f32 = 0.01;
/// In text without spaces, a line does not end with an opener or start with a closer.
const OPENERS: &str = "([“‘（［｛「『【〈《〔";
const CLOSERS: &str =
    ")]”’,.:;!?…）］｝」』】〉》〕、。，．：；！？・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ";

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub(super) weight: Weight,
    pub(super) size: f32,
    pub(super) ink: Ink,
    line_height: f32,
}

impl Style {
    pub const fn regular(size: f32) -> Self {
        Self { weight: Weight::Regular, size, ink: Ink::BLACK, line_height: size * LEADING }
    }

    pub const fn bold(size: f32) -> Self {
        Self { weight: Weight::Bold, ..Self::regular(size) }
    }

    pub const fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Shares the baselines of a larger style beside it.
    pub const fn in_line_with(self, larger: Self) -> Self {
        Self { line_height: larger.line_height, ..self }
    }

    fn width_of(self, character: char) -> f32 {
        fonts::find(character, self.weight).map_or(0.0, |(_, glyph)| glyph.width * self.size)
    }
}

/// A measured line of text in one style, all of which can be drawn.
#[derive(Debug, Clone)]
pub struct Text {
    pub(super) content: String,
    pub(super) style: Style,
    pub width: f32,
}

impl Text {
    pub fn new(content: &str, style: Style) -> Self {
        Self::measured(fonts::printable(content), style)
    }

    fn measured(content: String, style: Style) -> Self {
        let width = content.chars().map(|character| style.width_of(character)).sum();
        Self { content, style, width }
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty()
    }

    pub fn height(&self) -> f32 {
        self.style.line_height
    }

    pub(super) fn baseline(&self) -> f32 {
        self.height() * BASELINE
    }

    /// The width of the widest part that has no place to break.
    pub(super) fn widest_word(&self) -> f32 {
        let (mut widest, mut word, mut previous) = (0.0_f32, 0.0, ' ');
        for character in self.content.chars() {
            if previous == ' ' || (previous != '-' && may_break(previous, character)) {
                word = 0.0;
            }
            word += self.style.width_of(character);
            widest = widest.max(word);
            previous = character;
        }
        widest
    }

    pub(super) fn scaled(mut self, scale: f32) -> Self {
        self.style.size *= scale;
        self.style.line_height *= scale;
        self.width *= scale;
        self
    }

    /// Breaks the text into lines no wider than `width`: where [`may_break`] allows, and inside a word
    /// only if it is too long for a line of its own. An empty text is one empty line.
    pub fn wrap(self, width: f32) -> Vec<Self> {
        self.wrap_after(0.0, width)
    }

    /// Likewise, with part of the first line taken. That line is left empty if no word fits on it.
    pub(super) fn wrap_after(self, mut taken: f32, width: f32) -> Vec<Self> {
        if self.width <= width - taken + TOLERANCE {
            return vec![self];
        }
        let mut lines = Vec::new();
        let mut rest = self.content.as_str();
        loop {
            let (line, after) = rest.split_at(self.end_of_line(rest, std::mem::take(&mut taken), width));
            lines.push(Self::measured(line.trim_end().to_owned(), self.style));
            rest = after.trim_start();
            if rest.is_empty() {
                return lines;
            }
        }
    }

    /// Where the first line of `text` ends. A whole line takes one character at least, however narrow it is.
    fn end_of_line(&self, text: &str, taken: f32, width: f32) -> usize {
        let mut used = taken;
        let mut last_break = (taken > 0.0).then_some(0);
        let mut previous = None;
        for (at, character) in text.char_indices() {
            if previous.replace(character).is_some_and(|previous| may_break(previous, character)) {
                last_break = Some(at);
            }
            let advance = self.style.width_of(character);
            used += advance;
            // An accent has no width, and stays with its letter.
            if used > width + TOLERANCE && (at > 0 || taken > 0.0) && advance > 0.0 {
                return last_break.unwrap_or(at);
            }
        }
        text.len()
    }
}

fn may_break(before: char, after: char) -> bool {
    let unspaced = (is_unspaced(before) || is_unspaced(after))
        && !OPENERS.contains(before)
        && !CLOSERS.contains(after)
        && !is_combining_mark(after);
    // A hyphen before a digit is a minus sign.
    after == ' ' || (before == '-' && after.is_alphabetic()) || unspaced
}

/// Chinese and Japanese put no spaces between words, and break between characters. Korean has spaces.
fn is_unspaced(character: char) -> bool {
    matches!(u32::from(character), 0x2E80..=0x312F | 0x3190..=0x9FFF | 0xF900..=0xFAFF | 0xFF01..=0xFF9F)
}

/// Wraps `texts` to `width`, and shrinks them until they are no taller than `most`. Empty ones are left out.
pub fn fitted(texts: impl IntoIterator<Item = Text>, width: f32, most: f32) -> Vec<Text> {
    let unbroken = |text: Text| {
        let scale = if text.width > width { width / text.widest_word() } else { 1.0 };
        if (SMALLEST_UNBROKEN..1.0).contains(&scale) { text.scaled(scale) } else { text }
    };
    let texts: Vec<Text> = texts.into_iter().filter(|text| !text.is_empty()).map(unbroken).collect();
    let mut scale = 1.0;
    loop {
        let lines: Vec<Text> = texts.iter().flat_map(|text| text.clone().scaled(scale).wrap(width)).collect();
        if height(&lines) <= most + TOLERANCE || scale < SMALLEST_FITTED {
            return lines;
        }
        scale *= SHRINK;
    }
}

/// The height of lines set one under another.
pub fn height<'a>(lines: impl IntoIterator<Item = &'a Text>) -> f32 {
    lines.into_iter().map(Text::height).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const STYLE: Style = Style::regular(10.0);

    fn lines(text: &str, as_wide_as: &str) -> Vec<String> {
        let width = Text::new(as_wide_as, STYLE).width;
        Text::new(text, STYLE).wrap(width).into_iter().map(|line| line.content).collect()
    }

    #[test]
    fn digits_are_as_wide_as_the_font_says() {
        assert!((Text::new("10", STYLE).width - 11.44).abs() < 0.001);
    }

    #[test]
    fn lines_break_at_spaces_and_after_hyphens() {
        assert_eq!(lines("Ada Quill", "Ada Quill"), ["Ada Quill"]);
        assert_eq!(lines("Ada Quill Marsh", "Ada Quill"), ["Ada Quill", "Marsh"]);
        assert_eq!(lines("Ada Quill-Marsh", "Ada Quill-Ma"), ["Ada Quill-", "Marsh"]);
        assert_eq!(lines("lost -300", "lost -3"), ["lost", "-300"]);
    }

    #[test]
    fn text_without_spaces_breaks_between_characters_but_not_at_the_wrong_side_of_punctuation() {
        assert_eq!(lines("A 山田太郎", "A 山田"), ["A 山田", "太郎"]);
        assert_eq!(lines("山田太。郎", "山田太"), ["山田", "太。郎"]);
        assert_eq!(lines("山田「太」", "山田太"), ["山田", "「太」"]);
        assert_eq!(lines("김 민준", "김 민"), ["김", "민준"]);
    }

    #[test]
    fn a_word_breaks_only_if_it_is_longer_than_a_line() {
        assert_eq!(lines("1 2345678", "000"), ["1", "234", "567", "8"]);
    }

    #[test]
    fn with_no_room_each_line_takes_one_letter_and_its_accents() {
        assert_eq!(lines("aq\u{301} b", ""), ["a", "q\u{301}", "b"]);
    }
}
