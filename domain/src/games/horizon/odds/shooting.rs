//! Direct fire, at the ground or at aircraft.

use super::bases::Listed;
use super::ranges::{Arm, Calibre, Design, LineOfFire};
use super::target::{self, Fire, Target};
use super::volley::MOST_ATTACK_DICE;
use super::{ENVIRONMENT, RANGE, assumptions, bases, read_environment};
use crate::games::horizon::{Base, Chassis, Class, Environment, Store, Weapon, WeaponKind};
use crate::odds::{Calculation, Form, Group, Kind, Notes, Question, Trial};
use crate::refusal::{Refusal, Result};

const FIRER: Question = Question::new("firer_base", "Base", Kind::Listed);
const CALIBRE: Question = Question::choice::<Calibre>("weapon", "Weapon").required();
const DESIGN: Question = Question::choice::<Design>("design", "Type").required();
pub(super) const BARRELS: Question = Question::number("barrels", "Barrels", 1, MOST_ATTACK_DICE)
    .usually(3)
    .hinted("A twin or a Gatling is two.")
    .required();
const SMALL_ARMS: Question = Question::number("small_arms", "Small arms dice", 0, MOST_ATTACK_DICE)
    .hinted("1 for each vehicle or strip.");
const MISSILES: Question =
    Question::number("surface_missiles", "Surface missiles", 0, 20).hinted("Fired by each.");
const SMALL_ARMS_INSTEAD: Question = Question::tick("small_arms_instead", "It fires its small arms instead");

pub(super) const SHOOT: Calculation = Calculation {
    id: "shoot",
    name: "Shoot",
    groups: &[
        Group {
            title: "Firer",
            questions: &[
                FIRER,
                CALIBRE,
                DESIGN,
                BARRELS,
                SMALL_ARMS,
                bases::FIRING,
                MISSILES,
                RANGE,
                ENVIRONMENT,
                SMALL_ARMS_INSTEAD,
            ],
        },
        target::QUESTIONS,
        target::SAVE_QUESTIONS,
    ],
    work,
};

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let environment: Environment = read_environment(form);
    let firer: Option<Listed<'_>> = bases::pick_firer(form, FIRER, can_shoot);
    let mut arms: Vec<Arm> = match firer {
        Some(listed) => listed_arms(form, listed, notes),
        None => described_arms(form),
    };
    arms.retain(|arm| arm.dice > 0);
    let target: Target = Target::read(form, environment.has_water());
    let line: LineOfFire =
        LineOfFire { range: form.distance(RANGE), environment, is_at_aircraft: target.is_aircraft };
    if target.is_skycraft && firer.is_some_and(|listed| listed.base.profile().sky_combat) {
        return Err(Refusal::invalid("These two craft meet in the sky. Choose “Sky combat” instead."));
    }
    if arms.is_empty() {
        let why: &str = "The base has only surface missiles. Say how many it fires.";
        return Err(Refusal::invalid(why).at(MISSILES.name));
    }
    let mut fire: Vec<Fire> = Vec::new();
    for arm in arms {
        let Some(hits_on) = arm.hits_on(line, notes) else { continue };
        let differs_from_main: bool = fire.iter().any(|main| main.hits_on != hits_on);
        let is_shielded_support: bool =
            arm.calibre == Calibre::InfantrySupport && target.countermeasures.are_in_use();
        notes.assume_if(
            arm.calibre == Calibre::SmallArms && differs_from_main,
            assumptions::SMALL_ARMS_SHORT_RANGE,
        );
        notes.assume_if(is_shielded_support, assumptions::SUPPORT_KIND);
        fire.push(Fire { name: arm.name(), dice: arm.dice, hits_on, threat: arm.threat() });
    }
    target.receive(fire, notes)
}

fn described_arms(form: &mut Form<'_>) -> Vec<Arm> {
    let calibre: Calibre = form.choice(CALIBRE);
    let mut main: Arm = Arm::plain(calibre, form.number(BARRELS));
    if calibre.has_designs() {
        main.design = form.choice(DESIGN);
    }
    if matches!(calibre, Calibre::SmallArms | Calibre::InfantrySupport | Calibre::SurfaceMissile) {
        return vec![main];
    }
    vec![main, Arm::plain(Calibre::SmallArms, form.number(SMALL_ARMS))]
}

fn can_shoot(base: &Base) -> bool {
    let has_weapon: bool =
        base.profile().weapon.iter().chain(&base.weapons).any(|weapon| direct(weapon).is_some());
    has_weapon || base.figures().small_arms > 0 || base.carried(Store::SurfaceMissile) > 0
}

fn listed_arms(form: &mut Form<'_>, listed: Listed<'_>, notes: &mut Notes) -> Vec<Arm> {
    let base: &Base = listed.base;
    let mut arms: Vec<Arm> = listed.weapons(notes).iter().filter_map(direct).collect();
    if base.carried(Store::SurfaceMissile) > 0 {
        arms.push(Arm::plain(Calibre::SurfaceMissile, base.fired(form, Store::SurfaceMissile, MISSILES)));
    }
    let small_arms: Arm = Arm::plain(Calibre::SmallArms, base.figures().small_arms);
    let must_choose: bool =
        base.chassis == Chassis::InfantrySupport && !arms.is_empty() && small_arms.dice > 0;
    if !must_choose {
        arms.push(small_arms);
    } else if form.tick(SMALL_ARMS_INSTEAD) {
        arms = vec![small_arms];
    }
    let firing: u32 = form.number(bases::FIRING);
    arms.into_iter().map(|arm| Arm { dice: arm.dice * firing, ..arm }).collect()
}

/// `None` for artillery.
fn direct(weapon: &Weapon) -> Option<Arm> {
    let design: Design = match weapon.kind {
        WeaponKind::Gun => Design::Gun,
        WeaponKind::Beam => Design::Beam,
        WeaponKind::Launcher => Design::Launcher,
        WeaponKind::AntiAerospace => Design::AntiAerospace,
        WeaponKind::Artillery => return None,
    };
    let calibre: Calibre = match weapon.class {
        Class::InfantrySupport => Calibre::InfantrySupport,
        Class::Light => Calibre::Light,
        Class::Medium => Calibre::Medium,
        Class::Heavy => Calibre::Heavy,
        Class::Super => Calibre::Super,
    };
    Some(Arm { calibre, design, dice: weapon.dice() })
}
