//! Wording and ordering that several documents share.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::layout::printable;

/// A box to tick with a pencil.
pub const BOX: &str = "☐";

/// The phrases that are not empty, with dots between them.
pub fn joined(phrases: impl IntoIterator<Item: AsRef<str>>) -> String {
    let phrases: Vec<_> = phrases.into_iter().collect();
    let filled: Vec<&str> = phrases.iter().map(AsRef::as_ref).filter(|phrase| !phrase.is_empty()).collect();
    filled.join(" · ")
}

/// A warning with a sign before it, or nothing if there is none.
pub fn warning(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("⚠ {text}") }
}

/// A name without case or accents, which files it where a reader of English would look.
pub fn alphabetical(name: &str) -> String {
    let mut key = String::new();
    for letter in printable(name).nfkd().filter(|&mark| !is_combining_mark(mark)).flat_map(char::to_lowercase)
    {
        // Unicode does not take these apart.
        match letter {
            'æ' => key.push_str("ae"),
            'œ' => key.push_str("oe"),
            'ß' => key.push_str("ss"),
            'þ' => key.push_str("th"),
            'đ' | 'ð' => key.push('d'),
            'ħ' => key.push('h'),
            'ı' => key.push('i'),
            'ł' => key.push('l'),
            'ø' => key.push('o'),
            'ς' => key.push('σ'),
            other => key.push(other),
        }
    }
    key
}
