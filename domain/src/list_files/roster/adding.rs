//! From a roster's tree to its units and their points.

use super::tree::{Entry, Price};
use crate::list_files::{Cost, ReadError, ReadList, Source, Unit, bounds, list, names};

pub(super) fn add_up(roster: &Entry) -> Result<ReadList, ReadError> {
    let points: PointsKind<'_> = PointsKind::of(roster);
    let mut list: ReadList = ReadList {
        source: Source::RosterFile,
        faction: None,
        detachment: None,
        catalogues: Vec::new(),
        stated_total: points.own_cost(roster)?,
        total: None,
        units: Vec::new(),
    };
    for force in &roster.forces {
        add_force(&mut list, force, points)?;
    }
    list.total = points.0.map(|_| list::sum(&list.units));
    let mut selections = roster.forces.iter().flat_map(|force| &force.selections);
    let chosen = selections
        .find(|entry| names::means_detachment(&entry.name))
        .and_then(|entry| entry.selections.first());
    Ok(list.with_detachment(chosen.map(|entry| entry.name.as_str())))
}

/// The kind of cost that is points, if the file has one.
#[derive(Clone, Copy)]
struct PointsKind<'a>(Option<&'a str>);

impl<'a> PointsKind<'a> {
    /// Where two kinds are called points, the one that is in use wins.
    fn of(roster: &'a Entry) -> Self {
        let mut unused: Option<&str> = None;
        for price in roster.family().into_iter().flat_map(|entry| &entry.costs) {
            if names::means_points(&price.name) {
                if price.value.parse() != Ok(Cost::ZERO) {
                    return Self(Some(price.kind()));
                }
                unused = unused.or(Some(price.kind()));
            }
        }
        Self(unused)
    }

    /// A cost is already multiplied by the entry's number, and leaves out its children.
    fn own_cost(self, entry: &Entry) -> Result<Option<Cost>, ReadError> {
        let mut cost: Option<Cost> = None;
        for Price { value, .. } in entry.costs.iter().filter(|price| Some(price.kind()) == self.0) {
            cost = Some(cost.unwrap_or_default() + value.parse()?);
        }
        Ok(cost)
    }

    fn cost_of_all(self, entries: &[&Entry]) -> Result<Option<Cost>, ReadError> {
        let mut cost: Cost = Cost::ZERO;
        for entry in entries {
            cost = cost + self.own_cost(entry)?.unwrap_or_default();
        }
        Ok(self.0.map(|_| cost))
    }
}

/// The parsers have bounded the depth of the tree.
fn add_force(list: &mut ReadList, force: &Entry, points: PointsKind<'_>) -> Result<(), ReadError> {
    add_catalogue(list, force)?;
    let force_name: Option<String> = names::filled(&force.name, bounds::NAME);
    if let Some(cost) = points.own_cost(force)?.filter(|cost| *cost != Cost::ZERO) {
        let name: String = force_name.clone().unwrap_or_else(|| "Force".to_owned());
        list.units.push(Unit { name, count: 1, cost: Some(cost), group: None, details: Vec::new() });
    }
    for selection in &force.selections {
        let family: Vec<&Entry> = selection.family();
        let cost: Option<Cost> = points.cost_of_all(&family)?;
        if cost.unwrap_or_default() == Cost::ZERO && is_setting(selection, &family) {
            continue;
        }
        let category: Option<String> =
            selection.primary_category().and_then(|name| names::filled(name, bounds::NAME));
        let mut unit: Unit = Unit {
            name: names::unit(&selection.name),
            count: count(selection)?,
            cost,
            group: category.or_else(|| force_name.clone()),
            details: Vec::new(),
        };
        add_details(&mut unit, &family[1..])?;
        list.units.push(unit);
        bounds::at_most("units", list.units.len(), bounds::UNITS)?;
    }
    for inner in &force.forces {
        add_force(list, inner, points)?;
    }
    Ok(())
}

/// The first catalogue is the army's own. Later ones are its allies'.
fn add_catalogue(list: &mut ReadList, force: &Entry) -> Result<(), ReadError> {
    let Some(name) = names::filled(&force.catalogue_name, bounds::TITLE) else { return Ok(()) };
    let catalogue: String = match force.catalogue_revision.trim() {
        "" => name.clone(),
        revision => names::tidy(&format!("{name}, revision {revision}"), bounds::TITLE),
    };
    list.faction.get_or_insert(name);
    if !list.catalogues.contains(&catalogue) {
        list.catalogues.push(catalogue);
    }
    bounds::at_most("catalogues", list.catalogues.len(), bounds::CATALOGUES)
}

/// Some catalogues give real units the type "upgrade", so the type alone does not tell.
fn is_setting(selection: &Entry, family: &[&Entry]) -> bool {
    family.iter().all(|entry| entry.kind == "upgrade")
        && selection.primary_category().is_some_and(names::means_settings)
}

/// Models and gear of one name are counted together, at whatever depth they are.
fn add_details(unit: &mut Unit, parts: &[&Entry]) -> Result<(), ReadError> {
    let mut counted: Vec<(String, u32)> = Vec::new();
    for part in parts {
        let count: u32 = count(part)?;
        let Some(name) = names::filled(&part.name, bounds::DETAIL) else { continue };
        if let Some((_, total)) = counted.iter_mut().find(|(other, _)| *other == name) {
            *total = total.saturating_add(count);
        } else if counted.len() <= bounds::DETAILS {
            // One more than fits, so that the unit shows that some are left out.
            counted.push((name, count));
        }
    }
    for (name, count) in counted {
        match count {
            0 => {}
            1 => unit.add_detail(&name),
            _ => unit.add_detail(&format!("{count}x {name}")),
        }
    }
    Ok(())
}

fn count(selection: &Entry) -> Result<u32, ReadError> {
    let number: &str = selection.number.trim();
    if number.is_empty() {
        return Ok(1);
    }
    let count: Option<u32> = number.parse().ok().filter(|count| *count <= bounds::COUNT);
    count.ok_or_else(|| ReadError::Count(names::tidy(number, bounds::NAME)))
}
