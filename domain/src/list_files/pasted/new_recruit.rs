//! New Recruit's plain text: "Faction - name - [1985 pts]", then units under headings that begin with `#`.

use super::line::{self, Priced, SQUARE};
use super::units::Units;
use crate::list_files::{ReadList, Source, names};

pub(super) fn read(lines: &[&str]) -> Option<ReadList> {
    let (first, body) = lines.split_first()?;
    let title: Priced<'_> = line::priced(first, SQUARE).filter(|title| title.rest.is_empty())?;
    let (faction, _list_name) = title.name.strip_suffix('-')?.rsplit_once(" - ")?;

    let mut units: Units = Units::default();
    for text in body.iter().take_while(|text| !line::is_signature(text)) {
        if text.starts_with(['#', '+']) {
            units.heading(text);
        } else if !units.take_as_details(text) {
            add_unit(&mut units, text);
        }
    }
    let detachment =
        body.iter().filter_map(|text| text.split_once(':')).find(|(label, _)| names::means_detachment(label));
    let list: ReadList = units.into_list(Source::NewRecruitText, &[faction], Some(title.cost))?;
    Some(list.with_detachment(detachment.map(|(_, name)| name)))
}

fn add_unit(units: &mut Units, text: &str) {
    if let Some(priced) = line::priced(text, SQUARE) {
        units.add_priced(priced, line::times);
    } else if units.group().is_some_and(|heading| !names::means_settings(heading)) {
        // A unit that is free has no brackets.
        let (name, gear) = text.split_once(':').unwrap_or((text, ""));
        let (count, name) = line::times(name).unwrap_or((1, name));
        units.add(count, name, None);
        units.add_details(gear.trim());
    }
}
