//! Volleys whose dice or hits the players have counted for themselves.

use super::countermeasures::Threat;
use super::target::{self, DEFENCE_DICE, Fire, Target};
use super::volley::{ALREADY_HIT, MOST_ATTACK_DICE};
use crate::odds::{Calculation, Form, Group, Kind, Notes, Question, Trial};
use crate::refusal::{Refusal, Result};

const HITS: Question = Question::number("hits", "Hits", 1, MOST_ATTACK_DICE).required();
const THREAT: Question = Question::choice::<Threat>("from", "From");
const DICE: Question = Question::number("dice", "Dice", 0, MOST_ATTACK_DICE).required();
const HITS_ON: Question = Question::number("hits_on", "Hitting on", ALREADY_HIT, 6).usually(6).required();
const ATTACKS: Question =
    Question::new("attacks", "Attacks", Kind::Rows { most: 20, columns: &[DICE, HITS_ON, THREAT] })
        .required();

pub(super) const SAVES: Calculation = Calculation {
    id: "saves",
    name: "Saves",
    groups: &[
        Group { title: "Already scored", questions: &[HITS, THREAT] },
        target::QUESTIONS,
        target::SAVE_QUESTIONS,
    ],
    work: saves,
};

pub(super) const OWN_DICE: Calculation = Calculation {
    id: "volley",
    name: "Any volley",
    groups: &[
        Group { title: "Attacks", questions: &[ATTACKS] },
        Group { title: "Target", questions: &[DEFENCE_DICE] },
        target::SAVE_QUESTIONS,
    ],
    work: own_dice,
};

fn saves(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let target: Target = Target::read(form, true);
    let (dice, threat): (u32, Threat) = (form.number(HITS), read_threat(form, &target));
    target.receive(vec![Fire { name: "The attack".to_owned(), dice, hits_on: ALREADY_HIT, threat }], notes)
}

fn own_dice(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let defence: u32 = form.number(DEFENCE_DICE);
    let target: Target = Target::with_dice(form, defence);
    let fire: Vec<Fire> = form.rows(ATTACKS, |form, row| {
        if row == 0 {
            form.suggest(DICE, "3");
        }
        let name: String = format!("Attack {}", row + 1);
        Fire {
            name,
            dice: form.number(DICE),
            hits_on: form.number(HITS_ON),
            threat: read_threat(form, &target),
        }
    });
    if fire.iter().all(|fire| fire.dice == 0) {
        return Err(Refusal::invalid("The volley has no attack dice. Give it at least 1.").at(ATTACKS.name));
    }
    target.receive(fire, notes)
}

fn read_threat(form: &mut Form<'_>, target: &Target) -> Threat {
    if target.countermeasures.are_in_use() { form.choice(THREAT) } else { Threat::default() }
}
