//! Morale tests.

use super::assumptions;
use crate::lists::keyword::keywords;
use crate::odds::{Calculation, Dice, Form, Group, Need, Notes, Outcome, Question, Trial};
use crate::refusal::Result;
use crate::words::counted;

const PASSES: Outcome = Outcome::new("passes", "Passes");
const HALTS: Outcome = Outcome::new("halts", "Halts");
const ROUTS: Outcome = Outcome::new("routs", "Routs");
const RECOVERS: Outcome = Outcome::new("recovers", "Halts, then recovers");
const RETIRES: Outcome = Outcome::new("retires", "Halts, then retires");

const ROUTED_BY: u32 = 3;

const QUALITY: Question = Question::choice::<Quality>("quality", "Troops");
const TEST: Question = Question::choice::<Test>("test", "Test");
const TANKS: Question =
    Question::number("tanks_lost", "Tanks", 0, 20).hinted("Or 8-man units.").usually(1).required();
const APCS: Question = Question::number("apcs_lost", "APCs", 0, 20).hinted("Or 4-man units.");

pub(super) const MORALE: Calculation = Calculation {
    id: "morale",
    name: "Morale",
    groups: &[
        Group { title: "Platoon", questions: &[QUALITY, TEST] },
        Group { title: "Knocked out so far", questions: &[TANKS, APCS] },
    ],
    work,
};

keywords! {
    #[derive(Default)]
    enum Quality {
        Recruits = "recruits", "Recruits";
        #[default]
        Ordinary = "ordinary", "Ordinary";
        SpecialForces = "special-forces", "Special forces";
    }
}

keywords! {
    #[derive(Default)]
    enum Test {
        #[default]
        First = "first", "The first test";
        Second = "second", "It failed last turn";
        Both = "both", "This turn and the next";
    }
}

struct Morale {
    test: Test,
    need: Need,
}

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let sides: u32 = match form.choice(QUALITY) {
        Quality::Recruits => 8,
        Quality::Ordinary => 10,
        Quality::SpecialForces => 12,
    };
    let (tanks, apcs): (u32, u32) = (form.number(TANKS), form.number(APCS));
    let points: u32 = 2 * tanks + apcs;
    let morale: Morale = Morale { test: form.choice(TEST), need: Need::new(points + 1, sides) };
    notes.need("To pass", format!("{}. The platoon has {}.", morale.need, counted(points, "loss point")));
    let highest_rout: u32 = morale.highest_rout();
    if morale.test != Test::Second && highest_rout > 0 {
        notes.need("It routs on", format!("{highest_rout} or less, in the first test."));
        notes.assume_if(highest_rout <= sides, assumptions::ROUT);
    }
    notes.assume_if(
        tanks + apcs > 1 || (morale.test != Test::First && points > 0),
        assumptions::LOSSES_BUILD_UP,
    );
    notes.assume_if(points == 0 || !morale.need.is_possible(), assumptions::NOTHING_AUTOMATIC);
    Ok(Box::new(morale))
}

impl Morale {
    fn highest_rout(&self) -> u32 {
        self.need.least.saturating_sub(ROUTED_BY)
    }

    fn first_test(&self, dice: &mut Dice) -> Outcome {
        let outcome: Outcome = match dice.one("First test", self.need) {
            face if face >= self.need.least => PASSES,
            face if face <= self.highest_rout() => ROUTS,
            _ => HALTS,
        };
        dice.say(&outcome.name);
        outcome
    }

    fn second_test(&self, dice: &mut Dice) -> Outcome {
        if dice.passes("Second test", self.need, ["Recovers", "Retires"]) { RECOVERS } else { RETIRES }
    }
}

impl Trial for Morale {
    fn outcomes(&self) -> Vec<Outcome> {
        match self.test {
            Test::First => vec![PASSES, HALTS, ROUTS],
            Test::Second => vec![RECOVERS, RETIRES],
            Test::Both => vec![PASSES, RECOVERS, RETIRES, ROUTS],
        }
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        if self.test == Test::Second {
            return self.second_test(dice);
        }
        let first: Outcome = self.first_test(dice);
        if first == HALTS && self.test == Test::Both { self.second_test(dice) } else { first }
    }
}
