//! A direct shot: the roll to hit, and then the roll to knock out.

use super::hitting::{self, Aim, ToHit};
use super::knocking_out::{self, Impact, KnockOut};
use super::several::{self, MOST_ELEMENTS};
use super::weapons::Weapon;
use super::{IN_COVER, NOTHING, RANGE, assumptions};
use crate::lists::keyword::keywords;
use crate::odds::{Calculation, Dice, Form, Group, Notes, Outcome, Question, Trial};
use crate::refusal::Result;

const HIT: Outcome = Outcome::new("hit", "Hit");
const MISSED: Outcome = Outcome::new("missed", "Missed");

const WEAPON: Question = Question::choice::<Weapon>("weapon", "Weapon").required();
const ROLLS: Question = Question::choice::<Rolls>("rolls", "Roll");
const SHOTS: Question =
    Question::number("shots", "Shots", 1, MOST_ELEMENTS).hinted("Each has its own target.");

pub(super) const SHOOT: Calculation = Calculation {
    id: "shoot",
    name: "Shoot",
    groups: &[
        Group {
            title: "Firer",
            questions: &[
                WEAPON,
                hitting::FIRE_CONTROL,
                RANGE,
                hitting::FIRER_MOVES,
                hitting::LOW_SKILL,
                hitting::STABILISED,
                hitting::EARLY,
                hitting::SHOT_AT,
            ],
        },
        Group {
            title: "Target",
            questions: &[
                knocking_out::TARGET,
                knocking_out::FACING,
                hitting::TARGET_MOVES,
                IN_COVER,
                hitting::UNSPOTTED,
                knocking_out::REACTIVE,
                hitting::CLOSED_IN,
                hitting::DODGE,
                hitting::SEES_THROUGH_SMOKE,
            ],
        },
        Group { title: "Dice", questions: &[ROLLS, SHOTS] },
    ],
    work,
};

keywords! {
    #[derive(Default)]
    enum Rolls {
        #[default]
        Both = "both", "Whole shot";
        Hit = "hit", "To hit";
        KnockOut = "knock-out", "To knock out";
    }
}

/// `None` cannot hit.
struct HitOnly(Option<ToHit>);

struct Shot {
    /// `None` if it cannot hit.
    to_hit: Option<ToHit>,
    knock_out: KnockOut,
}

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let weapon: Weapon = form.choice(WEAPON);
    let rolls: Rolls = form.choice(ROLLS);
    if let Some(assumption) = weapon.row_assumption() {
        notes.assume(assumption);
    }
    let aim: Option<Aim> = (rolls != Rolls::KnockOut).then(|| Aim::read(form, weapon));
    let to_hit: Option<ToHit> = match &aim {
        Some(aim) => aim.to_hit(notes),
        None => Some(ToHit::certain()),
    };
    if rolls == Rolls::Hit {
        return Ok(Box::new(HitOnly(to_hit)));
    }
    let impact: Impact = Impact::read(form, weapon);
    let knock_out: KnockOut = match to_hit {
        Some(_) => impact.knock_out(notes),
        None => KnockOut { need: None, target: impact.target },
    };
    notes.assume_if(knock_out.need.is_some() && aim.is_some_and(|aim| aim.is_low_skill), assumptions::SKILL);
    Ok(several::repeated(Shot { to_hit, knock_out }, form.number(SHOTS), "Shot", notes))
}

impl Trial for HitOnly {
    fn outcomes(&self) -> Vec<Outcome> {
        vec![HIT, MISSED]
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        match &self.0 {
            Some(to_hit) if to_hit.roll(dice) => HIT,
            _ => MISSED,
        }
    }
}

impl Trial for Shot {
    fn outcomes(&self) -> Vec<Outcome> {
        self.knock_out.outcomes()
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        match &self.to_hit {
            Some(to_hit) if to_hit.roll(dice) => self.knock_out.roll(dice),
            _ => NOTHING,
        }
    }
}
