//! The pieces of one line of a builder's text.

use crate::list_files::{Cost, bounds, names};

pub(super) const ROUND: [char; 2] = ['(', ')'];
pub(super) const SQUARE: [char; 2] = ['[', ']'];
const BULLETS: [char; 7] = ['•', '◦', '·', '▪', '-', '*', '.'];

/// A line such as "Name (95 pts): gear".
#[derive(Clone, Copy)]
pub(super) struct Priced<'a> {
    pub name: &'a str,
    pub cost: Cost,
    pub rest: &'a str,
}

/// Splits a line at the first brackets that hold points. They may hold other costs too: "[4 PL, 80 pts]".
pub(super) fn priced(line: &str, [open, close]: [char; 2]) -> Option<Priced<'_>> {
    let mut start: usize = 0;
    for (end, _) in line.match_indices(close) {
        if let Some((before, inside)) = line[start..end].rsplit_once(open)
            && let Some(cost) = inside.split(", ").find_map(points)
        {
            let name: &str = line[..start + before.len()].trim();
            return Some(Priced { name, cost, rest: line[end + 1..].trim_start_matches([':', ' ']) });
        }
        start = end + 1;
    }
    None
}

/// "1,985 Points" or "95pts". Not "+15 pts", which is already in the price of a unit.
pub(super) fn points(text: &str) -> Option<Cost> {
    let (digits, word) = text.split_at(text.find(char::is_alphabetic)?);
    if names::means_points(word) { number(digits.trim()) } else { None }
}

/// "1985", "1,985", "1 985", "12.5" or "-5". Three digits after a separator are thousands.
pub(super) fn number(text: &str) -> Option<Cost> {
    let (sign, unsigned) = text.strip_prefix(['-', '−']).map_or(("", text), |rest| ("-", rest));
    let (whole, decimals) = match unsigned.rsplit_once(['.', ',']) {
        Some((whole, decimals)) if decimals.len() < 3 && is_digits(decimals) => (whole, decimals),
        _ => (unsigned, "0"),
    };
    let groups: Vec<&str> = whole.split([',', '.', ' ']).collect();
    if !groups.iter().all(|group| is_digits(group)) || groups.iter().skip(1).any(|group| group.len() != 3) {
        return None;
    }
    format!("{sign}{}.{decimals}", groups.concat()).parse().ok()
}

/// "10x Name" as its number and its name.
pub(super) fn times(text: &str) -> Option<(u32, &str)> {
    let (first, name) = text.split_once(' ')?;
    Some((count(first.strip_suffix(['x', 'X', '×'])?)?, name))
}

/// "10 Name" or "10x Name" as its number and its name.
pub(super) fn numbered(text: &str) -> Option<(u32, &str)> {
    let (first, name) = text.split_once(' ')?;
    count(first).map(|count| (count, name)).or_else(|| times(text))
}

/// The gear in "4 with Spear, Shield".
pub(super) fn carried(text: &str) -> Option<&str> {
    numbered(text)?.1.strip_prefix("with ")
}

/// What follows the bullet, if the line begins with one.
pub(super) fn bulleted(line: &str) -> Option<&str> {
    line.strip_prefix(BULLETS).map(str::trim)
}

/// Splits at commas, but not at those inside brackets.
pub(super) fn items(text: &str) -> impl Iterator<Item = &str> {
    let mut open: usize = 0;
    let ends_item = move |letter: char| {
        match letter {
            '(' | '[' => open += 1,
            ')' | ']' => open = open.saturating_sub(1),
            _ => {}
        }
        letter == ',' && open == 0
    };
    text.split(ends_item).map(str::trim)
}

/// A row such as "===" or "+++++".
pub(super) fn is_row_of(mark: char, line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|letter| letter == mark)
}

/// A heading such as "OTHER DATASHEETS".
pub(super) fn is_in_capitals(line: &str) -> bool {
    line.starts_with(char::is_uppercase) && !line.contains(char::is_lowercase)
}

/// The line that a builder adds under a list, to name itself.
pub(super) fn is_signature(line: &str) -> bool {
    begins(line, "exported with ") || begins(line, "created with ")
}

/// In any letter case.
pub(super) fn begins(line: &str, words: &str) -> bool {
    line.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
}

fn count(text: &str) -> Option<u32> {
    text.parse().ok().filter(|count| is_digits(text) && *count <= bounds::COUNT)
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
