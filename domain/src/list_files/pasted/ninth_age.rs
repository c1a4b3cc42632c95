//! The 9th Age: lines of "430 - Name, options", and the total alone on the last line.

use super::line::{self, Priced};
use super::units::Units;
use crate::list_files::{Cost, ReadList, Source};

/// The player, the army and the name of the list may come first.
const HEADER_LINES: usize = 3;
const FEWEST_UNITS: usize = 2;
const SMALLEST_ARMY: u32 = 100;

pub(super) fn read(lines: &[&str]) -> Option<ReadList> {
    let (last, lines) = lines.split_last()?;
    let stated: Cost = line::number(last)?;
    let (header, body) = lines.split_at(lines.iter().position(|text| priced(text).is_some())?);
    if header.len() > HEADER_LINES || body.len() < FEWEST_UNITS || stated < SMALLEST_ARMY.into() {
        return None;
    }
    let mut units: Units = Units::default();
    for text in body {
        units.add_priced(priced(text)?, line::numbered);
    }
    let list: ReadList = units.into_list(Source::NinthAge, header, Some(stated))?;
    // In a typed list, "20 - Spearmen" may count models. Then the sum is far from the last number.
    let total: Cost = list.total?;
    (total + total >= stated && stated + stated >= total).then_some(list)
}

fn priced(text: &str) -> Option<Priced<'_>> {
    let (cost, unit) = text.split_once(['-', '–', '—'])?;
    let cost: Cost = line::number(cost.strip_suffix(' ')?)?;
    let unit: &str = unit.strip_prefix(' ')?;
    let (name, options) = unit.split_once(',').unwrap_or((unit, ""));
    name.contains(char::is_alphabetic).then_some(Priced { name, cost, rest: options.trim() })
}
