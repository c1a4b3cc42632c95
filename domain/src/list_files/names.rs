//! Making names fit to store, and knowing the words that builders use.

use super::bounds;
use crate::text::is_invisible;

/// In English, German, Spanish and Italian. French uses the English words.
const POINTS: &[&str] =
    &["pts", "pt", "points", "point", "punkte", "pkt", "puntos", "ptos", "punti", "tv", "soulstones"];
/// Words in the headings under which builders keep a list's settings.
const SETTINGS: &[&str] = &["configuration", "army composition", "allegiance", "no force org"];

/// One line with single spaces and nothing hidden, cut short with "…" to `limit` characters.
pub(super) fn tidy(text: &str, limit: usize) -> String {
    let mut shown: String = String::new();
    for letter in text.chars() {
        if letter.is_whitespace() {
            if !shown.is_empty() && !shown.ends_with(' ') {
                shown.push(' ');
            }
        } else if !letter.is_control() && !is_invisible(letter) {
            shown.push(letter);
        }
    }
    let shown: &str = shown.trim_end();
    if shown.chars().count() <= limit {
        return shown.to_owned();
    }
    let start: String = shown.chars().take(limit - 1).collect();
    format!("{}…", start.trim_end())
}

/// As [`tidy`], but blank is `None`.
pub(super) fn filled(text: &str, limit: usize) -> Option<String> {
    Some(tidy(text, limit)).filter(|name| !name.is_empty())
}

pub(super) fn unit(text: &str) -> String {
    filled(text, bounds::NAME).unwrap_or_else(|| "Unnamed".to_owned())
}

/// "pts", " Points" or "Point(s)", but not "Command Points".
pub(super) fn means_points(name: &str) -> bool {
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    POINTS.iter().any(|word| letters.eq_ignore_ascii_case(word))
}

pub(super) fn means_settings(heading: &str) -> bool {
    let heading: String = heading.to_lowercase();
    SETTINGS.iter().any(|word| heading.contains(word))
}

pub(super) fn means_detachment(label: &str) -> bool {
    ["detachment", "detachments", "detachment choice"]
        .iter()
        .any(|word| label.trim().eq_ignore_ascii_case(word))
}
