//! Unzipping, and status checks.

use super::{assumptions, so_many_dice};
use crate::lists::keyword::keywords;
use crate::odds::{AnyDie, Calculation, Chance, Dice, Form, Group, Need, Notes, Outcome, Question, Trial};
use crate::refusal::Result;

const BROKEN: Outcome = Outcome::new("broken", "Broken and removed");

const OUT_OF_COMMAND: Question = Question::tick("out_of_command", "It is out of command");
const UNZIP_POINTS: Question =
    Question::number("unzip_points", "Unzip points", 0, 5).hinted("On its battalion.");
const FORMATION: Question = Question::choice::<Checked>("formation", "Kind").required();
const RATING: Question = Question::number("rating", "Its CH now", 1, 5).usually(4).required();
const ZIPPED: Question = Question::number("bases_zipped", "Now zipped", 0, 30);
const ZAPPED: Question = Question::number("bases_zapped", "Just zapped", 0, 30).usually(1).required();
const REMOVED: Question =
    Question::number("battalions_removed", "Battalions lost", 0, 30).usually(1).required();

pub(super) const UNZIP: Calculation = Calculation {
    id: "unzip",
    name: "Unzip",
    groups: &[Group { title: "Zipped base", questions: &[UNZIP_POINTS, OUT_OF_COMMAND] }],
    work: unzip,
};

pub(super) const STATUS: Calculation = Calculation {
    id: "status",
    name: "Status",
    groups: &[
        Group { title: "Formation", questions: &[FORMATION, RATING] },
        Group { title: "Losses", questions: &[ZIPPED, ZAPPED, REMOVED] },
    ],
    work: status,
};

keywords! {
    #[derive(Default)]
    enum Checked {
        #[default]
        Battalion = "battalion", "Battalion";
        Brigade = "brigade", "Brigade";
        Centaurs = "centaurs", "Centaur force";
    }
}

struct StatusCheck {
    dice: u32,
    /// Each die that shows this or less takes 1 off the rating.
    fails_on: u32,
    rating: u32,
}

fn unzip(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let is_out_of_command: bool = form.tick(OUT_OF_COMMAND);
    let (count, least, faces): (u32, u32, &str) =
        if is_out_of_command { (1, 6, "A 6") } else { (1 + form.number(UNZIP_POINTS), 5, "Any 5 or 6") };
    notes.need("To unzip", format!("{}. {faces} succeeds.", so_many_dice(count)));
    notes.assume_if(is_out_of_command, assumptions::OUT_OF_COMMAND);
    Ok(Box::new(AnyDie {
        purpose: "To unzip",
        count,
        need: Need::new(least, 6),
        success: Outcome::new("unzipped", "Unzipped"),
        failure: Outcome::new("zipped", "Still zipped"),
    }))
}

fn status(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let (dice, fails_on): (u32, u32) = match form.choice(FORMATION) {
        Checked::Battalion => (form.number(ZIPPED) + 2 * form.number(ZAPPED), 2),
        Checked::Brigade => (form.number(REMOVED), 2),
        Checked::Centaurs => (form.number(ZAPPED), 1),
    };
    let faces: &str = if fails_on == 1 { "1" } else { "1 or 2" };
    notes.need("The check", format!("{}. Each {faces} takes 1 off its CH.", so_many_dice(dice)));
    Ok(Box::new(StatusCheck { dice, fails_on, rating: form.number(RATING) }))
}

impl StatusCheck {
    fn after(&self, failures: u32) -> Outcome {
        match failures {
            _ if failures >= self.rating => BROKEN,
            0 => Outcome::numbered("loses", 0, "Keeps its CH".to_owned()),
            _ => Outcome::numbered("loses", failures, format!("Loses {failures} CH")),
        }
    }
}

impl Trial for StatusCheck {
    fn outcomes(&self) -> Vec<Outcome> {
        (0..=self.dice.min(self.rating)).map(|failures| self.after(failures)).collect()
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        if self.dice == 0 {
            return self.after(0);
        }
        let faces: Vec<u32> = dice.throw("The check", self.dice, 6, 1..=self.fails_on);
        let outcome: Outcome =
            self.after(faces.into_iter().map(|face| u32::from(face <= self.fails_on)).sum());
        dice.say(&outcome.name);
        outcome
    }

    fn chances(&self) -> Vec<Chance> {
        let failure: Chance = Chance::new(self.fails_on, 6_u32);
        let mut chances: Vec<Chance> = vec![Chance::none(); self.outcomes().len()];
        for failures in 0..=self.dice {
            chances[failures.min(self.rating) as usize] += failure.exactly(failures, self.dice);
        }
        chances
    }
}
