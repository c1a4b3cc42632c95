//! An army as a spreadsheet, with a row for each line of stands.

use super::{Aircraft, Army, Category, Formation, Kind, List, Load, Morale, Quality, Source, Stand, Weapon};
use crate::lists::keyword::Keyword;
use crate::lists::spreadsheet::{
    self, Column, Record, Rows, Spreadsheet, flag, number, numbered, optional, points, text, yes_or_no,
};
use crate::lists::{Imported, RowsError};
use crate::typed::distinct;
use crate::words::quoted;

const NATION: Column = Column::new("Nation", &["nationality", "country"]);
const QUALITY: Column = Column::new("Army quality", &["army class", "class"]);
const PRICES_FROM: Column = Column::new("Prices from", &["price table", "borrowed table"]);
const GERMAN_COMMAND: Column = Column::new("German command", &["under german command"]);
const LIST: Column = Column::new("List", &["kind", "list kind", "list type"]);
const LIST_NAME: Column = Column::new("List name", &["option name"]);
const DIVISION: Column = Column::new("Division", &["TO&E"]);
const GOES_WITH: Column = Column::new("Goes with", &[]);
const BRIGADE_BATTALIONS: Column = Column::new("Brigade battalions", &[]);
const MIXED_MORALE: Column = Column::new("Mixed morale", &[]);
const NUMBER: Column = Column::new("Formation no.", &["formation number"]);
const FORMATION: Column = Column::new("Formation", &["formation name", "battalion"]);
const ROLE: Column = Column::new("Role", &["formation role", "formation type"]);
const MORALE: Column = Column::new("Morale", &["grade", "morale grade"]);
const OFF_TABLE: Column = Column::new("Off table", &["off board"]);
const SOURCE: Column = Column::new("Source", &["from"]);
const FULL_STRENGTH: Column = Column::new("Full strength", &[]);
const RECON: Column = Column::new("Recon", &["recce", "reconnaissance"]);
const PRE_PLANNED: Column = Column::new("Pre-planned", &["counter-battery"]);
const UNIT: Column = Column::new("Unit", &["stand", "unit name", "equipment", "troops"]);
const COUNT: Column = Column::new("Count", &["stands", "quantity", "qty", "number", "no."]);
const COST: Column = Column::new("Own price", &["unit cost", "cost each", "cost", "price", "points", "pts"]);
const CATEGORY: Column = Column::new("Category", &[]);
const SUPPORT: Column = Column::new("Support stand", &["support"]);
const DEFENCE: Column = Column::new("Aircraft defence", &["aircraft defense"]);
const WEAPONS: Column = Column::new("Aircraft weapons", &["aircraft weapon"]);
const GROUND_ATTACK: Column = Column::new("Ground attack", &[]);
/// Players use this heading for the army's class and for a formation's morale.
const EITHER_QUALITY: Column = Column::new("Quality", &[]);

const OF_ARMY: &[Column] = &[NATION, QUALITY, PRICES_FROM, GERMAN_COMMAND, EITHER_QUALITY];
const OF_LIST: &[Column] = &[LIST, LIST_NAME, DIVISION, GOES_WITH, BRIGADE_BATTALIONS, MIXED_MORALE];
const OF_FORMATION: &[Column] =
    &[NUMBER, FORMATION, ROLE, MORALE, OFF_TABLE, SOURCE, FULL_STRENGTH, RECON, PRE_PLANNED];
const OF_STAND: &[Column] = &[UNIT, COUNT, COST, CATEGORY, SUPPORT, DEFENCE, WEAPONS, GROUND_ATTACK];
const REQUIRED: &[Column] = &[LIST, FORMATION, UNIT];

impl Army {
    /// A header and rows that [`Army::from_rows`] reads as this army.
    pub fn to_rows(&self) -> Vec<Vec<String>> {
        let army: Record = vec![
            (NATION, self.nation.clone()),
            (QUALITY, optional(self.quality.map(Quality::id))),
            (PRICES_FROM, optional(self.prices_from.as_ref())),
            (GERMAN_COMMAND, flag(self.german_command)),
        ];
        let mut lists: Vec<Record> = Vec::new();
        for (index, list) in self.lists.iter().enumerate() {
            let mut formations: Vec<Record> = Vec::new();
            for (formation, number) in list.formations.iter().zip(1_u32..) {
                let stands: Vec<Record> = formation.stands.iter().map(stand_record).collect();
                formations.extend(spreadsheet::under(formation_record(formation, number), stands));
            }
            lists.extend(spreadsheet::under(self.list_record(list, index), formations));
        }
        let records: Vec<Record> = spreadsheet::under(army, lists);
        spreadsheet::write(&[OF_ARMY, OF_LIST, OF_FORMATION, OF_STAND].concat(), REQUIRED, &records)
    }

    /// Reads a spreadsheet. Its nation and quality are taken from `current` if it does not give them.
    pub fn from_rows(rows: &[Vec<String>], current: &Self) -> Result<Imported<Self>, RowsError> {
        let spreadsheet =
            Spreadsheet::open(rows, &[OF_ARMY, OF_LIST, OF_FORMATION, OF_STAND].concat(), REQUIRED)?;
        let rows = spreadsheet.rows();
        let (nation, prices_from) = (rows.get(NATION, text), rows.get(PRICES_FROM, text));
        let kept = if nation.is_some() { &Self::default() } else { current };
        let quality = rows.get(QUALITY, Quality::read).or_else(|| either_quality(&rows));
        let lists = rows
            .filling(&[OF_LIST, OF_FORMATION, OF_STAND].concat())
            .runs(&[LIST, LIST_NAME], is_another_option);
        let army = Self {
            nation: nation.unwrap_or_else(|| kept.nation.clone()),
            quality: quality.or(current.quality),
            prices_from: prices_from.or_else(|| kept.prices_from.clone()),
            german_command: rows.get(GERMAN_COMMAND, yes_or_no).unwrap_or(kept.german_command),
            lists: lists.iter().map(read_list).collect(),
        };
        let imported = spreadsheet.finish(army)?;
        imported.value.validate()?;
        Ok(imported)
    }

    fn list_record(&self, list: &List, index: usize) -> Record {
        let alike_in = |lists: &[List]| lists.iter().filter(|other| other.kind == list.kind).count();
        let kind: String = if alike_in(&self.lists) > 1 {
            format!("{} {}", list.kind.name(), alike_in(&self.lists[..=index]))
        } else {
            list.kind.name().to_owned()
        };
        vec![
            (LIST, kind),
            (LIST_NAME, list.name.clone()),
            (DIVISION, list.division.clone()),
            (GOES_WITH, list.goes_with.iter().map(|kind| kind.id()).collect::<Vec<_>>().join(" + ")),
            (BRIGADE_BATTALIONS, optional(list.brigade_battalions)),
            (MIXED_MORALE, flag(list.mixed_morale)),
        ]
    }
}

fn formation_record(formation: &Formation, number: u32) -> Record {
    vec![
        (NUMBER, number.to_string()),
        (FORMATION, formation.name.clone()),
        (ROLE, formation.role.id().to_owned()),
        (MORALE, formation.morale.id().to_owned()),
        (OFF_TABLE, flag(formation.off_table)),
        (SOURCE, optional(formation.source.map(Source::id))),
        (FULL_STRENGTH, optional(formation.full_strength)),
        (RECON, flag(formation.recon)),
        (PRE_PLANNED, flag(formation.pre_planned)),
    ]
}

fn stand_record(stand: &Stand) -> Record {
    let aircraft = stand.aircraft.as_ref();
    let loads = aircraft.into_iter().flat_map(Aircraft::loads);
    vec![
        (UNIT, stand.unit.clone()),
        (COUNT, stand.count.to_string()),
        (COST, optional(stand.cost)),
        (CATEGORY, optional(stand.category.map(Category::id))),
        (SUPPORT, optional(stand.support.map(|support| if support { "yes" } else { "no" }))),
        (DEFENCE, optional(aircraft.map(|aircraft| aircraft.defence))),
        (
            WEAPONS,
            loads.map(|load| format!("{} {}", load.weapon.id(), load.attack)).collect::<Vec<_>>().join(" + "),
        ),
        (GROUND_ATTACK, flag(aircraft.is_some_and(|aircraft| aircraft.ground_attack))),
    ]
}

/// Whichever of the two the ambiguous column gives, for a caller that wants `T`.
fn either_quality<T: Keyword>(rows: &Rows<'_>) -> Option<T> {
    let is_other = |cell: &str| Morale::from_words(cell).is_some() || Quality::from_words(cell).is_some();
    let wanted = rows.matching(EITHER_QUALITY, |cell| T::from_words(cell).is_some() || !is_other(cell));
    wanted.get(EITHER_QUALITY, T::read)
}

fn kind(cell: &str) -> Result<Kind, String> {
    Kind::read(numbered(cell).0)
}

/// An army has one of each base list, but any number of options.
fn is_another_option(row: &Rows<'_>) -> bool {
    let unnumbered =
        |cell: &str| matches!(numbered(cell), (_, None)) && kind(cell).is_ok_and(|kind| !kind.is_base());
    let another = !row.matching(LIST, unnumbered).is_empty();
    if another {
        row.note(format!("Row {} was read as the start of another option.", row.number()));
    }
    another
}

fn read_list(rows: &Rows<'_>) -> List {
    let formations = rows.filling(&[OF_FORMATION, OF_STAND].concat()).runs(&[NUMBER, FORMATION], |_| true);
    let list = List {
        kind: rows.require(LIST, kind).unwrap_or_default(),
        name: rows.text(LIST_NAME),
        division: rows.text(DIVISION),
        goes_with: rows.get(GOES_WITH, |cell| spreadsheet::several(cell, Kind::read)).unwrap_or_default(),
        brigade_battalions: rows.get(BRIGADE_BATTALIONS, number),
        mixed_morale: rows.flag(MIXED_MORALE),
        formations: formations.iter().map(read_formation).collect(),
    };
    rows.check(list.validate());
    list
}

fn read_formation(rows: &Rows<'_>) -> Formation {
    let formation = Formation {
        name: rows.text(FORMATION),
        role: rows.role(ROLE, FORMATION),
        morale: rows.get(MORALE, Morale::read).or_else(|| either_quality(rows)).unwrap_or_default(),
        off_table: rows.flag(OFF_TABLE),
        source: rows.get(SOURCE, Source::read),
        full_strength: rows.get(FULL_STRENGTH, number),
        recon: rows.flag(RECON),
        pre_planned: rows.flag(PRE_PLANNED),
        stands: rows.filling(OF_STAND).each().map(|row| read_stand(&row)).collect(),
    };
    rows.check(formation.validate());
    let units = || formation.stands.iter().map(|stand| stand.unit.as_str());
    if rows.filling(&[NUMBER]).is_empty() && distinct(units()).len() < units().count() {
        let (row, name, heading) = (rows.number(), quoted(&formation.name), quoted(NUMBER.heading));
        rows.note(format!(
            "{name}, from row {row}, repeats a unit. If it is two formations, add a {heading} column."
        ));
    }
    formation
}

fn read_stand(row: &Rows<'_>) -> Stand {
    let flies = !row.filling(&[DEFENCE, WEAPONS]).is_empty() || row.flag(GROUND_ATTACK);
    let stand = Stand {
        unit: row.text(UNIT),
        aircraft: flies.then(|| read_aircraft(row).unwrap_or_default()),
        count: row.count(COUNT),
        cost: row.get(COST, points),
        category: row.get(CATEGORY, Category::read),
        support: row.get(SUPPORT, yes_or_no),
    };
    row.check(stand.validate());
    stand
}

fn read_aircraft(row: &Rows<'_>) -> Option<Aircraft> {
    let load = |words: &str| match numbered(words) {
        (weapon, Some(attack)) => Ok(Load { weapon: Weapon::read(weapon)?, attack }),
        _ => Err(format!("{} has no attack factor. Write it as in “bomb 2”.", quoted(words))),
    };
    let (defence, loads) =
        (row.require(DEFENCE, number), row.require(WEAPONS, |cell| spreadsheet::several(cell, load)));
    let (first, others) = loads.as_ref()?.split_first()?;
    Some(Aircraft {
        defence: defence?,
        weapon: first.weapon,
        attack: first.attack,
        ground_attack: row.flag(GROUND_ATTACK),
        other_weapons: others.to_vec(),
    })
}
