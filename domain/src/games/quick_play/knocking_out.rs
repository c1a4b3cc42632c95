//! Knocking out, by a hit or by area fire.

use super::weapons::{Family, Weapon};
use super::{NEUTRALISED, NOTHING, assumptions};
use crate::lists::keyword::keywords;
use crate::odds::{Dice, Form, Need, Notes, Outcome, Question, Trial};

pub(super) const KNOCKED_OUT: Outcome = Outcome::new("knocked_out", "Knocked out");

/// A roll that is short by no more than this neutralises.
const NEAR_MISS: u32 = 2;

pub(super) const TARGET: Question = Question::choice::<Target>("target", "Kind").required();
pub(super) const FACING: Question = Question::choice::<Facing>("facing", "Shot at from");
pub(super) const REACTIVE: Question = Question::tick("reactive_armour", "It has reactive armour");

keywords! {
    #[derive(Default)]
    pub(super) enum Target {
        Chobham = "chobham-tank", "Chobham tank";
        #[default]
        Tank = "tank", "Tank";
        Apc = "apc", "APC";
        Soft = "soft", "Soft vehicle";
        Infantry = "infantry", "Infantry";
        HalfTeam = "half-team", "Half-size team";
    }
}

keywords! {
    #[derive(Default)]
    enum Facing {
        #[default]
        Front = "front", "The front";
        Side = "side", "The side";
        Rear = "rear", "The rear";
    }
}

/// Where a weapon strikes its target.
pub(super) struct Impact {
    weapon: Weapon,
    pub target: Target,
    facing: Facing,
    has_reactive_armour: bool,
}

/// One element's roll.
pub(super) struct KnockOut {
    /// `None` for a dash in the table.
    pub need: Option<Need>,
    pub target: Target,
}

impl Impact {
    pub(super) fn read(form: &mut Form<'_>, weapon: Weapon) -> Self {
        let target: Target = form.choice(TARGET);
        let facing: Facing = match target {
            Target::Chobham | Target::Tank if weapon == Weapon::AircraftCannon => Facing::Side,
            Target::Chobham | Target::Tank => form.choice(FACING),
            _ => Facing::Front,
        };
        let impact: Self = Self { weapon, target, facing, has_reactive_armour: false };
        Self { has_reactive_armour: impact.bracket(impact.column()) > 0 && form.tick(REACTIVE), ..impact }
    }

    pub(super) fn knock_out(&self, notes: &mut Notes) -> KnockOut {
        let bracket: u32 = if self.has_reactive_armour { self.bracket(self.column()) } else { 0 };
        let is_new_bracket: bool = self.has_reactive_armour && bracket != self.bracket(self.front_column());
        notes.assume_if(self.facing == Facing::Rear, assumptions::REAR_AS_SIDE);
        notes.assume_if(is_new_bracket, assumptions::SIDE_BRACKET);
        let need: Option<Need> =
            self.figure().map(|figure| Need::new(figure + bracket, self.weapon.die_to_knock_out()));
        KnockOut::noted(need, self.target, notes)
    }

    fn front_column(&self) -> usize {
        match self.target {
            Target::Chobham => 0,
            Target::Tank => 1,
            Target::Apc => 2,
            Target::Soft => 3,
            Target::Infantry | Target::HalfTeam => 4,
        }
    }

    fn column(&self) -> usize {
        self.front_column() + usize::from(self.facing != Facing::Front)
    }

    fn figure(&self) -> Option<u32> {
        let row: [Option<u32>; 5] = match self.weapon.family() {
            Family::TankGun => [9, 6, 2, 3, 6].map(Some),
            Family::Autocannon => [None, Some(11), Some(5), Some(3), Some(6)],
            Family::SmallArms => [None, None, None, Some(7), Some(8)],
            Family::HeavyMissile => [9, 4, 3, 2, 8].map(Some),
            Family::LightMissile => [None, Some(5), Some(3), Some(2), Some(9)],
            Family::Law => [None, Some(8), Some(5), Some(4), Some(9)],
        };
        row[self.column()]
    }

    /// What reactive armour adds.
    fn bracket(&self, column: usize) -> u32 {
        match (self.weapon.family(), column) {
            (Family::Autocannon, 2) | (Family::HeavyMissile, 1 | 2) => 2,
            (Family::LightMissile, 1 | 2) => 3,
            (Family::Law, 1 | 2) => 4,
            _ => 0,
        }
    }
}

impl KnockOut {
    pub(super) fn noted(need: Option<Need>, target: Target, notes: &mut Notes) -> Self {
        let Some(need) = need else {
            notes.assume(assumptions::DASH);
            notes.need("To knock out", "No chance against this target.");
            return Self { need, target };
        };
        let near: Vec<String> = (need.least.saturating_sub(NEAR_MISS).max(1)..need.least.min(need.sides + 1))
            .map(|face| face.to_string())
            .collect();
        let effect: &str =
            if target == Target::HalfTeam { "also knocks out a half-size team" } else { "neutralises" };
        if near.is_empty() {
            notes.need("To knock out", format!("{need}."));
        } else {
            notes.need("To knock out", format!("{need}. A roll of {} {effect}.", near.join(" or ")));
        }
        notes.assume_if(!need.is_possible(), assumptions::NOTHING_AUTOMATIC);
        notes.assume_if(!need.is_possible() && !near.is_empty(), assumptions::NEUTRALISED_ABOVE_DIE);
        Self { need: Some(need), target }
    }
}

impl Trial for KnockOut {
    fn outcomes(&self) -> Vec<Outcome> {
        match self.target {
            Target::HalfTeam => vec![KNOCKED_OUT, NOTHING],
            _ => vec![KNOCKED_OUT, NEUTRALISED, NOTHING],
        }
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        let Some(need) = self.need else { return NOTHING };
        let near: Need = Need { least: need.least.saturating_sub(NEAR_MISS), ..need };
        let face: u32 = dice.one("To knock out", near);
        let outcome: Outcome = if face < near.least {
            NOTHING
        } else if face >= need.least || self.target == Target::HalfTeam {
            KNOCKED_OUT
        } else {
            NEUTRALISED
        };
        dice.say(&outcome.name);
        outcome
    }
}
