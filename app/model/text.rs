//! Cleaning what people type, and wording what they read.

use std::fmt::Display;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::error::{Error, Result};

pub const LONGEST_NAME: usize = 100;
const LONGEST_EMAIL: usize = 254;

/// One line of text, trimmed and in NFC. Blank is `None`.
pub fn line(field: &str, typed: Option<&str>, longest: usize) -> Result<Option<String>> {
    let text: String = typed.unwrap_or_default().trim().nfc().collect();
    let label = label(field);
    let length = text.chars().count();
    if length > longest {
        let detail = format!("The {label} has {length} characters, and the limit is {longest}. Shorten it.");
        return Err(Error::invalid(detail).at(field));
    }
    if text.chars().any(char::is_control) {
        let detail =
            format!("The {label} contains a line break, tab or other hidden character. Type it again.");
        return Err(Error::invalid(detail).at(field));
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// Several lines, cleaned as [`line`] cleans one.
pub fn paragraphs(field: &str, typed: Option<&str>, longest: usize) -> Result<Option<String>> {
    let typed = typed.unwrap_or_default().trim().replace('\t', "    ");
    line(field, Some(&typed.lines().collect::<Vec<&str>>().join(" ")), longest)?;
    Ok(Some(typed.lines().collect::<Vec<&str>>().join("\n").nfc().collect::<String>())
        .filter(|text| !text.is_empty()))
}

pub fn name(field: &str, typed: &str) -> Result<String> {
    line(field, Some(typed), LONGEST_NAME)?.ok_or_else(|| missing(field))
}

pub fn email(typed: Option<&str>) -> Result<Option<String>> {
    let Some(address) = line("email", typed, LONGEST_EMAIL)? else { return Ok(None) };
    let plain =
        |part: &str| !part.is_empty() && !part.contains(|c: char| c.is_whitespace() || "@,;<>".contains(c));
    match address.split_once('@') {
        Some((user, host)) if plain(user) && plain(host) => Ok(Some(address)),
        _ => Err(Error::invalid(format!(
            "“{address}” is not an email address. It should look like ada@example.org."
        ))
        .at("email")),
    }
}

pub fn missing(field: &str) -> Error {
    Error::invalid(format!("The {} is missing. Fill it in.", label(field))).at(field)
}

pub fn check_range<T: PartialOrd + Display>(field: &str, value: T, allowed: RangeInclusive<T>) -> Result<()> {
    if allowed.contains(&value) {
        return Ok(());
    }
    let (least, most) = allowed.into_inner();
    Err(Error::invalid(format!(
        "{value} is out of range for {}. Choose from {least} to {most}.",
        label(field)
    ))
    .at(field))
}

/// A field's name in words: `pairing.club_apart_rounds` is "club apart rounds".
pub fn label(field: &str) -> String {
    field.rsplit('.').next().unwrap_or(field).replace('_', " ")
}

/// What two spellings share if they differ only in letter case. The database's C locale cannot fold it.
pub fn fold_case(text: &str) -> String {
    text.trim().to_lowercase().nfc().collect()
}

/// Lower case with no accents, for sorting names and making addresses.
pub fn plain(text: &str) -> String {
    text.to_lowercase().nfd().filter(|c| !is_combining_mark(*c)).collect()
}

/// "1 game", "2 games".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "1, 2 and 3". A long list ends in "and 40 more".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 8;
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if words.len() > SHOWN + 1 {
        let rest = words.split_off(SHOWN).len();
        words.push(format!("{rest} more"));
    }
    match words.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_trimmed_and_composed_but_otherwise_kept() {
        assert_eq!(name("name", "  Zoe\u{308}  o'NEILL\u{a0}").unwrap(), "Zoë  o'NEILL");
        assert!(name("name", &"é".repeat(100)).is_ok());
        for bad in ["", " \t", "a\0b", "a\nb", &"é".repeat(101)] {
            assert_eq!(name("name", bad).unwrap_err().field.as_deref(), Some("name"));
        }
    }

    #[test]
    fn lists_read_as_english() {
        assert_eq!([list(1..=1), list(1..=3)], ["1", "1, 2 and 3"]);
        assert_eq!(list(1..=20), "1, 2, 3, 4, 5, 6, 7, 8 and 12 more");
    }
}
