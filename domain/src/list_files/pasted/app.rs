//! Games Workshop's app: "Name (1985 Points)", the faction, the size of the battle, then the units.

use super::line::{self, Priced, ROUND};
use super::units::Units;
use crate::list_files::{Cost, ReadList, Source};

const BATTLE_SIZES: &[&str] = &["Combat Patrol", "Incursion", "Strike Force", "Onslaught"];
/// Every limit that the app offers is a multiple of this.
const LIMIT_STEP: u32 = 500;

pub(super) fn read(lines: &[&str]) -> Option<ReadList> {
    let (first, lines) = lines.split_first()?;
    let title: Priced<'_> = line::priced(first, ROUND).filter(|title| title.rest.is_empty())?;
    let limit: Option<usize> = limit_line(lines);
    // People type "Name (100 points)" too, so look for more of what the app writes.
    let is_framed: bool =
        limit.is_some() || lines.iter().any(|text| line::is_in_capitals(text) || line::is_signature(text));
    if !is_framed || !lines.iter().any(|text| text.starts_with('•')) {
        return None;
    }

    let after_limit: usize = limit.map_or(0, |place| place + 1);
    let is_body = |text: &&str| line::is_in_capitals(text) || line::priced(text, ROUND).is_some();
    let body: usize = after_limit + lines[after_limit..].iter().position(is_body)?;
    // The detachment follows the limit, or else is the last line before it.
    let mut faction: &[&str] = &lines[..limit.unwrap_or(body)];
    let mut detachment: Option<&str> = limit.and(lines[after_limit..body].first().copied());
    if faction.len() > 1 && detachment.is_none() {
        detachment = faction.last().copied();
        faction = &faction[..faction.len() - 1];
    }
    // With the title left off, the first line is the limit and no total is stated.
    let stated: Option<Cost> = (limit.is_some() || !is_battle_size(title.name)).then_some(title.cost);
    Some(
        units(&lines[body..])
            .into_list(Source::GamesWorkshopApp, faction, stated)?
            .with_detachment(detachment),
    )
}

/// The first line with points, if it is the size of the battle and not a unit.
fn limit_line(lines: &[&str]) -> Option<usize> {
    let (place, priced) =
        lines.iter().enumerate().find_map(|(place, text)| Some((place, line::priced(text, ROUND)?)))?;
    // In another language, it is told by its place: under the faction, and with no gear.
    let stands_as_limit: bool = place > 0
        && priced.cost.is_multiple_of(LIMIT_STEP)
        && !lines[..place].iter().any(|text| line::is_in_capitals(text))
        && lines.get(place + 1).is_some_and(|next| line::bulleted(next).is_none());
    (is_battle_size(priced.name) || stands_as_limit).then_some(place)
}

fn is_battle_size(name: &str) -> bool {
    BATTLE_SIZES.iter().any(|size| name.eq_ignore_ascii_case(size))
}

fn units(lines: &[&str]) -> Units {
    let mut units: Units = Units::default();
    for text in lines {
        if units.take_as_details(text) {
            continue;
        }
        if let Some(priced) = line::priced(text, ROUND) {
            units.add_priced(priced, line::times);
        } else if line::times(text).is_some() {
            // Some versions put a bullet only before the first piece of gear.
            units.add_details(text);
        } else if line::is_in_capitals(text) {
            units.heading(text);
        }
    }
    units
}
