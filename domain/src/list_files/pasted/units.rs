//! Gathers units from lines of text.

use super::line::{self, Priced, SQUARE};
use crate::list_files::{Cost, ReadList, Source, Unit, bounds, list, names};

#[derive(Default)]
pub(super) struct Units {
    units: Vec<Unit>,
    group: Option<String>,
    /// Whether details belong to the last unit. A heading ends it.
    open: bool,
}

impl Units {
    /// Drops the heading's marks, and its subtotal.
    pub(super) fn heading(&mut self, text: &str) {
        let name: &str = line::priced(text, SQUARE).map_or(text, |priced| priced.name);
        self.group = names::filled(name.trim_matches(['#', '+', ' ']), bounds::NAME);
        self.open = false;
    }

    pub(super) fn group(&self) -> Option<&str> {
        self.group.as_deref()
    }

    pub(super) fn add(&mut self, count: u32, name: &str, cost: Option<Cost>) {
        let group: Option<String> = self.group.clone();
        self.units.push(Unit { name: names::unit(name), count, cost, group, details: Vec::new() });
        self.open = true;
    }

    /// `split_count` knows how the builder writes a number before a name.
    pub(super) fn add_priced(&mut self, priced: Priced<'_>, split_count: fn(&str) -> Option<(u32, &str)>) {
        // Players add such a line by hand, and it would double the sum.
        if priced.name.trim_matches([':', '+', ' ']).eq_ignore_ascii_case("total") {
            return;
        }
        let (count, name) = split_count(priced.name).unwrap_or((1, priced.name));
        self.add(count, name, Some(priced.cost));
        self.add_details(priced.rest);
    }

    /// Takes "Spear, Shield", "4 with Spear, Shield" or "4x Guard: Spear, Shield".
    pub(super) fn add_details(&mut self, text: &str) {
        let Some(unit) = self.units.last_mut().filter(|_| self.open) else { return };
        let mut gear: &str = text;
        if let Some((model, rest)) = text.split_once(": ")
            && line::times(model).is_some()
        {
            unit.add_detail(model);
            gear = rest;
        }
        for item in line::items(line::carried(gear).unwrap_or(gear)) {
            unit.add_detail(item);
        }
    }

    /// A line under "Name (95 pts)" belongs to that unit, even if it has a price: the unit's includes it.
    pub(super) fn take_as_details(&mut self, text: &str) -> bool {
        let unmarked: bool = line::carried(text).is_some()
            || text.split_once(':').is_some_and(|(label, _)| line::begins(label, "enhancement"));
        let Some(details) = line::bulleted(text).or(unmarked.then_some(text)) else { return false };
        self.add_details(details);
        true
    }

    /// Text with no priced unit is not a builder's list.
    pub(super) fn into_list(
        self,
        source: Source,
        faction: &[&str],
        stated: Option<Cost>,
    ) -> Option<ReadList> {
        if self.units.iter().all(|unit| unit.cost.is_none()) {
            return None;
        }
        Some(ReadList {
            source,
            faction: names::filled(&faction.join(" - "), bounds::TITLE),
            detachment: None,
            catalogues: Vec::new(),
            stated_total: stated,
            total: Some(list::sum(&self.units)),
            units: self.units,
        })
    }
}
