//! Artillery, bombs and rockets.

use super::communications::{FOR_AIR_SUPPORT, FOR_FIRE_MISSION};
use super::drift::{self, Drift};
use super::knocking_out::{KnockOut, TARGET, Target};
use super::several::{self, MOST_ELEMENTS};
use super::{NOTHING, assumptions};
use crate::lists::keyword::keywords;
use crate::odds::{Calculation, Dice, Form, Group, Need, Notes, Outcome, Question, Trial};
use crate::refusal::Result;

const DRIFTS: Outcome = Outcome::new("drifts", "Drifts, and may still cover it");

const FIRE: Question = Question::choice::<Fire>("fire", "Weapon").required();
const START: Question = Question::choice::<Start>("start", "Start when the fire is");
const ELEMENTS: Question = Question::number("elements", "How many", 1, MOST_ELEMENTS);

pub(super) const AREA_FIRE: Calculation = Calculation {
    id: "area-fire",
    name: "Area fire",
    groups: &[
        Group { title: "Firer", questions: &[FIRE, START, drift::EARLIER_TURNS, drift::ACCURATE] },
        Group { title: "Target", questions: &[TARGET, ELEMENTS] },
    ],
    work,
};

keywords! {
    #[derive(Default)]
    enum Fire {
        Mortars = "mortars", "Mortars";
        LightGuns = "light-guns", "Guns under 90 mm";
        #[default]
        Guns = "guns", "Guns of 90 mm or more";
        Salvo = "salvo", "Salvo launchers";
        Bomblets = "bomblets", "Bomblets from artillery";
        Bombs = "bombs", "Bombs";
        AirBomblets = "air-bomblets", "Bomblets from a plane";
        RocketPod = "rocket-pod", "Rocket pod";
    }
}

keywords! {
    #[derive(Default)]
    enum Start {
        #[default]
        Landed = "landed", "On the target";
        Aimed = "aimed", "Aimed, and may drift";
        Requested = "requested", "Asked for, and may be refused";
    }
}

/// Fire that has not landed yet. If it drifts, the rest depends on the table.
struct Mission {
    request: Option<Need>,
    drift: Drift,
    knock_out: KnockOut,
}

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let (fire, start, target): (Fire, Start, Target) =
        (form.choice(FIRE), form.choice(START), form.choice(TARGET));
    if let Some(area) = fire.area() {
        notes.need("Area", format!("{area} inches, width by depth."));
    }
    if start == Start::Landed {
        let knock_out: KnockOut = fire.knock_out(target, notes);
        return Ok(several::repeated(knock_out, form.number(ELEMENTS), "Element", notes));
    }
    let to_be_granted: Need = if fire.is_airborne() { FOR_AIR_SUPPORT } else { FOR_FIRE_MISSION };
    let request: Option<Need> = (start == Start::Requested).then_some(to_be_granted);
    if let Some(need) = request {
        notes.need("To be granted", format!("{need}."));
    }
    let is_accurate: bool = fire.is_airborne() || form.tick(drift::ACCURATE);
    let drift: Drift = Drift::noted(is_accurate, form.number(drift::EARLIER_TURNS), false, notes);
    notes.need(
        "If it drifts",
        "Move its area. For whatever it then covers, start again with the fire on the target.",
    );
    Ok(Box::new(Mission { request, drift, knock_out: fire.knock_out(target, notes) }))
}

impl Fire {
    fn is_airborne(self) -> bool {
        matches!(self, Self::Bombs | Self::AirBomblets | Self::RocketPod)
    }

    /// That of bomblets depends on what fires them.
    fn area(self) -> Option<&'static str> {
        match self {
            Self::Mortars | Self::RocketPod => Some("2 × 2"),
            Self::LightGuns | Self::Guns => Some("3 × 3"),
            Self::Salvo => Some("6 × 8"),
            Self::Bombs => Some("4 × 6"),
            Self::Bomblets | Self::AirBomblets => None,
        }
    }

    fn knock_out(self, target: Target, notes: &mut Notes) -> KnockOut {
        let [tank, apc, soft, infantry]: [Option<u32>; 4] = match self {
            Self::Mortars | Self::LightGuns => [None, Some(10), Some(8), Some(8)],
            Self::Guns | Self::Salvo | Self::Bombs => [10, 8, 6, 7].map(Some),
            Self::Bomblets | Self::AirBomblets | Self::RocketPod => [8, 6, 6, 6].map(Some),
        };
        let figure: Option<u32> = match target {
            Target::Chobham | Target::Tank => tank,
            Target::Apc => apc,
            Target::Soft => soft,
            Target::Infantry | Target::HalfTeam => infantry,
        };
        let is_printed: bool = matches!(self, Self::Guns | Self::Salvo | Self::Bombs)
            && !matches!(target, Target::Infantry | Target::HalfTeam);
        notes.assume_if(figure.is_some(), assumptions::AREA_ROLL);
        notes.assume_if(!is_printed, assumptions::AREA_COLUMNS);
        KnockOut::noted(figure.map(|least| Need::new(least, 10)), target, notes)
    }
}

impl Trial for Mission {
    fn outcomes(&self) -> Vec<Outcome> {
        [self.knock_out.outcomes(), vec![DRIFTS]].concat()
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        let is_granted: bool =
            self.request.is_none_or(|need| dice.passes("The request", need, ["Granted", "Refused"]));
        if !is_granted {
            return NOTHING;
        }
        if self.drift.roll_inches(dice) > 0 { DRIFTS } else { self.knock_out.roll(dice) }
    }
}
