//! Howitzers, bombards and missile systems.

use super::countermeasures::Threat;
use super::shooting::BARRELS;
use super::target::{self, Fire, Target};
use super::volley::MOST_ATTACK_DICE;
use super::{ENVIRONMENT, RANGE, assumptions, bases, read_environment};
use crate::games::horizon::{Base, Class, Environment, Weapon, WeaponKind};
use crate::lists::keyword::keywords;
use crate::odds::{Calculation, Distance, Form, Group, Kind, Notes, Question, Trial};
use crate::refusal::Result;

const BATTERY: Question = Question::new("artillery_base", "Base", Kind::Listed);
const PIECE: Question = Question::choice::<Piece>("artillery", "Weapon").required();
const MISSILE_DICE: Question = Question::number("missile_dice", "Attack dice", 1, MOST_ATTACK_DICE)
    .usually(3)
    .hinted("See your copy of the rules.")
    .required();

pub(super) const ARTILLERY: Calculation = Calculation {
    id: "artillery",
    name: "Artillery",
    groups: &[
        Group {
            title: "Firer",
            questions: &[BATTERY, PIECE, BARRELS, MISSILE_DICE, bases::FIRING, RANGE, ENVIRONMENT],
        },
        target::QUESTIONS,
        target::SAVE_QUESTIONS,
    ],
    work,
};

keywords! {
    #[derive(Default)]
    enum Piece {
        Light = "light", "Light artillery";
        Medium = "medium", "Medium artillery";
        #[default]
        HeavyHowitzer = "heavy-howitzer", "Heavy howitzer";
        SuperHowitzer = "super-howitzer", "Super howitzer";
        Bombard = "bombard", "Twin heavy bombard";
        MissileSystem = "missile-system", "Heavy missile system";
    }
}

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let environment: Environment = read_environment(form);
    let batteries: Vec<(Piece, u32)> =
        match bases::pick_firer(form, BATTERY, |base| base.weapons.iter().any(is_artillery)) {
            Some(listed) => listed_batteries(form, listed.base),
            None => vec![described_battery(form)],
        };
    let range: Distance = form.distance(RANGE);
    let target: Target = Target::read(form, environment.has_water());
    let mut fire: Vec<Fire> = Vec::new();
    for (piece, dice) in batteries {
        if target.is_aircraft {
            notes.need(piece.name(), "It cannot fire at aircraft.");
        } else if piece.reaches(range, environment, notes) {
            notes.assume_if(
                matches!(piece, Piece::SuperHowitzer | Piece::Bombard),
                assumptions::ARTILLERY_DICE,
            );
            let (hits_on, threat): (u32, Threat) =
                if piece == Piece::MissileSystem { (5, Threat::Launcher) } else { (6, Threat::Gun) };
            fire.push(Fire { name: piece.name().to_owned(), dice, hits_on, threat });
        }
    }
    target.receive(fire, notes)
}

fn is_artillery(weapon: &Weapon) -> bool {
    weapon.kind == WeaponKind::Artillery
}

/// A piece, and its dice.
fn described_battery(form: &mut Form<'_>) -> (Piece, u32) {
    let piece: Piece = form.choice(PIECE);
    let dice: u32 = match piece {
        Piece::Light => form.number(BARRELS),
        Piece::Medium => 2 * form.number(BARRELS),
        Piece::HeavyHowitzer | Piece::Bombard => 3 * form.number(BARRELS),
        Piece::SuperHowitzer => 4 * form.number(BARRELS),
        Piece::MissileSystem => form.number(MISSILE_DICE),
    };
    (piece, dice)
}

/// A list gives the class of its artillery, but not which of the heavy kinds it is.
fn listed_batteries(form: &mut Form<'_>, base: &Base) -> Vec<(Piece, u32)> {
    let weapons: Vec<&Weapon> = base.weapons.iter().filter(|weapon| is_artillery(weapon)).collect();
    let has_heavy: bool = weapons.iter().any(|weapon| weapon.class == Class::Heavy);
    let heavy: Piece = if has_heavy { form.choice(PIECE) } else { Piece::HeavyHowitzer };
    let piece = |class: Class| match class {
        Class::InfantrySupport | Class::Light => Piece::Light,
        Class::Medium => Piece::Medium,
        Class::Heavy => heavy,
        Class::Super => Piece::SuperHowitzer,
    };
    let firing: u32 = form.number(bases::FIRING);
    weapons.into_iter().map(|weapon| (piece(weapon.class), weapon.dice() * firing)).collect()
}

impl Piece {
    fn reaches(self, range: Distance, environment: Environment, notes: &mut Notes) -> bool {
        let Some((nearest, farthest)) = self.limits(environment) else {
            notes.assume(assumptions::LOST_RANGE);
            return true;
        };
        let is_terran: bool = environment == Environment::Terran;
        let is_misprint: bool = self == Self::SuperHowitzer && environment == Environment::MidGravityAirless;
        notes.assume_if(
            is_terran && !matches!(self, Self::Light | Self::Medium),
            assumptions::TERRAN_ARTILLERY,
        );
        notes.assume_if(is_misprint && !range.is_within(farthest), assumptions::AS_PRINTED);
        let (is_far_enough, start): (bool, String) = match nearest {
            0 => (true, "up".to_owned()),
            _ if is_terran => (!range.is_within(nearest), format!("from over {nearest}")),
            _ => (range.is_at_least(nearest), format!("from {nearest}")),
        };
        let is_in_range: bool = is_far_enough && range.is_within(farthest);
        if !is_in_range {
            notes.need(self.name(), format!("Out of range. It fires {start} to {farthest} BW."));
        }
        is_in_range
    }

    /// Its least and greatest range. `None` where our copy of the rules lacks them.
    fn limits(self, environment: Environment) -> Option<(u32, u32)> {
        let row: &[(u32, u32)] = match self {
            Self::Light => &[(0, 6)],
            Self::Medium => &[(0, 8)],
            Self::HeavyHowitzer => &[(0, 12), (0, 6), (0, 9), (0, 20), (0, 24)],
            Self::SuperHowitzer => &[(0, 16), (0, 8), (0, 12), (0, 15), (0, 32)],
            Self::Bombard => &[(6, 12), (3, 6), (5, 9), (8, 15)],
            Self::MissileSystem => &[(9, 12), (4, 6), (7, 9)],
        };
        row.get(Environment::ALL.iter().position(|column| *column == environment)?).copied()
    }
}
