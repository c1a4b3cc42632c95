//! Attack dice at one base or craft, and the saves for each hit.

use num_bigint::BigUint;

use super::countermeasures::Pool;
use super::so_many_dice;
use crate::odds::{Chance, Dice, Need, Notes, Outcome, Trial};
use crate::refusal::{Refusal, Result};
use crate::words::counted;

pub(super) const MOST_ATTACK_DICE: u32 = 200;
pub(super) const MOST_DEFENCE_DICE: u32 = 20;

/// What hits that have been scored already are said to hit on.
pub(super) const ALREADY_HIT: u32 = 1;
pub(super) const CANCELS: u32 = 6;
pub(super) const ZIPS: u32 = 5;

pub(super) const UNHARMED: Outcome = Outcome::new("unharmed", "Unharmed");
pub(super) const ZIPPED: Outcome = Outcome::new("zipped", "Zipped");
pub(super) const ZAPPED: Outcome = Outcome::new("zapped", "Zapped");
const DESTROYED: Outcome = Outcome::new("destroyed", "Destroyed");

/// The dice of one kind of weapon.
pub(super) struct Attack {
    pub name: String,
    pub dice: u32,
    pub hits_on: u32,
    /// The target's own dice against each of its hits.
    pub defence: u32,
    /// How many dice a point of countermeasures adds to those.
    pub dice_per_point: u32,
}

pub(super) struct Volley {
    pub attacks: Vec<Attack>,
    pub pool: Pool,
    /// Skycraft cannot be.
    pub can_be_zipped: bool,
}

impl Attack {
    pub(super) fn need(&self) -> Need {
        Need::new(self.hits_on, 6)
    }

    pub(super) fn note(&self, notes: &mut Notes) {
        let text: String = match self.hits_on {
            ALREADY_HIT => format!("{}.", counted(self.dice, "hit")),
            6 => format!("{}, hitting on 6.", so_many_dice(self.dice)),
            least => format!("{}, hitting on {least}+.", so_many_dice(self.dice)),
        };
        notes.need(&self.name, text);
    }

    pub(super) fn roll_hits(&self, dice: &mut Dice) -> u32 {
        if self.hits_on == ALREADY_HIT {
            return self.dice;
        }
        let hits: u32 = dice.successes(&self.name, self.dice, self.need());
        dice.say(if hits == 0 { "No hits".to_owned() } else { counted(hits, "hit") });
        hits
    }

    /// The points that one of its hits uses up, and the dice that the target then has.
    fn meet(&self, pool: Pool, points_left: u32) -> (u32, u32) {
        let spent: u32 = if self.dice_per_point > 0 { pool.per_hit.min(points_left) } else { 0 };
        (spent, self.defence + spent * self.dice_per_point)
    }
}

impl Volley {
    pub(super) fn attack_dice(&self) -> u32 {
        self.attacks.iter().map(|attack| attack.dice).sum()
    }

    /// The fractions grow with every die, and so does the time that they take.
    pub(super) fn check_size(&self) -> Result<()> {
        let total: u32 = self.attack_dice();
        if total > MOST_ATTACK_DICE {
            return Err(Refusal::invalid(format!(
                "The volley has {total} attack dice, and the limit is {MOST_ATTACK_DICE}. Split it in two."
            )));
        }
        match self.attacks.iter().find(|attack| attack.defence > MOST_DEFENCE_DICE) {
            Some(attack) => Err(Refusal::invalid(format!(
                "The target has {} defence dice, and the limit is {MOST_DEFENCE_DICE}. Give it fewer.",
                attack.defence
            ))),
            None => Ok(()),
        }
    }

    /// In how many ways every hit has a defence die of `least` or more, and how many ways there are in all.
    ///
    /// Each attack die is counted with as many defence dice as its hit could ever get, and those that are not
    /// needed may show anything. So all the ways are equally likely, and no fraction is reduced until the end.
    fn ways_to_withstand(&self, least: u32) -> (BigUint, BigUint) {
        let six: BigUint = BigUint::from(6_u32);
        let mut all: BigUint = BigUint::from(1_u32);
        // By the points that are left.
        let mut ways: Vec<BigUint> = vec![BigUint::ZERO; self.pool.points as usize];
        ways.push(all.clone());
        for attack in &self.attacks {
            let (_, most_dice): (u32, u32) = attack.meet(self.pool, self.pool.points);
            let (hitting, throws): (u32, BigUint) = (attack.need().faces(), six.pow(most_dice));
            for _ in 0..attack.dice {
                let mut after: Vec<BigUint> =
                    ways.iter().map(|so_far| so_far * &throws * (6 - hitting)).collect();
                for (so_far, left) in ways.iter().zip(0_u32..) {
                    let (spent, dice): (u32, u32) = attack.meet(self.pool, left);
                    let failures: BigUint = BigUint::from(least - 1).pow(dice) * six.pow(most_dice - dice);
                    after[(left - spent) as usize] += so_far * (&throws - failures) * hitting;
                }
                ways = after;
                all *= &throws * 6_u32;
            }
        }
        (ways.into_iter().sum(), all)
    }

    fn save(&self, dice: &mut Dice, number: u32, count: u32) -> Outcome {
        let least: u32 = if self.can_be_zipped { ZIPS } else { CANCELS };
        let faces: Vec<u32> = dice.throw(&format!("Defence against hit {number}"), count, 6, least..=6);
        let outcome: Outcome = match faces.into_iter().max() {
            Some(CANCELS) => UNHARMED,
            _ if !self.can_be_zipped => DESTROYED,
            Some(ZIPS) => ZIPPED,
            _ => ZAPPED,
        };
        dice.say(if outcome == UNHARMED { "Cancelled" } else { &outcome.name });
        outcome
    }
}

impl Trial for Volley {
    fn outcomes(&self) -> Vec<Outcome> {
        if self.can_be_zipped { vec![ZAPPED, ZIPPED, UNHARMED] } else { vec![DESTROYED, UNHARMED] }
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        let mut hits: Vec<&Attack> = Vec::new();
        for attack in &self.attacks {
            hits.extend((0..attack.roll_hits(dice)).map(|_| attack));
        }
        let mut points_left: u32 = self.pool.points;
        let mut worst: Outcome = UNHARMED;
        for (attack, number) in hits.into_iter().zip(1_u32..) {
            let (spent, count): (u32, u32) = attack.meet(self.pool, points_left);
            points_left -= spent;
            let outcome: Outcome = self.save(dice, number, count);
            if outcome == ZIPPED {
                worst = outcome;
            } else if outcome != UNHARMED {
                return outcome;
            }
        }
        worst
    }

    fn chances(&self) -> Vec<Chance> {
        let (unharmed, all): (BigUint, BigUint) = self.ways_to_withstand(CANCELS);
        if !self.can_be_zipped {
            return vec![Chance::new(&all - &unharmed, all.clone()), Chance::new(unharmed, all)];
        }
        let (not_zapped, _): (BigUint, BigUint) = self.ways_to_withstand(ZIPS);
        three_chances(unharmed, &not_zapped, &all)
    }
}

/// Of being zapped, zipped and unharmed.
pub(super) fn three_chances(unharmed: BigUint, not_zapped: &BigUint, all: &BigUint) -> Vec<Chance> {
    let ways: [BigUint; 3] = [all - not_zapped, not_zapped - &unharmed, unharmed];
    ways.into_iter().map(|ways| Chance::new(ways, all.clone())).collect()
}
