//! Rules about one base or aerospace model.

use crate::lists::finding::{Findings, Place};
use crate::lists::horizon::{Base, Chassis, Countermeasure, Environment, Fitted, Formation, Store, Weapon};
use crate::lists::{Code, Level};
use crate::words::{counted, series, told_apart};

/// Reports on one line of bases, naming it.
struct Report<'a, 'b> {
    name: &'a str,
    place: &'a Place,
    findings: &'a mut Findings<'b>,
}

impl Report<'_, '_> {
    fn add(&mut self, level: Level, code: Code, topic: &str, text: String) {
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
        let report = &mut Report { name: &name, place, findings };
        models(base, report);
        own_figures(base, report);
        countermeasures(base, centaur, report);
        stores(base, report);
        let barred = environments.iter().filter(|environment| !base.chassis.operates_in(**environment));
        let barred = series(barred.map(|environment| format!("“{}”", environment.name())), "or");
        if !barred.is_empty() {
            let text = format!("cannot operate in {barred}, which this event will use.");
            report.add(Level::Warning, Code::Environment, "", text);
        }
    }
}

fn total<T: Copy>(fitted: &[Fitted<T>], wanted: impl Fn(T) -> bool) -> u32 {
    fitted.iter().filter(|fitted| wanted(fitted.kind)).map(|fitted| fitted.count).sum()
}

fn models(base: &Base, report: &mut Report<'_, '_>) {
    let (models, most) = (base.model_count(), base.chassis.most_models());
    if models > most {
        let text = format!("has {} on a base, which holds {most}.", counted(models, "model"));
        report.add(Level::Error, Code::BaseSize, "models", text);
    }
    let (dice, most) = (base.figures().small_arms, base.profile().small_arms);
    if dice > most && !base.chassis.is_aerospace() {
        let text = format!("has {dice} small arms dice, and its models can have {most}.");
        report.add(Level::Error, Code::BaseSize, "small arms", text);
    }
    let uneven = |weapon: &&Weapon| {
        let same = |other: &&Weapon| {
            (other.class, other.kind, other.mount) == (weapon.class, weapon.kind, weapon.mount)
        };
        !base.weapons.iter().filter(same).map(|other| other.count).sum::<u32>().is_multiple_of(models)
    };
    let uneven = series(base.weapons.iter().filter(uneven).map(Weapon::words), "and");
    if !base.hq && !uneven.is_empty() {
        let text =
            format!("has {uneven} among {models} models, but those of any base but an HQ are armed alike.");
        report.add(Level::Error, Code::MixedBattalion, "", text);
    }
}

fn own_figures(base: &Base, report: &mut Report<'_, '_>) {
    let (own, book) = (base.figures(), base.profile());
    let figures = format!("is priced with move {} and defence {}", own.movement, own.defence);
    if base.chassis.is_unlisted() {
        let text = format!("{figures}. Adjutant has no figures for it: compare them with the book.");
        report.add(Level::Warning, Code::HandPriced, "", text);
    } else if (own.movement, own.defence) != (book.movement, book.defence) {
        let text = format!("{figures}, where the book has {} and {}.", book.movement, book.defence);
        report.add(Level::Warning, Code::HandPriced, "", text);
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
        report.add(level, Code::HandPriced, &topic, format!("has {}. {why}", weapon.words()));
    }
}

fn countermeasures(base: &Base, centaur: bool, report: &mut Report<'_, '_>) {
    use Countermeasure::{LightEcm, LightFfg, MediumEcm};
    for system in Countermeasure::ALL.iter().copied() {
        let count = total(&base.countermeasures, |kind| kind == system);
        let rule = match (matches!(system, LightEcm | MediumEcm), centaur) {
            _ if count == 0 => continue,
            _ if base.chassis.is_aerospace() => "aerospace models carry no countermeasures",
            (true, true) => "Centaurs use FFG",
            (false, false) => "Humans use ECM",
            _ if count > 1 && !matches!(system, LightEcm | LightFfg) => {
                "only one model on a base carries medium or heavy systems"
            }
            _ => continue,
        };
        let text = format!("has {count} × {}, but {rule}.", system.name());
        report.add(Level::Error, Code::Countermeasures, system.id(), text);
    }
}

fn stores(base: &Base, report: &mut Report<'_, '_>) {
    let (carried, hardpoints) = (total(&base.stores, |_| true), base.profile().hardpoints);
    if carried > hardpoints {
        let inferred = base.chassis == Chassis::SkimFighter || base.chassis.is_unlisted();
        let (level, has) = if inferred { (Level::Warning, "seems to have") } else { (Level::Error, "has") };
        let text =
            format!("carries {}, and {has} {}.", counted(carried, "store"), counted(hardpoints, "hardpoint"));
        report.add(level, Code::MissionSize, "hardpoints", text);
    }
    for store in Store::ALL.iter().copied() {
        let count = total(&base.stores, |kind| kind == store);
        if !count.is_multiple_of(2) {
            let text = format!("carries {count} × {}, but stores come in pairs.", store.name());
            report.add(Level::Error, Code::MissionSize, store.id(), text);
        }
    }
}
