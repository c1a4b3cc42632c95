//! What a search in the builder offers to add.

use adjutant_domain::lists::horizon::Chassis;
use adjutant_domain::lists::spearhead::{Army, Role, Unit};
use adjutant_domain::lists::{Content, Rules};

use super::steps::{MOST_OF_A_LINE, Spot};
use crate::error::Result;
use crate::model::text;

pub struct Pick {
    pub name: String,
    pub remark: String,
    /// Of one, before any multiplier. Empty if it is not yet known.
    pub cost: String,
    /// The [step](super::steps::Step) that adds it.
    pub step: String,
}

/// Splits "10x rifles" into a count and the words to look for. Many names start with a bare number.
pub fn counted(typed: &str) -> (u32, &str) {
    let split = typed
        .split_once(['x', 'X', '×'])
        .and_then(|(count, words)| Some((count.trim().parse().ok()?, words)));
    let (count, words) =
        split.filter(|(count, _)| (1..=MOST_OF_A_LINE).contains(count)).unwrap_or((1, typed));
    (count, words.trim())
}

/// Best first. With nothing typed, everything.
pub fn search(rules: &Rules, content: &Content, spot: Spot, typed: &str) -> Result<Vec<Pick>> {
    let (_, words) = counted(typed);
    match content {
        Content::Spearhead(army) => units(rules, army, spot, words),
        _ => Ok(Chassis::ALL.iter().map(chassis).filter(|pick| mentions(&pick.name, words)).collect()),
    }
}

fn units(rules: &Rules, army: &Army, spot: Spot, words: &str) -> Result<Vec<Pick>> {
    let catalogue = rules.catalogue(army)?;
    let units = catalogue.search(words).into_iter().map(unit);
    let aircraft = catalogue.aircraft().into_iter().enumerate().map(|(index, (aircraft, cost))| Pick {
        name: format!("Aircraft: {} {}", aircraft.weapon.name(), aircraft.attack),
        remark: format!("Defence {}", aircraft.defence),
        cost: cost.to_string(),
        step: format!("add-aircraft {index}"),
    });
    let aircraft = aircraft.filter(|pick| mentions(&format!("{} {} plane", pick.name, pick.remark), words));
    let formation =
        army.lists.get(spot.list).zip(spot.formation).and_then(|(list, at)| list.formations.get(at));
    let mut picks: Vec<Pick> = if formation.is_some_and(|formation| formation.role == Role::Air) {
        aircraft.chain(units).collect()
    } else {
        units.chain(aircraft).collect()
    };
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

fn unit(unit: &Unit) -> Pick {
    let remark = match unit.note.as_str() {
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

fn chassis(chassis: &Chassis) -> Pick {
    Pick {
        name: chassis.name().to_owned(),
        remark: if chassis.is_aerospace() { "Aerospace" } else { "Ground" }.to_owned(),
        cost: String::new(),
        step: format!("add-chassis {}", chassis.id()),
    }
}

/// Whether each of the words starts a word of the name.
fn mentions(name: &str, words: &str) -> bool {
    let name = text::plain(name);
    text::plain(words).split_whitespace().all(|word| name.split_whitespace().any(|own| own.starts_with(word)))
}
