//! Rules about one base or aerospace model.

use crate::games::horizon::code::{Check, Findings};
use crate::games::horizon::force::total;
use crate::games::horizon::{
    Base, Chassis, Class, Countermeasure, Environment, Formation, Mount, Store, Weapon, WeaponKind,
};
use crate::lists::Level;
use crate::lists::finding::Place;
use crate::words::{counted, series, told_apart};

/// Reports on one line of bases, naming it.
struct LineFindings<'a, 'b> {
    name: &'a str,
    place: &'a Place,
    findings: &'a mut Findings<'b>,
}

impl LineFindings<'_, '_> {
    fn add(&mut self, level: Level, code: Check, topic: &str, text: String) {
        let place = self.place.about(&format!("{} {topic}", self.name));
        self.findings.add(level, code, &place, format!("{} {text}", self.name));
    }
}

pub(super) fn check(
    environments: &[Environment],
    formation: &Formation,
    centaur: bool,
    place: &Place,
    findings: &mut Findings<'_>,
) {
    let names: Vec<String> = formation.bases.iter().map(|base| base.chassis.name().to_owned()).collect();
    for (base, name) in formation.bases.iter().zip(told_apart(&names)) {
        let line = &mut LineFindings { name: &name, place, findings };
        models(base, line);
        small_arms(base, line);
        mounts(base, line);
        own_figures(base, line);
        countermeasures(base, centaur, line);
        hardpoints(base, line);
        pairs(base, line);
        let barred = environments.iter().filter(|environment| !base.chassis.operates_in(**environment));
        let barred = series(barred.map(|environment| format!("“{}”", environment.name())), "or");
        if !barred.is_empty() {
            let text = format!("cannot operate in {barred}, which this event will use.");
            line.add(Level::Warning, Check::Environment, "", text);
        }
    }
}

/// How many such weapons the base has, on all its lines.
fn alike(base: &Base, weapon: &Weapon) -> u32 {
    let same =
        |other: &&Weapon| (other.class, other.kind, other.mount) == (weapon.class, weapon.kind, weapon.mount);
    base.weapons.iter().filter(same).map(|other| other.count).sum()
}

fn models(base: &Base, line: &mut LineFindings<'_, '_>) {
    let (models, most) = (base.model_count(), base.chassis.most_models());
    if models > most {
        let text = format!("has {} on a base, which holds {most}.", counted(models, "model"));
        line.add(Level::Error, Check::BaseSize, "models", text);
    }
    let uneven = |weapon: &&Weapon| !alike(base, weapon).is_multiple_of(models);
    let uneven = series(base.weapons.iter().filter(uneven).map(Weapon::words), "and");
    if !base.hq && !uneven.is_empty() {
        let text =
            format!("has {uneven} among {models} models, but those of any base but an HQ are armed alike.");
        line.add(Level::Error, Check::MixedBattalion, "", text);
    }
}

fn small_arms(base: &Base, line: &mut LineFindings<'_, '_>) {
    let (dice, most) = (base.figures().small_arms, base.most_small_arms());
    if dice > most {
        // The book prices an aerospace model's small arms, and does not say how many it has.
        let level = if base.chassis.is_aerospace() { Level::Warning } else { Level::Error };
        let fix = if base.chassis == Chassis::MechanisedInfantry {
            " For six, choose the medium kind."
        } else {
            ""
        };
        let text = format!("has {dice} small arms dice, and its models can have {most}.{fix}");
        line.add(level, Check::BaseSize, "small arms", text);
    } else if (1..most).contains(&dice) && !base.hq && !base.chassis.has_infantry() {
        let text = format!(
            "has small arms on {dice} of {most} models, but those of any base but an HQ are armed alike."
        );
        line.add(Level::Error, Check::MixedBattalion, "small arms", text);
    }
}

fn mounts(base: &Base, line: &mut LineFindings<'_, '_>) {
    for weapon in base.weapons.iter().filter(|weapon| weapon.mount == Mount::Twin) {
        let is_made = match weapon.kind {
            WeaponKind::Gun | WeaponKind::Beam | WeaponKind::AntiAerospace => {
                matches!(weapon.class, Class::Light | Class::Medium)
            }
            // The twin heavy bombard.
            WeaponKind::Artillery => weapon.class == Class::Heavy,
            WeaponKind::Launcher => false,
        };
        if !is_made {
            let topic = format!("{} {}", weapon.class.id(), weapon.kind.id());
            let text = format!(
                "has {}, but twin turrets take only light and medium guns and beams.",
                weapon.words()
            );
            line.add(Level::Error, Check::Mount, &topic, text);
        }
    }
}

fn own_figures(base: &Base, line: &mut LineFindings<'_, '_>) {
    let (own, book) = (base.figures(), base.profile_as(base.kind()));
    let figures = format!("is priced with move {} and defence {}", own.movement, own.defence);
    if base.chassis.is_unlisted() {
        let text = format!("{figures}. Adjutant has no figures for it: compare them with the book.");
        line.add(Level::Warning, Check::HandPriced, "", text);
    } else if (own.movement, own.defence) != (book.movement, book.defence) {
        let text = format!("{figures}, where the book has {} and {}.", book.movement, book.defence);
        line.add(Level::Warning, Check::HandPriced, "", text);
    }
    for weapon in &base.weapons {
        let (level, why) = match (weapon.book_cost(base.chassis.is_aerospace()), weapon.cost) {
            (None, None) => (Level::Error, "The book has no price for it: enter one.".to_owned()),
            (None, Some(_)) => {
                (Level::Warning, "The book has no price for it, so this is the player's.".to_owned())
            }
            (Some(cost), Some(_)) => (Level::Warning, format!("The line is charged at the book's {cost}.")),
            (Some(_), None) => continue,
        };
        let topic = format!("{} {}", weapon.class.id(), weapon.kind.id());
        line.add(level, Check::HandPriced, &topic, format!("has {}. {why}", weapon.words()));
    }
}

fn countermeasures(base: &Base, centaur: bool, line: &mut LineFindings<'_, '_>) {
    use Countermeasure::{LightEcm, MediumEcm};
    for system in Countermeasure::ALL.iter().copied() {
        let count = total(&base.countermeasures, |kind| kind == system);
        let rule = match (matches!(system, LightEcm | MediumEcm), centaur) {
            _ if count == 0 => continue,
            _ if base.chassis.is_aerospace() => "aerospace models carry no countermeasures",
            (true, true) => "Centaurs use FFG",
            (false, false) => "Humans use ECM",
            _ if most_on_a_base(system).is_some_and(|most| count > most) => {
                "only one model on a base carries medium or heavy systems"
            }
            _ => continue,
        };
        let text = format!("has {count} × {}, but {rule}.", system.name());
        line.add(Level::Error, Check::Countermeasures, system.id(), text);
    }
}

/// `None` for light systems, which have no limit.
fn most_on_a_base(system: Countermeasure) -> Option<u32> {
    match system {
        Countermeasure::LightEcm | Countermeasure::LightFfg => None,
        // The Twin Medium ECM is two systems on one model.
        Countermeasure::MediumEcm => Some(2),
        Countermeasure::MediumFfg | Countermeasure::HeavyFfg => Some(1),
    }
}

/// The weapons that hang on hardpoints: all that are added to a craft whose own are known.
fn packs(base: &Base) -> &[Weapon] {
    if base.profile().hardpoints > 0 { &base.weapons } else { &[] }
}

fn hardpoints(base: &Base, line: &mut LineFindings<'_, '_>) {
    let packs: u32 = packs(base).iter().map(|pack| pack.count).sum();
    let (carried, hardpoints) = (total(&base.stores, |_| true) + packs, base.profile().hardpoints);
    if carried > hardpoints {
        let inferred = base.chassis == Chassis::SkimFighter || base.chassis.is_unlisted();
        let (level, has) = if inferred { (Level::Warning, "seems to have") } else { (Level::Error, "has") };
        let included = if packs > 0 { ", weapon packs included" } else { "" };
        let (carried, hardpoints) = (counted(carried, "store"), counted(hardpoints, "hardpoint"));
        let text = format!("carries {carried}{included}, and {has} {hardpoints}.");
        line.add(level, Check::MissionSize, "hardpoints", text);
    }
}

fn pairs(base: &Base, line: &mut LineFindings<'_, '_>) {
    let odd = packs(base).iter().filter(|pack| !alike(base, pack).is_multiple_of(2));
    let odd = series(odd.map(Weapon::words), "and");
    if !odd.is_empty() {
        let text = format!("carries {odd}, but weapon packs are stores, and come in pairs.");
        line.add(Level::Error, Check::MissionSize, "packs", text);
    }
    for store in Store::ALL.iter().copied() {
        let count = base.carried(store);
        if !count.is_multiple_of(2) {
            let text = format!("carries {count} × {}, but stores come in pairs.", store.name());
            line.add(Level::Error, Check::MissionSize, store.id(), text);
        }
    }
}
