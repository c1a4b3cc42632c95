//! A force as a spreadsheet, with a row for each line of bases.

use super::{Base, Caste, Chassis, Class, Fitted, Force, Formation, Mount, Weapon, WeaponKind};
use crate::lists::keyword::Keyword;
use crate::lists::spreadsheet::{self, Column, Record, Rows, Spreadsheet, flag, number, optional, text};
use crate::lists::{Imported, RowsError};
use crate::typed::folded;
use crate::words::quoted;

const NATION: Column = Column::new("Nation", &["faction", "race"]);
const FORCE: Column = Column::new("Force", &["force name", "brigade"]);
const NUMBER: Column = Column::new("Formation no.", &["formation number"]);
const FORMATION: Column = Column::new("Formation", &["formation name", "battalion"]);
const ROLE: Column = Column::new("Role", &["formation role", "formation type"]);
const RATING: Column = Column::new("CH", &["command rating", "command"]);
const CASTE: Column = Column::new("Caste", &[]);
const CHASSIS: Column = Column::new("Chassis", &["unit", "base", "type"]);
const COUNT: Column = Column::new("Count", &["bases", "quantity", "qty", "number", "no."]);
const HQ: Column = Column::new("HQ", &[]);
const ATTACHED: Column = Column::new("Attached", &["support company"]);
const MODELS: Column = Column::new("Models", &["strips"]);
const SMALL_ARMS: Column = Column::new("Small arms", &[]);
const MOVEMENT: Column = Column::new("Move", &["movement"]);
const DEFENCE: Column = Column::new("Defence", &["defense", "defence dice"]);
const WEAPONS: Column = Column::new("Weapons", &["weapon", "armament"]);
const SYSTEMS: Column = Column::new("Countermeasures", &["systems"]);
const STORES: Column = Column::new("Stores", &["missiles"]);

const OF_FORCE: &[Column] = &[NATION, FORCE];
const OF_FORMATION: &[Column] = &[NUMBER, FORMATION, ROLE, RATING, CASTE];
const OF_BASE: &[Column] =
    &[CHASSIS, COUNT, HQ, ATTACHED, MODELS, SMALL_ARMS, MOVEMENT, DEFENCE, WEAPONS, SYSTEMS, STORES];
const REQUIRED: &[Column] = &[FORMATION, CHASSIS];

impl Force {
    /// A header and rows that [`Force::from_rows`] reads as this force.
    pub fn to_rows(&self) -> Vec<Vec<String>> {
        let mut formations: Vec<Record> = Vec::new();
        for (formation, number) in self.formations.iter().zip(1_u32..) {
            let bases: Vec<Record> = formation.bases.iter().map(base_record).collect();
            formations.extend(spreadsheet::under(formation_record(formation, number), bases));
        }
        let force: Record = vec![(NATION, self.nation.clone()), (FORCE, self.name.clone())];
        let records: Vec<Record> = spreadsheet::under(force, formations);
        spreadsheet::write(&[OF_FORCE, OF_FORMATION, OF_BASE].concat(), REQUIRED, &records)
    }

    /// Reads a spreadsheet. Its nation is taken from `current` if it does not give one.
    pub fn from_rows(rows: &[Vec<String>], current: &Self) -> Result<Imported<Self>, RowsError> {
        let spreadsheet = Spreadsheet::open(rows, &[OF_FORCE, OF_FORMATION, OF_BASE].concat(), REQUIRED)?;
        let rows = spreadsheet.rows();
        let formations = rows.filling(&[OF_FORMATION, OF_BASE].concat()).runs(&[NUMBER, FORMATION], |_| true);
        let imported = spreadsheet.finish(Self {
            nation: rows.get(NATION, text).unwrap_or_else(|| current.nation.clone()),
            name: rows.text(FORCE),
            formations: formations.iter().map(read_formation).collect(),
        })?;
        imported.value.validate()?;
        Ok(imported)
    }
}

fn formation_record(formation: &Formation, number: u32) -> Record {
    vec![
        (NUMBER, number.to_string()),
        (FORMATION, formation.name.clone()),
        (ROLE, formation.role.id().to_owned()),
        (RATING, optional(formation.command_rating)),
        (CASTE, optional(formation.caste.map(Caste::id))),
    ]
}

fn base_record(base: &Base) -> Record {
    let joined = |parts: Vec<String>| parts.join(" + ");
    let fitted = |count: u32, id: &str| format!("{count} × {id}");
    vec![
        (CHASSIS, base.chassis.id().to_owned()),
        (COUNT, base.count.to_string()),
        (HQ, flag(base.hq)),
        (ATTACHED, flag(base.attached)),
        (MODELS, optional(base.models)),
        (SMALL_ARMS, optional(base.small_arms)),
        (MOVEMENT, optional(base.movement)),
        (DEFENCE, optional(base.defence)),
        (WEAPONS, joined(base.weapons.iter().map(Weapon::words).collect())),
        (SYSTEMS, joined(base.countermeasures.iter().map(|one| fitted(one.count, one.kind.id())).collect())),
        (STORES, joined(base.stores.iter().map(|one| fitted(one.count, one.kind.id())).collect())),
    ]
}

fn read_formation(rows: &Rows<'_>) -> Formation {
    Formation {
        name: rows.text(FORMATION),
        role: rows.role(ROLE, FORMATION),
        command_rating: rows.get(RATING, number),
        caste: rows.get(CASTE, Caste::read),
        bases: rows.filling(OF_BASE).each().filter_map(|row| read_base(&row)).collect(),
    }
}

fn read_base(row: &Rows<'_>) -> Option<Base> {
    let base = Base {
        count: row.count(COUNT),
        hq: row.flag(HQ),
        attached: row.flag(ATTACHED),
        models: row.get(MODELS, number),
        small_arms: row.get(SMALL_ARMS, number),
        movement: row.get(MOVEMENT, number),
        defence: row.get(DEFENCE, number),
        weapons: row.get(WEAPONS, |cell| spreadsheet::several(cell, weapon)).unwrap_or_default(),
        countermeasures: row.get(SYSTEMS, |cell| spreadsheet::several(cell, fitted)).unwrap_or_default(),
        stores: row.get(STORES, |cell| spreadsheet::several(cell, fitted)).unwrap_or_default(),
        chassis: row.require(CHASSIS, Chassis::read)?,
    };
    row.check(base.validate());
    Some(base)
}

/// Splits "3 × light ECM", "3x light ECM" or "3 light ECM". With no number, there is one.
fn count_and_rest(words: &str) -> Result<(u32, &str), String> {
    let rest = words.trim_start_matches(|letter: char| letter.is_ascii_digit());
    match words.strip_suffix(rest).unwrap_or_default() {
        "" => Ok((1, words)),
        digits => Ok((number(digits)?, rest.trim_start().trim_start_matches(['x', 'X', '×']).trim_start())),
    }
}

fn fitted<T: Keyword>(words: &str) -> Result<Fitted<T>, String> {
    let (count, kind) = count_and_rest(words)?;
    Ok(Fitted { kind: T::read(kind)?, count })
}

fn weapon(words: &str) -> Result<Weapon, String> {
    let tidied =
        folded(words).replace("infantry support", "infantry-support").replace("anti aero", "anti-aero");
    let (count, rest) = count_and_rest(&tidied)?;
    let (rest, cost) = match rest.split_once(" at ") {
        Some((rest, cost)) => (rest, Some(number(cost)?)),
        None => (rest, None),
    };
    let mut parts: Vec<&str> = rest.split(' ').collect();
    let (mount, kind): (Option<Mount>, Option<WeaponKind>) = (take(&mut parts), take(&mut parts));
    match take::<Class>(&mut parts) {
        Some(class) if parts.is_empty() => Ok(Weapon {
            class,
            kind: kind.unwrap_or_default(),
            mount: mount.unwrap_or_default(),
            count,
            cost,
        }),
        _ => Err(format!(
            "{} is not a weapon. Write it as in “3 twin light gun” or “1 super beam at 40”.",
            quoted(words)
        )),
    }
}

/// Removes and returns the first part that is a `T`.
fn take<T: Keyword>(parts: &mut Vec<&str>) -> Option<T> {
    let at = parts.iter().position(|part| T::from_words(part).is_some())?;
    T::from_words(parts.remove(at))
}
