//! Mends the quotation marks of typed and exported text, so that a CSV reader takes them as they were meant.

/// Put at the start of each quoted cell, since the reader does not say which cells were quoted.
/// The text must not hold this character already.
pub(super) const QUOTED: char = '\u{FEFF}';

pub(super) struct Mended {
    pub text: String,
    /// Whether the text was cut short at a quotation that never closes, which is then in its last row.
    pub unclosed: bool,
}

pub(super) fn mend(mut rest: &str, separator: char) -> Mended {
    let padding = |c: char| c != separator && matches!(c, ' ' | '\t' | '\u{A0}');
    let ends = [separator, '\n'];
    let mut text = String::with_capacity(rest.len());
    while let Some((before, quoted)) = rest.split_once('"') {
        text.push_str(before);
        // ="007" is how programs stop Excel from making a number of a cell.
        let lead =
            text.strip_suffix(|c| c == '=' && c != separator).unwrap_or(&text).trim_end_matches(padding);
        if !(lead.is_empty() || lead.ends_with(ends)) {
            text.push('"');
            rest = quoted;
            continue;
        }
        let cell_start = lead.len();
        let closed = split_at_closing_quote(quoted);
        match closed.map(|(inside, after)| (inside, after.trim_start_matches(padding))) {
            Some((inside, after)) if after.is_empty() || after.starts_with(ends) => {
                text.truncate(cell_start);
                text.extend(['"', QUOTED].into_iter().chain(inside.chars()).chain(['"']));
                rest = after;
            }
            // The marks are part of the cell, as in: "Ace" Rivers. Behind a blank, the reader keeps them.
            Some((inside, _)) if !inside.contains('\n') => {
                text.insert(cell_start, if separator == ' ' { '\t' } else { ' ' });
                text.push('"');
                rest = quoted;
            }
            _ => return Mended { text: text + "\"\"", unclosed: true },
        }
    }
    Mended { text: text + rest, unclosed: false }
}

fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        let after = &text[quote + 1..];
        if !after.starts_with('"') {
            return Some((&text[..quote], after));
        }
        from = quote + 2;
    }
}
