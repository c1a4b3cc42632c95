//! How far area fire lands from where it was aimed.

use super::assumptions;
use crate::odds::{Calculation, Dice, Form, Group, Notes, Outcome, Question, Trial};
use crate::refusal::Result;
use crate::words::each_once;

pub(super) const ACCURATE: Question =
    Question::tick("nato_or_aircraft", "It is NATO artillery, or any aircraft");
pub(super) const EARLIER_TURNS: Question =
    Question::number("earlier_turns", "Earlier turns of fire at this target", 0, 20);
const DOUBLED: Question = Question::tick("doubled", "Anti-aircraft fire has doubled the drift");

pub(super) const DRIFT: Calculation = Calculation {
    id: "drift",
    name: "Drift",
    groups: &[Group { title: "Firer", questions: &[EARLIER_TURNS, ACCURATE, DOUBLED] }],
    work,
};

pub(super) struct Drift {
    deduction: u32,
    is_doubled: bool,
}

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let (is_accurate, is_doubled): (bool, bool) = (form.tick(ACCURATE), form.tick(DOUBLED));
    Ok(Box::new(Drift::noted(is_accurate, form.number(EARLIER_TURNS), is_doubled, notes)))
}

fn drifts(inches: u32) -> Outcome {
    let name: String = match inches {
        0 => "On target".to_owned(),
        1 => "Drifts 1 inch".to_owned(),
        _ => format!("Drifts {inches} inches"),
    };
    Outcome::numbered("drifts", inches, name)
}

impl Drift {
    pub(super) fn noted(is_accurate: bool, earlier_turns: u32, is_doubled: bool, notes: &mut Notes) -> Self {
        let deduction: u32 = 2 * u32::from(is_accurate) + earlier_turns;
        let less: String = if deduction > 0 { format!(" − {deduction}") } else { String::new() };
        let doubled: &str = if is_doubled { ", doubled" } else { "" };
        notes.need("Drift", format!("D6{less} inches{doubled}, in a random direction."));
        notes.assume_if(deduction > 1, assumptions::NO_NEGATIVE_DRIFT);
        notes.assume_if(is_doubled && deduction > 0, assumptions::DOUBLED_LAST);
        Self { deduction, is_doubled }
    }

    pub(super) fn roll_inches(&self, dice: &mut Dice) -> u32 {
        let face: u32 = dice.throw("Drift", 1, 6, 1..=self.deduction).into_iter().sum();
        let inches: u32 = self.inches(face);
        dice.say(drifts(inches).name);
        if inches > 0 {
            let hour: u32 = dice.throw("Direction", 1, 12, 1..=12).into_iter().sum();
            dice.say(format!("Towards {hour} o’clock"));
        }
        inches
    }

    fn inches(&self, face: u32) -> u32 {
        face.saturating_sub(self.deduction) * if self.is_doubled { 2 } else { 1 }
    }
}

impl Trial for Drift {
    fn outcomes(&self) -> Vec<Outcome> {
        each_once((1..=6).map(|face| drifts(self.inches(face))))
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        drifts(self.roll_inches(dice))
    }
}
