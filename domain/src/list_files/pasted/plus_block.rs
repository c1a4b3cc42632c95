//! The form that many tournaments ask for: a block of facts between rows of `+`, then the units.

use super::line::{self, Priced, ROUND, SQUARE};
use super::units::Units;
use crate::list_files::{Cost, ReadList, Source};

const TOTAL: &str = "total army points";
const DETACHMENT: &str = "detachment";
const FACTION: &str = "faction keyword";

pub(super) fn read(lines: &[&str]) -> Option<ReadList> {
    let is_row = |text: &&str| line::is_row_of('+', text);
    let lines: &[&str] = &lines[lines.iter().position(is_row)?..];
    let total_line: usize = lines.iter().position(|text| fact(text, TOTAL).is_some())?;
    let (block, body) = lines.split_at(total_line + lines[total_line..].iter().position(is_row)?);
    // Two lists pasted together have no one total.
    if body.iter().any(|text| fact(text, TOTAL).is_some()) {
        return None;
    }
    let total: &str = fact(block[total_line], TOTAL)?;
    let stated: Option<Cost> = line::points(total).or_else(|| line::number(total));
    let faction: Option<&str> = block.iter().find_map(|text| fact(text, FACTION));

    let mut units: Units = Units::default();
    for text in body {
        if text.starts_with('+') || units.take_as_details(text) {
            continue;
        }
        if let Some(priced) = line::priced(text, ROUND).or_else(|| line::priced(text, SQUARE)) {
            units.add_priced(Priced { name: without_label(priced.name), ..priced }, line::times);
        } else if line::times(text).is_some() {
            units.add_details(text);
        } else if line::is_in_capitals(text) {
            units.heading(text);
        }
    }
    let detachment: Option<&str> = block.iter().find_map(|text| fact(text, DETACHMENT));
    Some(units.into_list(Source::PlusBlock, faction.as_slice(), stated)?.with_detachment(detachment))
}

/// The value in "+ KEY: value".
fn fact<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (label, value) = text.strip_prefix('+')?.split_once(':')?;
    label.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// Drops "Char1:".
fn without_label(name: &str) -> &str {
    match name.split_once(':') {
        Some((label, rest)) if line::is_digits(label.trim_start_matches(char::is_alphabetic).trim()) => {
            rest.trim()
        }
        _ => name,
    }
}
