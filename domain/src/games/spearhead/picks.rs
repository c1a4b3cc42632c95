//! What a search in the builder offers to add to an army.

use super::{Army, Catalogue, Formation, Role, Unit};
use crate::lists::picks::mentions;
use crate::lists::{Focus, ListError, Pick, Rules};

pub(super) fn search(army: &Army, rules: &Rules, focus: Focus, words: &str) -> Result<Vec<Pick>, ListError> {
    let catalogue: Catalogue = Catalogue::new(rules, army)?;
    let units: Vec<Pick> = catalogue.search(words).into_iter().map(unit).collect();
    let aircraft: Vec<Pick> = aircraft(&catalogue, words);
    let is_air: bool = open_formation(army, focus).is_some_and(|formation| formation.role == Role::Air);
    let mut picks: Vec<Pick> = if is_air { [aircraft, units].concat() } else { [units, aircraft].concat() };
    if !words.is_empty() && catalogue.find(words).is_none() {
        picks.push(Pick {
            name: format!("“{words}”"),
            remark: "Not in the catalogue: you give its price".to_owned(),
            cost: String::new(),
            step: format!("add-unit {words}"),
        });
    }
    Ok(picks)
}

fn open_formation(army: &Army, focus: Focus) -> Option<&Formation> {
    army.lists.get(focus.list)?.formations.get(focus.formation?)
}

fn unit(unit: &Unit) -> Pick {
    let remark: String = match unit.note.as_str() {
        "" => unit.category.name().to_owned(),
        note => format!("{}: {note}", unit.category.name()),
    };
    Pick {
        name: unit.name.clone(),
        remark,
        cost: unit.cost.to_string(),
        step: format!("add-unit {}", unit.name),
    }
}

fn aircraft(catalogue: &Catalogue, words: &str) -> Vec<Pick> {
    let mut picks: Vec<Pick> = Vec::new();
    for (index, (aircraft, cost)) in catalogue.aircraft().into_iter().enumerate() {
        let name: String = format!("Aircraft: {} {}", aircraft.weapon.name(), aircraft.attack);
        let remark: String = format!("Defence {}", aircraft.defence);
        if mentions(&format!("{name} {remark} plane"), words) {
            picks.push(Pick { name, remark, cost: cost.to_string(), step: format!("add-aircraft {index}") });
        }
    }
    picks
}
