//! Cleaning and checking what people type.

use std::fmt::Display;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::{fold_case, is_invisible, plain};
use crate::refusal::{Refusal, Result};

pub const LONGEST_NAME: usize = 100;
pub const ID_RULE: &str = "Use 1 to 40 small letters, digits, - or _.";
const LONGEST_ID: usize = 40;
const LONGEST_EMAIL: usize = 254;
const BRAILLE_BLANK: char = '\u{2800}';

/// One line of text, trimmed and in NFC. Blank is `None`.
pub fn line(field: &str, typed: Option<&str>, longest: usize) -> Result<Option<String>> {
    let text: String = typed.unwrap_or_default().trim().nfc().collect();
    let label = label(field);
    let length = text.chars().count();
    if length > longest {
        let detail = format!("The {label} has {length} characters, and the limit is {longest}. Shorten it.");
        return Err(Refusal::invalid(detail).at(field));
    }
    if text.chars().any(char::is_control) {
        let detail =
            format!("The {label} contains a line break, tab or other hidden character. Type it again.");
        return Err(Refusal::invalid(detail).at(field));
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// Several lines, cleaned as [`line`] cleans one.
pub fn paragraphs(field: &str, typed: Option<&str>, longest: usize) -> Result<Option<String>> {
    let typed: String = typed.unwrap_or_default().trim().replace('\t', "    ");
    let lines: Vec<&str> = typed.lines().collect();
    line(field, Some(&lines.join(" ")), longest)?;
    let text: String = lines.join("\n").nfc().collect();
    Ok(Some(text).filter(|text| !text.is_empty()))
}

pub fn required_line(field: &str, typed: &str, longest: usize) -> Result<String> {
    line(field, Some(typed), longest)?.ok_or_else(|| missing(field))
}

pub fn name(field: &str, typed: &str) -> Result<String> {
    required_line(field, typed, LONGEST_NAME)
}

/// For a new name. One with nothing to see cannot be picked from a list, and a direction mark that is left open
/// turns round whatever follows it on a page.
pub fn check_visible(field: &str, text: &str) -> Result<()> {
    let label = label(field);
    if text.chars().all(|c| c.is_whitespace() || is_invisible(c) || c == BRAILLE_BLANK) {
        return Err(
            Refusal::invalid(format!("The {label} has only invisible characters. Type it again.")).at(field)
        );
    }
    if text.contains(|c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')) {
        let detail =
            format!("The {label} has a hidden mark that changes the direction of the text. Type it again.");
        return Err(Refusal::invalid(detail).at(field));
    }
    Ok(())
}

pub fn email(typed: Option<&str>) -> Result<Option<String>> {
    let Some(address) = line("email", typed, LONGEST_EMAIL)? else { return Ok(None) };
    let is_plain =
        |part: &str| !part.is_empty() && !part.contains(|c: char| c.is_whitespace() || "@,;<>".contains(c));
    match address.split_once('@') {
        Some((user, host)) if is_plain(user) && is_plain(host) => Ok(Some(address)),
        _ => Err(Refusal::invalid(format!(
            "“{address}” is not an email address. It should look like ada@example.org."
        ))
        .at("email")),
    }
}

pub fn required_email(typed: &str) -> Result<String> {
    email(Some(typed))?.ok_or_else(|| missing("email"))
}

/// What a typed address is looked up by.
pub fn email_key(typed: &str) -> Result<String> {
    Ok(fold_case(&required_email(typed)?))
}

pub fn missing(field: &str) -> Refusal {
    Refusal::invalid(format!("The {} is missing. Fill it in.", label(field))).at(field)
}

pub fn check_range<T: PartialOrd + Display>(field: &str, value: T, allowed: RangeInclusive<T>) -> Result<()> {
    if allowed.contains(&value) {
        return Ok(());
    }
    let (least, most) = allowed.into_inner();
    Err(Refusal::invalid(format!(
        "{value} is out of range for {}. Choose from {least} to {most}.",
        label(field)
    ))
    .at(field))
}

pub fn is_id(id: &str) -> bool {
    (1..=LONGEST_ID).contains(&id.len())
        && id.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_'))
}

/// An id that suits a name and is not taken, with `joint` between its words.
pub fn id_for(name: &str, joint: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let letters: String = plain(name).replace(['\'', '’'], "");
    let words: Vec<&str> =
        letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut stem: String = words.join(joint);
    stem.truncate(LONGEST_ID - 6);
    if stem.is_empty() {
        stem.push_str("own");
    }
    let (mut id, mut number): (String, u32) = (stem.clone(), 1);
    while is_taken(&id) {
        number += 1;
        id = format!("{stem}{joint}{number}");
    }
    id
}

/// A field's name in words: `pairing.club_apart_rounds` is "club apart rounds".
pub fn label(field: &str) -> String {
    field.rsplit('.').next().unwrap_or(field).replace('_', " ")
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
}
