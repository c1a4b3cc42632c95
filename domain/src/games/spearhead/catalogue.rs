//! What one army can buy at one event.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde::Serialize;

use super::{Aircraft, Army, Category, Price, System, Weapon, book};
use crate::lists::{ListError, Points, Rules};
use crate::typed::folded;
use crate::words::series;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unit {
    pub name: String,
    pub category: Category,
    /// Of one, before any multiplier.
    pub cost: Points,
    /// May be empty.
    pub note: String,
    /// The book's price looks like a misprint, and the note says why.
    pub(super) doubtful: bool,
    /// The organiser added or corrected it.
    pub(super) set_by_event: bool,
    #[serde(skip)]
    pub(super) traits: Traits,
}

/// What the book says of a unit, beyond its category and price.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Traits {
    pub towed: bool,
    pub hq_only: bool,
    /// The book lists it among the combat teams, even if its infantry is bought separately.
    pub combat_team: bool,
    /// The ids of the only nations that may buy it. Empty if there is no such limit.
    pub nations: Vec<String>,
}

/// The nation's table, then any that it borrows, then the troops open to all.
#[derive(Clone, Debug)]
pub struct Catalogue {
    system: System,
    borrowed: Option<String>,
    units: Vec<Unit>,
    by_name: HashMap<String, usize>,
}

impl Catalogue {
    /// Everything that the army can buy by name, at this event's prices.
    pub fn new(rules: &Rules, army: &Army) -> Result<Self, ListError> {
        let system = System::of(rules)?;
        let nation = rules.pack.resolve_nation(&army.nation)?;
        let borrowed = match &army.prices_from {
            Some(lender) => Some(lender_id(rules, system, lender)?).filter(|lender| *lender != nation),
            None => usual_lender(system, &nation).map(str::to_owned),
        };
        let mut catalogue =
            Self { system, borrowed: borrowed.clone(), units: Vec::new(), by_name: HashMap::new() };
        let mut tables: Vec<Option<&str>> = vec![Some(&nation)];
        tables.extend(borrowed.as_deref().map(Some));
        tables.push(None);
        for unit in tables.iter().flat_map(|table| book::table(system, *table)) {
            catalogue.add(unit.clone());
        }
        // From the general to the particular, so that the nation's own price is the one left.
        for table in tables.iter().rev() {
            for price in &rules.overrides.prices {
                if price.nation.as_deref() == *table {
                    catalogue.set(price);
                }
            }
        }
        Ok(catalogue)
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The unit of this name, whatever its letter case and spacing.
    pub fn find(&self, name: &str) -> Option<&Unit> {
        self.units.get(*self.by_name.get(&folded(name))?)
    }

    /// The id of the nation whose table is borrowed.
    pub(super) fn borrowed_from(&self) -> Option<&str> {
        self.borrowed.as_deref()
    }

    /// Every single-weapon aircraft that the book prices.
    pub fn aircraft(&self) -> Vec<(Aircraft, Points)> {
        book::aircraft(self.system).collect()
    }

    /// `None` unless the book prices it with each of its weapons.
    pub(super) fn aircraft_cost(&self, aircraft: &Aircraft) -> Option<Points> {
        let mut dearest: Points = Points::default();
        for load in aircraft.loads() {
            let (_, cost) = book::aircraft(self.system).find(|(priced, _)| {
                priced.defence == aircraft.defence
                    && priced.weapon == load.weapon
                    && priced.attack == load.attack
            })?;
            dearest = dearest.max(cost);
        }
        let several = !aircraft.other_weapons.is_empty();
        let only_cannon = aircraft.loads().all(|load| load.weapon == Weapon::Cannon);
        match self.system {
            System::Spearhead if several => None,
            System::Modern if (several || aircraft.ground_attack) && !only_cannon => {
                Some(dearest * Points::hundredths(150))
            }
            _ => Some(dearest),
        }
    }

    /// The first unit of a name is the one that is kept.
    fn add(&mut self, unit: Unit) {
        if let Entry::Vacant(slot) = self.by_name.entry(folded(&unit.name)) {
            slot.insert(self.units.len());
            self.units.push(unit);
        }
    }

    fn set(&mut self, price: &Price) {
        let place: Option<usize> = self.by_name.get(&folded(&price.unit)).copied();
        let Some(place) = place else {
            self.add(Unit {
                name: price.unit.clone(),
                category: price.category.unwrap_or(Category::Other),
                cost: price.cost,
                note: price.note.clone(),
                doubtful: false,
                set_by_event: true,
                traits: Traits::default(),
            });
            return;
        };
        let known: &mut Unit = &mut self.units[place];
        known.category = price.category.unwrap_or(known.category);
        known.cost = price.cost;
        known.note = price.note.clone();
        known.doubtful = false;
        known.set_by_event = true;
        // An organiser who prices a unit for a nation lets that nation buy it.
        if price.nation.is_some() {
            known.traits.nations.clear();
        }
    }
}

fn lender_id(rules: &Rules, system: System, lender: &str) -> Result<String, ListError> {
    let priced = |id: &str| {
        book::has_table(system, id)
            || rules.overrides.prices.iter().any(|price| price.nation.as_deref() == Some(id))
    };
    let id = rules.pack.resolve_nation(lender)?;
    if priced(&id) {
        return Ok(id);
    }
    let lenders = rules.pack.nations().iter().filter(|nation| priced(&nation.id)).map(|nation| &nation.name);
    let (name, lenders) = (rules.pack.nation_name(&id), series(lenders, "or"));
    Err(ListError::Invalid(format!("There is no {name} price table to borrow. Choose {lenders}.")))
}

/// The table that a nation without one borrows unless its player chooses another.
fn usual_lender(system: System, nation: &str) -> Option<&'static str> {
    match (system, nation) {
        (System::Spearhead, "commonwealth") => Some("british"),
        (System::Spearhead, "vichy-french" | "free-french") => Some("french"),
        (System::Modern, "east-german" | "polish" | "czechoslovak" | "other-warsaw-pact") => Some("soviet"),
        (System::Modern, "russian" | "ex-soviet") => Some("soviet"),
        _ => None,
    }
}
