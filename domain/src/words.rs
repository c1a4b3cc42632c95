//! Small pieces of English for messages.

use std::fmt::Display;

/// In characters. Any name that Adjutant accepts fits whole.
const LONGEST_QUOTATION: usize = 100;

/// "a, b and c", with `last` as the joining word.
pub(crate) fn series(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let end = items.pop().unwrap_or_default();
    if items.is_empty() { end } else { format!("{} {last} {end}", items.join(", ")) }
}

/// What a user typed, in quotation marks, and cut short if it would swamp a message.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTATION).collect();
    format!("“{shown}{}”", if shown.len() < text.len() { "…" } else { "" })
}

/// "1 stand", "3 stands", "3 aircraft".
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural: &str = match noun {
        _ if count == N::from(1) || noun.ends_with("aircraft") => "",
        "match" => "es",
        _ => "s",
    };
    format!("{count} {noun}{plural}")
}

/// "4,096".
pub(crate) fn with_commas(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}

/// "+2", "0" or "−1".
pub(crate) fn signed(value: i32) -> String {
    match value {
        ..0 => format!("−{}", value.unsigned_abs()),
        0 => "0".to_owned(),
        1.. => format!("+{value}"),
    }
}

/// Numbers the names that occur more than once: "Tanks (1)", "Tanks (2)".
pub(crate) fn told_apart(names: &[String]) -> Vec<String> {
    let label = |(place, name): (usize, &String)| {
        let among = |names: &[String]| names.iter().filter(|other| *other == name).count();
        if among(names) == 1 { name.clone() } else { format!("{name} ({})", among(&names[..=place])) }
    };
    names.iter().enumerate().map(label).collect()
}

/// Each item once, in the order first met.
pub(crate) fn each_once<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
