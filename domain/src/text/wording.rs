//! Wording that pages, paper and messages share.

use std::fmt::Display;

use crate::words::{counted, series};

/// "1 game", "2 games".
pub fn count(number: usize, noun: &str) -> String {
    counted(number, noun)
}

/// "1, 2 and 3". A long list ends in "and 40 more".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 8;
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if words.len() > SHOWN + 1 {
        let rest = words.split_off(SHOWN).len();
        words.push(format!("{rest} more"));
    }
    series(words, "and")
}

/// The phrases that are not empty, with dots between them.
pub fn joined(phrases: &[impl AsRef<str>]) -> String {
    let filled: Vec<&str> = phrases.iter().map(AsRef::as_ref).filter(|phrase| !phrase.is_empty()).collect();
    filled.join(" · ")
}

/// A name without its first capital, unless it is an abbreviation: "touchdowns", but "VP".
pub fn in_sentence(name: &str) -> String {
    let mut letters = name.chars();
    match letters.next() {
        Some(first) if !letters.clone().any(char::is_uppercase) => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => name.to_owned(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!([list(1..=1), list(1..=3)], ["1", "1, 2 and 3"]);
        assert_eq!(list(1..=20), "1, 2, 3, 4, 5, 6, 7, 8 and 12 more");
    }
}
