//! Hitting, and dodging a missile.

use super::weapons::{Family, Weapon};
use super::{IN_COVER, RANGE, assumptions};
use crate::lists::keyword::keywords;
use crate::odds::{Dice, Distance, Form, Need, Notes, Question};

const COLUMNS: [u32; 5] = [5, 10, 20, 40, 60];
const TO_SEE_MISSILE: Need = Need::new(6, 10);
const LONG_SHOT: [Need; 2] = [Need::new(6, 6), Need::new(4, 6)];

pub(super) const FIRE_CONTROL: Question =
    Question::choice::<FireControl>("fire_control", "Fire control").hinted("IFC, LFC or neither.").required();
pub(super) const EARLY: Question = Question::tick("early_missile", "It is an early missile");
pub(super) const LOW_SKILL: Question = Question::tick("low_skill", "It has low skill");
pub(super) const FIRER_MOVES: Question = Question::tick("firer_moves", "It moves");
pub(super) const STABILISED: Question = Question::tick("stabilised", "It is computer-stabilised");
pub(super) const SHOT_AT: Question = Question::tick("firer_shot_at", "It came under return fire");
pub(super) const TARGET_MOVES: Question = Question::tick("target_moves", "It moves");
pub(super) const UNSPOTTED: Question = Question::tick("unspotted", "It is not spotted");
pub(super) const CLOSED_IN: Question = Question::tick("closed_in", "It came within 5 inches this turn");
pub(super) const DODGE: Question = Question::choice::<Dodge>("dodge", "If it sees the missile, it will");
pub(super) const SEES_THROUGH_SMOKE: Question =
    Question::tick("sees_through_smoke", "The firer has thermal sights or a laser designator");

keywords! {
    #[derive(Default)]
    enum FireControl {
        #[default]
        Stabilised = "stabilised", "Stabilised";
        Laser = "laser", "Laser";
        Basic = "basic", "Basic sights";
    }
}

keywords! {
    #[derive(Default)]
    enum Dodge {
        #[default]
        Nothing = "nothing", "Do nothing";
        Duck = "duck", "Duck into cover";
        Smoke = "smoke", "Fire its smoke dischargers";
    }
}

/// All that bears on the roll to hit.
pub(super) struct Aim {
    weapon: Weapon,
    range: Distance,
    /// Only a gun in a turret has any.
    fire_control: Option<FireControl>,
    is_early: bool,
    pub is_low_skill: bool,
    firer_moves: bool,
    is_stabilised: bool,
    is_shot_at: bool,
    target_moves: bool,
    is_in_cover: bool,
    is_unspotted: bool,
    has_closed_in: bool,
    can_dodge: bool,
}

pub(super) struct ToHit {
    can_dodge: bool,
    /// Each of them must succeed.
    rolls: Vec<Need>,
}

impl Aim {
    pub(super) fn read(form: &mut Form<'_>, weapon: Weapon) -> Self {
        let range: Distance = form.distance(RANGE);
        let is_missile: bool = weapon.is_missile();
        let fire_control: Option<FireControl> = weapon.is_in_turret().then(|| form.choice(FIRE_CONTROL));
        let firer_moves: bool = weapon.can_fire_on_the_move() && form.tick(FIRER_MOVES);
        let target_moves: bool = form.tick(TARGET_MOVES);
        Self {
            weapon,
            range,
            fire_control,
            is_early: is_missile && weapon != Weapon::Hellfire && form.tick(EARLY),
            is_low_skill: form.tick(LOW_SKILL),
            firer_moves,
            is_stabilised: match fire_control {
                Some(control) => control == FireControl::Stabilised,
                None => firer_moves && form.tick(STABILISED),
            },
            is_shot_at: is_missile && !range.is_within(10) && form.tick(SHOT_AT),
            target_moves,
            is_in_cover: form.tick(IN_COVER),
            is_unspotted: form.tick(UNSPOTTED),
            has_closed_in: is_missile && target_moves && range.is_within(5) && form.tick(CLOSED_IN),
            can_dodge: is_missile && !target_moves && range.is_at_least(10) && read_dodge(form),
        }
    }

    /// `None` if it cannot hit.
    pub(super) fn to_hit(&self, notes: &mut Notes) -> Option<ToHit> {
        notes.assume_if(self.weapon == Weapon::GrenadeLauncher, assumptions::GRENADE_LAUNCHER);
        let Some(figure) = self.figure() else {
            notes.assume_if(self.is_unspotted, assumptions::UNSPOTTED_IN_RANGE);
            notes.need("To hit", "No chance at this range.");
            return None;
        };
        if self.can_dodge {
            notes.need("To dodge", format!("{TO_SEE_MISSILE}, for the target to see the missile."));
        }
        let rolls: Vec<Need> = if self.is_unspotted {
            vec![self.at_unspotted(notes)?]
        } else if self.die() == 6 && !self.range.is_within(20) {
            notes.assume_if(self.modifier() > 0, assumptions::LONG_SHOT);
            notes.need("To hit", format!("{}, and then {}.", LONG_SHOT[0], LONG_SHOT[1]));
            LONG_SHOT.to_vec()
        } else {
            vec![self.at_spotted(figure, notes)?]
        };
        Some(ToHit { can_dodge: self.can_dodge, rolls })
    }

    fn at_spotted(&self, figure: u32, notes: &mut Notes) -> Option<Need> {
        let modifier: u32 = self.modifier();
        let need: Need = Need::new(figure + modifier, self.die());
        match modifier {
            0 => notes.need("To hit", format!("{need}.")),
            _ => notes.need(
                "To hit",
                format!("{need}. The table gives {figure}, and the conditions add {modifier}."),
            ),
        }
        let has_laser: bool = self.fire_control == Some(FireControl::Laser);
        notes.assume_if(modifier > 0, assumptions::MODIFIERS_RAISE);
        notes.assume_if(self.target_moves && self.is_in_cover, assumptions::MOVING_IN_COVER);
        notes.assume_if(self.firer_moves && has_laser, assumptions::MOVING_WITH_LASER);
        notes.assume_if(!need.is_possible(), assumptions::NOTHING_AUTOMATIC);
        need.is_possible().then_some(need)
    }

    fn at_unspotted(&self, notes: &mut Notes) -> Option<Need> {
        let need: Need = match self.die() {
            6 => {
                notes.assume(assumptions::UNSPOTTED_WITH_D6);
                notes.need("To hit", "No chance with a D6, as the target is not spotted.");
                return None;
            }
            12 => Need::new(11, 12),
            sides => Need::new(sides, sides),
        };
        notes.assume_if(self.modifier() > 0, assumptions::UNSPOTTED_UNMODIFIED);
        notes.need("To hit", format!("{need}, as the target is not spotted."));
        Some(need)
    }

    fn figure(&self) -> Option<u32> {
        let column: usize = COLUMNS.iter().position(|limit| self.range.is_within(*limit))?;
        let row: [Option<u32>; 5] = match self.weapon.family() {
            Family::TankGun => [2, 3, 5, 7, 8].map(Some),
            Family::Autocannon => [Some(2), Some(4), Some(6), Some(9), None],
            Family::SmallArms => [Some(4), Some(8), None, None, None],
            Family::Law => [Some(6), None, None, None, None],
            _ if self.is_early => [None, Some(8), Some(6), Some(6), Some(8)],
            Family::HeavyMissile | Family::LightMissile => [8, 5, 5, 5, 6].map(Some),
        };
        row[if self.has_closed_in { 1 } else { column }]
    }

    fn die(&self) -> u32 {
        let sides: u32 = match self.fire_control {
            Some(FireControl::Stabilised) => 12,
            Some(FireControl::Laser) => 10,
            Some(FireControl::Basic) => 8,
            None => self.weapon.die_to_hit(),
        };
        if self.is_low_skill { sides - 2 } else { sides }
    }

    fn modifier(&self) -> u32 {
        let for_moving: u32 = match (self.firer_moves, self.is_stabilised) {
            (false, _) => 0,
            (true, true) => 1,
            (true, false) => 2,
        };
        for_moving + u32::from(self.target_moves || self.is_in_cover) + u32::from(self.is_shot_at)
    }
}

/// Whether seeing the missile would save the target.
fn read_dodge(form: &mut Form<'_>) -> bool {
    match form.choice(DODGE) {
        Dodge::Nothing => false,
        Dodge::Duck => true,
        Dodge::Smoke => !form.tick(SEES_THROUGH_SMOKE),
    }
}

impl ToHit {
    /// For a hit that has been scored already.
    pub(super) fn certain() -> Self {
        Self { can_dodge: false, rolls: Vec::new() }
    }

    pub(super) fn roll(&self, dice: &mut Dice) -> bool {
        if self.can_dodge && dice.passes("To see the missile", TO_SEE_MISSILE, ["Dodged", "Not seen"]) {
            return false;
        }
        for (index, need) in self.rolls.iter().enumerate() {
            let success: &str = if index + 1 < self.rolls.len() { "Roll again" } else { "Hit" };
            if !dice.passes("To hit", *need, [success, "Missed"]) {
                return false;
            }
        }
        true
    }
}
