//! CSV for spreadsheets.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::{cell, separator};

/// A spreadsheet program set for semicolons starts a new cell at these, even inside our quotation marks.
const CELL_ENDS: [char; 2] = [';', '\n'];

/// CSV that Excel opens with its accents intact and no live formulas.
///
/// [`read`](super::read) gives the same rows back. Cells are first tidied as it tidies them.
pub fn write(rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>) -> Vec<u8> {
    let mut file = Vec::from("\u{FEFF}");
    for row in rows {
        let fields: Vec<String> = row.into_iter().map(|text| guard(&cell::tidy(text.as_ref()))).collect();
        // A writer has one style of quoting, so each row has its own writer.
        let style = if fields.iter().any(|field| is_ambiguous(field)) {
            QuoteStyle::Always
        } else {
            QuoteStyle::Necessary
        };
        let mut writer =
            WriterBuilder::new().quote_style(style).terminator(Terminator::CRLF).from_writer(&mut file);
        // One record, written to memory, cannot fail. Dropping the writer flushes it.
        let _ = writer.write_record(&fields);
    }
    file
}

/// Whether, left bare, it could be taken for another separator or another kind of file.
fn is_ambiguous(text: &str) -> bool {
    text.contains(|c| c != ',' && separator::USUAL.contains(&c))
        || text.starts_with("sep=")
        || text.starts_with(['%', '<', '{', '['])
}

/// Puts an apostrophe before whatever a spreadsheet program would run.
fn guard(text: &str) -> String {
    let parts = text.split_inclusive(CELL_ENDS);
    parts.flat_map(|part| [if looks_like_formula(part) { "'" } else { "" }, part]).collect()
}

/// Undoes [`guard`].
pub(super) fn unguard(text: &str) -> String {
    let parts = text.split_inclusive(CELL_ENDS);
    parts
        .map(|part| part.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(part))
        .collect()
}

/// Looks past apostrophes, so that one which was typed is not mistaken for the guard.
fn looks_like_formula(text: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let negative_number = text.strip_prefix('-').is_some_and(|number| number.splitn(2, '.').all(digits));
    let start = text.trim_start_matches(|c: char| matches!(c, '\'' | '"') || c.is_whitespace());
    !negative_number && start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
