//! What different spellings of a text have in common.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What two spellings share if they differ only in letter case. The database's C locale cannot fold it.
pub fn fold_case(text: &str) -> String {
    text.trim().to_lowercase().nfc().collect()
}

/// Lower case, with no accents and single spaces. Names are sorted by it, on screen and on paper, since it
/// files them where a reader of English would look.
pub fn plain(text: &str) -> String {
    let letters = text.nfkd().filter(|&c| !is_combining_mark(c) && !is_invisible(c));
    let mut plain = String::new();
    for letter in letters.flat_map(char::to_lowercase) {
        // Unicode does not take these apart.
        match letter {
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ß' => plain.push_str("ss"),
            'þ' => plain.push_str("th"),
            'đ' | 'ð' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'ς' => plain.push('σ'),
            other => plain.push(other),
        }
    }
    plain.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// For a search: whether each word that was `typed` is somewhere in the `texts`.
pub fn has_words(texts: &[&str], typed: &str) -> bool {
    let (all, typed): (String, String) = (plain(&texts.join(" ")), plain(typed));
    typed.split(' ').all(|word| all.contains(word))
}

/// Soft hyphens, joiners, direction marks, Korean fillers, variation selectors and the byte-order mark.
pub fn is_invisible(character: char) -> bool {
    matches!(u32::from(character),
        0xAD | 0x34F | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F
        | 0xFEFF | 0xFFA0 | 0xE_0100..=0xE_01EF)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_as_if_they_had_no_accents_strokes_or_stray_spaces() {
        let sorted = [
            "Ada Pike",
            "Ada  Quill",
            "Æsa",
            "Agnes",
            "émile",
            "Eve",
            "Łukasz",
            "Luz",
            "\u{200E}Mia",
            "Øystein",
            "Pip",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by_key(|name| plain(name));
        assert_eq!(names, sorted);
    }
}
