//! The built-in fonts: which one draws a character, how wide it is, and what stands in when none can.

use std::collections::HashMap;
use std::sync::LazyLock;

use adjutant_domain::text::is_invisible;
use printpdf::ParsedFont;
use unicode_normalization::UnicodeNormalization;

/// Printed in place of a character that cannot be drawn.
pub const MISSING: char = char::REPLACEMENT_CHARACTER;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

/// One font file.
pub struct Face {
    pub name: &'static str,
    pub file: &'static [u8],
    glyphs: HashMap<char, Glyph>,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: u16,
    /// As a fraction of the type size.
    pub width: f32,
}

static NOTO: LazyLock<Face> = LazyLock::new(|| {
    Face::read("NotoSans-Regular", include_bytes!("../../../assets/fonts/NotoSans-Regular.ttf"))
});
static NOTO_BOLD: LazyLock<Face> =
    LazyLock::new(|| Face::read("NotoSans-Bold", include_bytes!("../../../assets/fonts/NotoSans-Bold.ttf")));
static DEJAVU: LazyLock<Face> = LazyLock::new(|| Face::read("DejaVuSans", dejavu::sans::regular()));
static DEJAVU_BOLD: LazyLock<Face> = LazyLock::new(|| Face::read("DejaVuSans-Bold", dejavu::sans::bold()));
/// Chinese, Japanese and Korean. The first font of the collection is the proportional one.
static MICRO_HEI: LazyLock<Face> = LazyLock::new(|| {
    Face::read("WenQuanYiMicroHei", include_bytes!("../../../assets/fonts/wqy-microhei.ttc"))
});

// Faces in order of preference, each read only when those before it lack a character. The bold chain
// ends in regular faces, which have characters that the bold ones lack.
static REGULAR_CHAIN: &[&LazyLock<Face>] = &[&NOTO, &DEJAVU, &MICRO_HEI];
static BOLD_CHAIN: &[&LazyLock<Face>] = &[&NOTO_BOLD, &DEJAVU_BOLD, &DEJAVU, &MICRO_HEI];

impl Face {
    /// A file that cannot be read has no glyphs, so the chain passes over it.
    fn read(name: &'static str, file: &'static [u8]) -> Self {
        let mut glyphs = HashMap::new();
        if let Some(font) = ParsedFont::from_bytes(file, 0, &mut Vec::new()) {
            let em = f32::from(font.units_per_em);
            glyphs.extend(font.codepoint_to_glyph.iter().filter(|&(_, &id)| id != 0).filter_map(
                |(&code, &id)| {
                    let width = f32::from(font.get_glyph_width(id)?) / em;
                    Some((char::from_u32(code)?, Glyph { id, width }))
                },
            ));
        }
        Self { name, file, glyphs }
    }
}

/// The first face of this weight that can draw `character`, and its glyph there.
pub fn find(character: char, weight: Weight) -> Option<(&'static Face, Glyph)> {
    let chain = match weight {
        Weight::Regular => REGULAR_CHAIN,
        Weight::Bold => BOLD_CHAIN,
    };
    chain
        .iter()
        .map(|face| LazyLock::force(face))
        .find_map(|face| Some((face, *face.glyphs.get(&character)?)))
}

/// `text` as it will be printed: composed, with single spaces between its words, and with [`MISSING`] for
/// each character that cannot be drawn.
pub fn printable(text: &str) -> String {
    let is_plain = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic());
    if text.split(' ').all(is_plain) {
        return text.to_owned();
    }
    let visible: String = text.chars().filter(|&character| !is_invisible(character)).nfc().collect();
    let words: Vec<String> =
        visible.split_whitespace().map(|word| word.chars().map(drawn).collect()).collect();
    if words.is_empty() && !text.trim().is_empty() {
        return MISSING.to_string();
    }
    words.join(" ")
}

fn drawn(character: char) -> char {
    let drawable =
        !character.is_control() && !is_right_to_left(character) && find(character, Weight::Regular).is_some();
    if drawable { character } else { MISSING }
}

/// The blocks that Unicode keeps for right-to-left scripts. DejaVu has some of their letters, but they
/// would be set backwards and unjoined.
fn is_right_to_left(character: char) -> bool {
    matches!(u32::from(character),
        0x590..=0x8FF | 0xFB1D..=0xFDFF | 0xFE70..=0xFEFC | 0x1_0800..=0x1_0FFF | 0x1_E800..=0x1_EFFF)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_can_be_drawn_can_be_drawn_in_bold() {
        let characters = REGULAR_CHAIN.iter().flat_map(|face| face.glyphs.keys());
        assert!(characters.clone().count() > 5000);
        assert_eq!(characters.filter(|&&character| find(character, Weight::Bold).is_none()).count(), 0);
    }
}
