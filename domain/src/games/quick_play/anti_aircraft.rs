//! Anti-aircraft fire.

use super::{NEUTRALISED, NOTHING, RANGE, assumptions};
use crate::lists::keyword::keywords;
use crate::odds::{Calculation, Dice, Form, Group, Need, Notes, Outcome, Question, Trial};
use crate::refusal::Result;
use crate::words::signed;

const DESTROYED: Outcome = Outcome::new("destroyed", "Destroyed");
const CRASHES: Outcome = Outcome::new("crashes", "Crashes");
const MISSION_OFF: Outcome = Outcome::new("mission_abandoned", "Mission abandoned");
const RUN_OFF: Outcome = Outcome::new("run_abandoned", "This run abandoned");
const DRIFT_DOUBLED: Outcome = Outcome::new("drift_doubled", "Drift doubled");

/// The least total for each effect, from the worst down.
const ON_PLANE: &[(i32, Outcome)] = &[(10, DESTROYED), (9, MISSION_OFF), (8, RUN_OFF), (5, DRIFT_DOUBLED)];
const ON_HELICOPTER: &[(i32, Outcome)] = &[(10, DESTROYED), (9, CRASHES), (8, NEUTRALISED)];

const HALF_THE_TIME: Need = Need::new(4, 6);

const DEFENCE: Question = Question::choice::<Defence>("air_defence", "Weapon").required();
const IRAQI: Question = Question::tick("iraqi", "It is Iraqi");
const AIRCRAFT: Question = Question::choice::<Aircraft>("aircraft", "Kind").required();
const ARMOURED: Question =
    Question::tick("armoured", "It is armoured").hinted("Such as the Apache, Hind or A-10.");

pub(super) const ANTI_AIRCRAFT: Calculation = Calculation {
    id: "anti-aircraft",
    name: "Anti-aircraft",
    groups: &[
        Group { title: "Firer", questions: &[DEFENCE, RANGE, IRAQI] },
        Group { title: "Target", questions: &[AIRCRAFT, ARMOURED] },
    ],
    work,
};

keywords! {
    #[derive(Default)]
    enum Defence {
        #[default]
        RadarGun = "radar-gun", "ZSU, Gepard or the like";
        LightGun = "light-gun", "12.7–30 mm gun";
        PortableSam = "portable-sam", "Portable SAM";
        MediumSam = "medium-sam", "Medium SAM";
    }
}

keywords! {
    #[derive(Default)]
    enum Aircraft {
        #[default]
        Plane = "plane", "Plane";
        Helicopter = "helicopter", "Helicopter";
    }
}

struct Burst {
    /// `None` out of range.
    to_hit: Option<Need>,
    is_iraqi: bool,
    modifier: i32,
    effects: &'static [(i32, Outcome)],
}

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let aircraft: Aircraft = form.choice(AIRCRAFT);
    let (reach, least, bonus): (u32, u32, i32) = match (form.choice(DEFENCE), aircraft) {
        (Defence::RadarGun, _) => (40, 8, 0),
        (Defence::LightGun, _) => (20, 10, 0),
        (Defence::PortableSam, _) => (60, 9, 1),
        (Defence::MediumSam, Aircraft::Plane) => (80, 8, 2),
        (Defence::MediumSam, Aircraft::Helicopter) => (80, 10, 2),
    };
    let burst: Burst = Burst {
        to_hit: form.distance(RANGE).is_within(reach).then_some(Need::new(least, 10)),
        is_iraqi: form.tick(IRAQI),
        modifier: bonus - i32::from(form.tick(ARMOURED)),
        effects: if aircraft == Aircraft::Plane { ON_PLANE } else { ON_HELICOPTER },
    };
    match burst.to_hit {
        Some(need) => burst.note(need, notes),
        None => notes.need("To hit", format!("No chance beyond {reach} inches.")),
    }
    Ok(Box::new(burst))
}

impl Burst {
    fn note(&self, to_hit: Need, notes: &mut Notes) {
        notes.need("To hit", format!("{to_hit}."));
        if self.is_iraqi {
            notes.need("To keep an Iraqi hit", format!("{HALF_THE_TIME}."));
        }
        let modifier: String = if self.modifier == 0 { String::new() } else { signed(self.modifier) };
        let effects: Vec<String> =
            self.effects.iter().map(|(least, effect)| format!("{} on {least}.", effect.name)).collect();
        notes.need(format!("Damage, on a D10{modifier}"), effects.join(" "));
        notes.assume(assumptions::DAMAGE_ROLL);
        notes.assume_if(self.modifier > 0, assumptions::DAMAGE_ABOVE_10);
    }

    fn effect(&self, face: u32) -> Option<&Outcome> {
        let total: i32 = self.modifier.saturating_add_unsigned(face);
        self.effects.iter().find(|(least, _)| total >= *least).map(|(_, effect)| effect)
    }
}

impl Trial for Burst {
    fn outcomes(&self) -> Vec<Outcome> {
        self.effects.iter().map(|(_, effect)| effect.clone()).chain([NOTHING]).collect()
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        let Some(to_hit) = self.to_hit else { return NOTHING };
        if !dice.passes("To hit", to_hit, ["Hit", "Missed"]) {
            return NOTHING;
        }
        if self.is_iraqi && !dice.passes("To keep the hit", HALF_THE_TIME, ["Hit", "Missed"]) {
            return NOTHING;
        }
        let least_harm: u32 = (1..=10).find(|face| self.effect(*face).is_some()).unwrap_or(10);
        let face: u32 = dice.one("Damage", Need::new(least_harm, 10));
        let outcome: Outcome = self.effect(face).cloned().unwrap_or(NOTHING);
        dice.say(&outcome.name);
        outcome
    }
}
