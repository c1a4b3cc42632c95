//! Comparing what people type, and small pieces of English.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

/// Makes text alike that differs only in case, spacing, how accents are encoded, or the style of
/// its quotes and dashes.
pub(super) fn folded(text: &str) -> String {
    let lower: String = text.to_lowercase().nfc().collect();
    let plain = lower.replace(['“', '”', '″'], "\"").replace(['‘', '’'], "'");
    plain.replace(['–', '—'], "-").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Only the letters and digits, in lower case.
pub(super) fn squashed(text: &str) -> String {
    text.to_lowercase().replace('½', "half").nfc().filter(|letter| letter.is_alphanumeric()).collect()
}

/// "a, b and c", with `last` as the joining word.
pub(super) fn series(items: impl IntoIterator<Item = impl ToString>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let end = items.pop().unwrap_or_default();
    if items.is_empty() { end } else { format!("{} {last} {end}", items.join(", ")) }
}

/// What a user typed, in quotation marks, and cut short if it would swamp a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(100).and_then(|(end, _)| text.get(..end)) {
        Some(start) => format!("“{start}…”"),
        None => format!("“{text}”"),
    }
}

/// "1 stand", "3 stands".
pub(super) fn counted(count: u32, noun: &str) -> String {
    let plural = if count == 1 || noun.ends_with("aircraft") { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Numbers the names that occur more than once: "Tanks (1)", "Tanks (2)".
pub(super) fn told_apart(names: &[String]) -> Vec<String> {
    let label = |(place, name): (usize, &String)| {
        let among = |names: &[String]| names.iter().filter(|other| *other == name).count();
        if among(names) == 1 { name.clone() } else { format!("{name} ({})", among(&names[..=place])) }
    };
    names.iter().enumerate().map(label).collect()
}

/// Each text once, in the order first met.
pub(super) fn distinct<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen: HashSet<String> = HashSet::new();
    texts.into_iter().filter(|text| seen.insert(folded(text))).collect()
}

/// The name that was typed, or `otherwise` if it is blank.
pub(super) fn named(typed: &str, otherwise: &str) -> String {
    if typed.trim().is_empty() { otherwise } else { typed.trim() }.to_owned()
}
