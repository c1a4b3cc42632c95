//! The optional way to save, in which the defence dice for all the hits are rolled together.

use num_bigint::BigUint;

use super::volley::{Attack, CANCELS, UNHARMED, ZAPPED, ZIPPED, ZIPS, three_chances};
use crate::odds::{Chance, Dice, Outcome, Trial};

pub(super) struct QuickVolley {
    pub attacks: Vec<Attack>,
    /// For each hit.
    pub defence: u32,
}

impl QuickVolley {
    /// In how many ways the attack dice score no hits, one hit, and so on.
    fn ways_to_hit(&self) -> Vec<BigUint> {
        let mut ways: Vec<BigUint> = vec![BigUint::from(1_u32)];
        for attack in &self.attacks {
            let hitting: u32 = attack.need().faces();
            for _ in 0..attack.dice {
                let mut after: Vec<BigUint> = ways.iter().map(|so_far| so_far * (6 - hitting)).collect();
                after.push(BigUint::ZERO);
                for (hits, so_far) in ways.iter().enumerate() {
                    after[hits + 1] += so_far * hitting;
                }
                ways = after;
            }
        }
        ways
    }
}

/// In how many ways at least `wanted` of so many `dice` show `least` or more.
fn ways_to_save(dice: u32, wanted: u32, least: u32) -> BigUint {
    let (good, bad): (u32, u32) = (7 - least, least - 1);
    let mut ways: BigUint = BigUint::from(6_u32).pow(dice);
    let mut with_so_many: BigUint = BigUint::from(bad).pow(dice);
    for so_many in 0..wanted {
        ways -= &with_so_many;
        with_so_many = with_so_many * (dice.saturating_sub(so_many) * good) / ((so_many + 1) * bad);
    }
    ways
}

impl Trial for QuickVolley {
    fn outcomes(&self) -> Vec<Outcome> {
        vec![ZAPPED, ZIPPED, UNHARMED]
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        let hits: u32 = self.attacks.iter().map(|attack| attack.roll_hits(dice)).sum();
        if hits == 0 {
            return UNHARMED;
        }
        let faces: Vec<u32> = dice.throw("Defence against all the hits", hits * self.defence, 6, ZIPS..=6);
        let are_enough = |least: u32| faces.iter().filter(|face| **face >= least).count() >= hits as usize;
        let outcome: Outcome = match (are_enough(CANCELS), are_enough(ZIPS)) {
            (true, _) => UNHARMED,
            (false, true) => ZIPPED,
            (false, false) => ZAPPED,
        };
        dice.say(&outcome.name);
        outcome
    }

    fn chances(&self) -> Vec<Chance> {
        let attack_dice: u32 = self.attacks.iter().map(|attack| attack.dice).sum();
        let six: BigUint = BigUint::from(6_u32);
        let (mut unharmed, mut not_zapped): (BigUint, BigUint) = (BigUint::ZERO, BigUint::ZERO);
        for (ways, hits) in self.ways_to_hit().into_iter().zip(0_u32..) {
            // The defence dice of the misses may show anything, which keeps all the ways equally likely.
            let ways: BigUint = ways * six.pow((attack_dice - hits) * self.defence);
            unharmed += &ways * ways_to_save(hits * self.defence, hits, CANCELS);
            not_zapped += ways * ways_to_save(hits * self.defence, hits, ZIPS);
        }
        three_chances(unharmed, &not_zapped, &six.pow(attack_dice * (1 + self.defence)))
    }
}
