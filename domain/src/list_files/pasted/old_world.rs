//! Old World Builder: "Name [2000 pts]" between rows of `=`, then units under headings between `++`.

use super::line::{self, Priced, SQUARE};
use super::units::Units;
use crate::list_files::{ReadList, Source};

pub(super) fn read(lines: &[&str]) -> Option<ReadList> {
    let mut sections = lines.split(|text| line::is_row_of('=', text)).skip(1);
    let (header, body): (&[&str], &[&str]) = (sections.next()?, sections.next()?);
    // More below another row is a second list, or is not this builder's.
    if header.len() > 2 || sections.any(|section| !section.is_empty()) {
        return None;
    }
    let title: Priced<'_> = line::priced(header.first()?, SQUARE)?;
    // The second line is the game, the army, and the rules that it was built by.
    let faction: Vec<&str> = header.get(1).map_or(Vec::new(), |text| line::items(text).skip(1).collect());

    let mut units: Units = Units::default();
    for text in body.iter().take_while(|text| !line::is_row_of('-', text) && !line::is_signature(text)) {
        // Any other line is special rules, a profile or a note.
        if text.starts_with("++") {
            units.heading(text);
        } else if let Some(gear) = line::bulleted(text).or_else(|| in_round_brackets(text)) {
            units.add_details(gear);
        } else if let Some(priced) = line::priced(text, SQUARE) {
            units.add_priced(priced, line::numbered);
        }
    }
    units.into_list(Source::OldWorldBuilder, &faction, Some(title.cost))
}

fn in_round_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('(')?.strip_suffix(')')
}
