//! The book's price tables, compiled in. A test holds that every row of them is read.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::catalogue::Traits;
use super::{Aircraft, Category, System, Unit, Weapon};
use crate::lists::Points;
use crate::lists::keyword::Keyword;

#[derive(Deserialize)]
struct UnitRow {
    system: Option<System>,
    nation: Option<String>,
    category: String,
    name: String,
    cost: u32,
    #[serde(default)]
    tags: String,
    #[serde(default)]
    status: String,
    note: String,
    #[serde(default)]
    nations: String,
}

#[derive(Deserialize)]
struct AircraftRow {
    system: System,
    weapon: Weapon,
    attack: u32,
    defence: u32,
    cost: u32,
}

struct BookUnit {
    system: System,
    nation: Option<String>,
    unit: Unit,
}

static UNITS: LazyLock<Vec<BookUnit>> = LazyLock::new(|| {
    let files: [(Option<System>, &str); 3] = [
        (Some(System::Spearhead), include_str!("../../../catalogue/spearhead.csv")),
        (Some(System::Modern), include_str!("../../../catalogue/modern-spearhead.csv")),
        (None, include_str!("../../../catalogue/generic.csv")),
    ];
    files
        .into_iter()
        .flat_map(|(system, file)| rows(file).filter_map(move |row| book_unit(system, row)))
        .collect()
});

static AIRCRAFT: LazyLock<Vec<AircraftRow>> =
    LazyLock::new(|| rows(include_str!("../../../catalogue/aircraft-costs.csv")).collect());

fn rows<T: DeserializeOwned>(file: &'static str) -> impl Iterator<Item = T> {
    csv::Reader::from_reader(file.as_bytes()).into_deserialize().flatten()
}

fn book_unit(system: Option<System>, row: UnitRow) -> Option<BookUnit> {
    let separate = row.tags.contains("infantry-bought-separately") && row.note.is_empty();
    let broad = Category::from_words(&row.category)?;
    let traits = Traits {
        towed: row.tags.contains("towed"),
        hq_only: row.tags.contains("hq-only"),
        combat_team: broad == Category::CombatTeam,
        nations: row.nations.split_terminator(';').map(str::to_owned).collect(),
    };
    let unit = Unit {
        category: broad.narrowed(&row.name, &row.tags),
        traits,
        name: row.name,
        cost: row.cost.into(),
        note: if separate { "its infantry is bought separately".to_owned() } else { row.note },
        doubtful: row.status == "doubtful",
        set_by_event: false,
    };
    Some(BookUnit { system: system.or(row.system)?, nation: row.nation, unit })
}

/// One nation's table or, for no nation, the troops open to all.
pub(super) fn table(system: System, nation: Option<&str>) -> impl Iterator<Item = &'static Unit> {
    let wanted =
        move |book_unit: &&BookUnit| book_unit.system == system && book_unit.nation.as_deref() == nation;
    UNITS.iter().filter(wanted).map(|book_unit| &book_unit.unit)
}

pub(super) fn has_table(system: System, nation: &str) -> bool {
    table(system, Some(nation)).next().is_some()
}

/// Every priced aircraft, with its cost. Each has one weapon.
pub(super) fn aircraft(system: System) -> impl Iterator<Item = (Aircraft, Points)> {
    AIRCRAFT.iter().filter(move |row| row.system == system).map(|row| {
        let aircraft: Aircraft =
            Aircraft { defence: row.defence, weapon: row.weapon, attack: row.attack, ..Aircraft::default() };
        (aircraft, Points::from(row.cost))
    })
}
