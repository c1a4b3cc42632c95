//! Whether each stand is the nation's to buy, and its price can be trusted.

use crate::games::spearhead::code::{Check, Findings};
use crate::games::spearhead::costed::{CostedList, Line};
use crate::games::spearhead::setting::Setting;
use crate::games::spearhead::{Category, Unit};
use crate::lists::finding::Place;
use crate::words::{quoted, series};

/// Suggestions are slow to find, so only the first unknown units get them.
const MOST_SUGGESTED: usize = 30;

pub(super) fn check(setting: &Setting<'_>, costed_lists: &[CostedList<'_>], findings: &mut Findings<'_>) {
    let mut unknown: usize = 0;
    for troops in costed_lists.iter().flat_map(|costed| &costed.troops) {
        for line in &troops.lines {
            let (place, name) = (troops.place.about(&line.name), quoted(&line.name));
            match (line.listed_cost, line.stand.cost) {
                (None, None) => {
                    unknown += 1;
                    findings.error(
                        Check::UnknownUnit,
                        &place,
                        unpriced(setting, line, unknown <= MOST_SUGGESTED),
                    );
                }
                (None, Some(own)) => {
                    let text = format!("{name} is not in the catalogue. The player priced it at {own}.");
                    findings.warning(Check::UnknownUnit, &place, text);
                }
                (Some(listed), Some(own)) if own != listed => {
                    let text =
                        format!("{name} is charged at the catalogue's {listed}, not the player's {own}.");
                    findings.warning(Check::UnknownUnit, &place, text);
                }
                (Some(_), _) => {}
            }
            if let Some(unit) = line.unit {
                nation(setting, unit, &place, findings);
            }
            if let Some(unit) = line.unit.filter(|unit| unit.doubtful) {
                let text = format!("The price of {} for {name} is doubtful: {}.", unit.cost, unit.note);
                findings.warning(Check::DoubtfulPrice, &place, text);
            }
        }
    }
}

fn nation(setting: &Setting<'_>, unit: &Unit, place: &Place, findings: &mut Findings<'_>) {
    let is_open =
        |unit: &Unit| unit.traits.nations.is_empty() || unit.traits.nations.contains(&setting.nation);
    if is_open(unit) {
        return;
    }
    let (name, nation) = (quoted(&unit.name), setting.nation_name());
    if unit.category != Category::CounterBatteryObserver {
        findings.error(Check::OtherNation, place, format!("{name} is not for {nation} forces. Remove it."));
        return;
    }
    match setting.catalogue.units().iter().find(|own| own.category == unit.category && is_open(own)) {
        Some(own) => {
            let text = format!("{name} is not for {nation} forces. Use {}.", quoted(&own.name));
            findings.error(Check::OtherNation, place, text);
        }
        None => {
            let text = format!("{name} is another nation's. The book prices none for {nation} forces.");
            findings.warning(Check::OtherNation, place, text);
        }
    }
}

fn unpriced(setting: &Setting<'_>, line: &Line<'_>, suggest: bool) -> String {
    if let Some(aircraft) = &line.stand.aircraft {
        let loads = aircraft.loads().map(|load| format!("{} at attack {}", load.weapon.id(), load.attack));
        let (defence, loads) = (aircraft.defence, series(loads, "and"));
        return format!(
            "The book prices no aircraft of defence {defence} with {loads}. Change it, or price it by hand."
        );
    }
    let advice = match suggest.then(|| setting.catalogue.suggestions(&line.name)).flatten() {
        Some(near) => format!("Did you mean {near}? If not, price it by hand."),
        None => "Choose a listed unit, or price it by hand.".to_owned(),
    };
    format!("{} is not in the {} catalogue. {advice}", quoted(&line.name), setting.nation_name())
}
