//! Comparing and tidying what people type.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

/// Makes text alike that differs only in case, spacing, how accents are encoded, or the style of
/// its quotes and dashes.
pub(crate) fn folded(text: &str) -> String {
    let lower: String = text.to_lowercase().nfc().collect();
    let plain = lower.replace(['“', '”', '″'], "\"").replace(['‘', '’'], "'");
    plain.replace(['–', '—'], "-").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Only the letters and digits, in lower case.
pub(crate) fn squashed(text: &str) -> String {
    text.to_lowercase().replace('½', "half").nfc().filter(|letter| letter.is_alphanumeric()).collect()
}

/// Each text once, in the order first met.
pub(crate) fn distinct<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen: HashSet<String> = HashSet::new();
    texts.into_iter().filter(|text| seen.insert(folded(text))).collect()
}

/// The name that was typed, or `otherwise` if it is blank.
pub(crate) fn named(typed: &str, otherwise: &str) -> String {
    if typed.trim().is_empty() { otherwise } else { typed.trim() }.to_owned()
}

/// The lines of some typed text that are not blank.
pub(crate) fn paragraphs(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned)
}
