//! Odds and dice for the modern quick-play rules of 8 April 2007. Distances are in inches.

mod anti_aircraft;
mod area_fire;
mod assumptions;
mod communications;
mod drift;
mod hitting;
mod knocking_out;
mod morale;
mod several;
mod shooting;
mod spotting;
mod weapons;

use super::Calculator;
use crate::odds::{Calculation, Kind, Outcome, Question};

const RANGE: Question = Question::new("range", "Range in inches", Kind::Distance { usual: 18 }).required();
const IN_COVER: Question = Question::tick("in_cover", "It is in cover");

const NEUTRALISED: Outcome = Outcome::new("neutralised", "Neutralised");
const NOTHING: Outcome = Outcome::new("nothing", "No effect");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Odds;

impl Calculator for Odds {
    fn key(&self) -> &'static str {
        "modern-quick-play"
    }

    fn calculations(&self) -> &'static [Calculation] {
        &[
            shooting::SHOOT,
            spotting::SPOT,
            area_fire::AREA_FIRE,
            drift::DRIFT,
            anti_aircraft::ANTI_AIRCRAFT,
            morale::MORALE,
            communications::COMMUNICATIONS,
        ]
    }
}
