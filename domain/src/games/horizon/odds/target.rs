//! The base that is shot at, and how it meets what is fired at it.

use super::countermeasures::{self, Countermeasures, Threat};
use super::quick_method::QuickVolley;
use super::volley::{Attack, MOST_DEFENCE_DICE, Volley};
use super::{assumptions, bases, so_many_dice};
use crate::games::horizon::{Base, Chassis};
use crate::lists::keyword::keywords;
use crate::odds::{Assumption, Form, Group, Kind, Notes, Question, Trial};
use crate::refusal::{Refusal, Result};
use crate::words::counted;

const LISTED: Question = Question::new("target_base", "Base", Kind::Listed);
const TARGET: Question = Question::choice::<Described>("target", "Kind").required();
const STRIPS: Question = Question::number("strips", "Strips or weapons", 1, 4).usually(3).required();
pub(super) const DEFENCE_DICE: Question =
    Question::number("defence_dice", "Defence dice", 0, MOST_DEFENCE_DICE).usually(2).required();
const HILLS: Question = Question::tick("extreme_hills", "In extreme hills");
const WATER: Question = Question::tick("shallow_water", "In narrow water").hinted("Up to 1 BW wide.");
const BUILT_UP: Question = Question::tick("built_up", "Infantry in a built-up area");
const QUICK: Question =
    Question::tick("quick_method", "Use the quick method").hinted("It gives different odds.");

pub(super) const QUESTIONS: Group =
    Group { title: "Target", questions: &[LISTED, TARGET, STRIPS, DEFENCE_DICE, HILLS, WATER, BUILT_UP] };
pub(super) const SAVE_QUESTIONS: Group = Group {
    title: "Saves",
    questions: &[countermeasures::SYSTEM, countermeasures::POINTS, countermeasures::PER_HIT, QUICK],
};

keywords! {
    #[derive(Default)]
    enum Described {
        Infantry = "infantry", "Infantry, or their support";
        Scout = "scout", "Scout";
        LightArmour = "light-armour", "Light armour";
        #[default]
        MediumArmour = "medium-armour", "Medium armour";
        HeavyArmour = "heavy-armour", "Heavy armour";
        LightWalker = "light-walker", "Light walker";
        ScoutMechanised = "scout-mechanised", "Scout mechanised infantry";
        LightMechanised = "light-mechanised", "Light mechanised infantry";
        MediumMechanised = "medium-mechanised", "Medium mechanised infantry";
        SkimFighter = "skim-fighter", "Skim fighter";
        Fighter = "fighter", "Fighter";
        FighterBomber = "fighter-bomber", "Fighter bomber";
        Other = "other", "Another ground base";
    }
}

/// The dice of one weapon that can reach the target.
pub(super) struct Fire {
    pub name: String,
    pub dice: u32,
    pub hits_on: u32,
    pub threat: Threat,
}

pub(super) struct Target {
    defence: u32,
    /// What its number of defence dice rests on.
    assumption: Option<Assumption>,
    pub is_aircraft: bool,
    pub is_skycraft: bool,
    pub countermeasures: Countermeasures,
    uses_quick_method: bool,
}

impl Target {
    /// A base from a list or a description, and the ground that it is on.
    pub(super) fn read(form: &mut Form<'_>, has_water: bool) -> Self {
        let base: Base = match bases::pick(form, LISTED, |_| true) {
            Some(listed) => listed.base.clone(),
            None => describe(form),
        };
        if base.profile().sky_combat {
            return Self { is_aircraft: true, is_skycraft: true, ..Self::bare(base.profile().dogfight) };
        }
        let has_infantry: bool = base.chassis.has_infantry();
        let cover: [bool; 3] =
            [form.tick(HILLS), has_water && form.tick(WATER), has_infantry && form.tick(BUILT_UP)];
        let defence: u32 = base.figures().defence + cover.into_iter().map(u32::from).sum::<u32>();
        Self {
            assumption: defence_assumption(&base),
            is_aircraft: base.chassis.is_aerospace(),
            ..Self::with_dice(form, defence)
        }
    }

    /// A ground base of which only its defence dice are known.
    pub(super) fn with_dice(form: &mut Form<'_>, defence: u32) -> Self {
        Self {
            countermeasures: Countermeasures::read(form),
            uses_quick_method: form.tick(QUICK),
            ..Self::bare(defence)
        }
    }

    fn bare(defence: u32) -> Self {
        Self {
            defence,
            assumption: None,
            is_aircraft: false,
            is_skycraft: false,
            countermeasures: Countermeasures::default(),
            uses_quick_method: false,
        }
    }

    pub(super) fn receive(&self, fire: Vec<Fire>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
        if self.uses_quick_method && self.countermeasures.are_in_use() {
            let why: &str = "The quick method has no rule for countermeasures. Choose one or the other.";
            return Err(Refusal::invalid(why).at(QUICK.name));
        }
        let mut attacks: Vec<Attack> = Vec::new();
        for Fire { name, dice, hits_on, threat } in fire.into_iter().filter(|fire| fire.dice > 0) {
            let dice_per_point: u32 = self.countermeasures.dice_per_point(threat);
            attacks.push(Attack { name, dice, hits_on, defence: self.defence, dice_per_point });
        }
        let volley: Volley =
            Volley { attacks, pool: self.countermeasures.pool, can_be_zipped: !self.is_skycraft };
        volley.check_size()?;
        for attack in &volley.attacks {
            attack.note(notes);
        }
        if !volley.attacks.is_empty() {
            self.note_defence(volley.attack_dice(), notes);
            self.note_countermeasures(&volley, notes);
        }
        if self.uses_quick_method {
            return Ok(Box::new(QuickVolley { attacks: volley.attacks, defence: self.defence }));
        }
        Ok(Box::new(volley))
    }

    fn note_defence(&self, attack_dice: u32, notes: &mut Notes) {
        let reading: &str = if self.is_skycraft {
            ". Any 6 cancels it."
        } else if self.uses_quick_method {
            ", all rolled together. Each 6 cancels a hit, and each 5 makes one a zip."
        } else {
            ". Any 6 cancels it. Otherwise any 5 zips the base."
        };
        notes.need("Defence", format!("{} for each hit{reading}", so_many_dice(self.defence)));
        if let Some(assumption) = self.assumption {
            notes.assume(assumption);
        }
        if self.uses_quick_method {
            // With one die for each hit, every die has a hit of its own.
            notes.assume_if(self.defence > 1, assumptions::SIXES_FIRST);
        } else {
            notes.assume_if(
                !self.is_skycraft && attack_dice > 1 && self.defence > 0,
                assumptions::WORST_RESULT,
            );
        }
    }

    fn note_countermeasures(&self, volley: &Volley, notes: &mut Notes) {
        if !self.countermeasures.are_in_use() {
            return;
        }
        let mut effects: Vec<String> = Vec::new();
        for attack in &volley.attacks {
            let extra: u32 = attack.dice_per_point * volley.pool.per_hit;
            let effect: String =
                if extra == 0 { "no extra dice".to_owned() } else { format!("{extra} extra") };
            effects.push(format!("{}: {effect}.", attack.name));
            notes.assume_if(
                attack.dice_per_point > 1 || (extra > 0 && volley.pool.points > 1),
                assumptions::POINTS,
            );
            notes.assume_if(extra > 0 && volley.attack_dice() > 1, assumptions::ROLLED_TOGETHER);
        }
        let (name, points): (&str, String) =
            (self.countermeasures.name(), counted(volley.pool.points, "point"));
        notes.need(format!("{name} dice for a hit, from {points}"), effects.join(" "));
    }
}

fn describe(form: &mut Form<'_>) -> Base {
    let chassis: Chassis = match form.choice(TARGET) {
        Described::Infantry => {
            return Base { models: Some(form.number(STRIPS)), ..Base::new(Chassis::Infantry, 1) };
        }
        Described::Other => {
            return Base { defence: Some(form.number(DEFENCE_DICE)), ..Base::new(Chassis::LightTank, 1) };
        }
        Described::Scout => Chassis::Scout,
        Described::LightArmour => Chassis::LightTank,
        Described::MediumArmour => Chassis::MediumTank,
        Described::HeavyArmour => Chassis::HeavyTank,
        Described::LightWalker => Chassis::LightWalker,
        Described::ScoutMechanised => Chassis::ScoutMechanisedInfantry,
        Described::LightMechanised => Chassis::MechanisedInfantry,
        Described::MediumMechanised => Chassis::MediumMechanisedInfantry,
        Described::SkimFighter => Chassis::SkimFighter,
        Described::Fighter => Chassis::Fighter,
        Described::FighterBomber => Chassis::FighterBomber,
    };
    Base::new(chassis, 1)
}

fn defence_assumption(base: &Base) -> Option<Assumption> {
    match base.chassis {
        _ if base.defence.is_some() => None,
        Chassis::Scout => Some(assumptions::SCOUT_DEFENCE),
        Chassis::ScoutMechanisedInfantry | Chassis::MediumMechanisedInfantry => {
            Some(assumptions::MECHANISED_DEFENCE)
        }
        chassis => chassis.is_unlisted().then_some(assumptions::UNLISTED_DEFENCE),
    }
}
