//! The roller: with the rules' own dice, and against the exact odds.

use std::collections::BTreeMap;

use adjutant_domain::odds::{Dice, Roll};
use num_bigint::BigUint;
use num_rational::Ratio;

use super::*;

/// Every throw, and then the outcome. A die that counts has a star.
fn story(game: &str, words: &str, faces: &[u32]) -> Vec<String> {
    let Roll { throws, outcome } = case(game, words).roll(Dice::showing(faces));
    let mut lines = Vec::new();
    for throw in throws {
        let dice = throw.dice.iter().map(|die| format!("{}{}", die.face, if die.counts { "*" } else { "" }));
        lines.push(format!("{}: {} = {}", throw.purpose, dice.collect::<Vec<_>>().join(" "), throw.result));
    }
    lines.push(outcome.id.into());
    lines
}

#[test]
fn the_rules_own_dice_at_medium_armour() {
    assert_eq!(
        story(HORIZON, "saves hits=2 target=medium-armour", &[6, 5, 4, 2]),
        ["Defence against hit 1: 6* 5* = Cancelled", "Defence against hit 2: 4 2 = Zapped", "zapped"]
    );
}

#[test]
fn the_rules_own_dice_in_a_dogfight() {
    assert_eq!(
        story(HORIZON, "sky-combat craft=fighter laam=1 enemy=fighter", &[6, 3, 5, 6, 1, 6, 2, 2, 2, 3, 4]),
        [
            "Its own weapon: 6* 3 5 = 1 hit",
            "LAAM: 6* = 1 hit",
            "Defence against hit 1: 1 6* 2 2 = Cancelled",
            "Defence against hit 2: 2 3 4 = Destroyed",
            "destroyed"
        ]
    );
    let order = story(HORIZON, "sky-order craft=fighter craft_rating=3", &[4, 1]);
    assert_eq!(order, ["The craft: 4* = A total of 16", "The enemy: 1* = A total of 7", "craft_first"]);
}

#[test]
fn a_zap_drops_the_remaining_hits_and_a_zip_does_not() {
    assert_eq!(story(HORIZON, "saves hits=3 target=light-armour", &[4]).len(), 2);
    let zipped = story(HORIZON, "saves hits=3 target=light-armour", &[5, 5, 6]);
    assert_eq!(zipped[2..], ["Defence against hit 3: 6* = Cancelled", "zipped"]);
}

#[test]
fn several_shots_are_told_apart() {
    assert_eq!(
        story(QUICK_PLAY, "shoot shots=2", &[4, 12, 6]),
        [
            "Shot 1: to hit: 4 = Missed",
            "Shot 2: to hit: 12* = Hit",
            "Shot 2: to knock out: 6* = Knocked out",
            "knocked_out_1"
        ]
    );
}

/// Rolls every sequence of faces, by trying each face for the first die that has none yet.
fn tally(case: &Case, faces: &mut Vec<u32>, tallied: &mut BTreeMap<String, Ratio<BigUint>>) {
    let roll = case.roll(Dice::showing(faces));
    let sides: Vec<u32> = roll.throws.iter().flat_map(|throw| vec![throw.sides; throw.dice.len()]).collect();
    let Some(next) = sides.get(faces.len()) else {
        *tallied.entry(roll.outcome.id.into()).or_default() +=
            Ratio::new(1_u32.into(), sides.into_iter().product());
        return;
    };
    for face in 1..=*next {
        faces.push(face);
        tally(case, faces, tallied);
        faces.pop();
    }
}

#[test]
fn every_formula_gives_what_rolling_every_face_does() {
    let two = "volley attacks[0].dice=1 attacks[0].hits_on=5 attacks[1].dice=1 attacks[1].hits_on=3";
    for (game, words) in [
        (HORIZON, format!("{two} defence_dice=2")),
        (HORIZON, format!("{two} defence_dice=0")),
        (HORIZON, format!("{two} defence_dice=2 quick_method")),
        (HORIZON, format!("{two} defence_dice=0 quick_method")),
        (HORIZON, format!("{two} defence_dice=0 countermeasures=ecm points=3 points_per_hit=2")),
        (HORIZON, format!("{two} defence_dice=0 countermeasures=ffg points=2 attacks[0].from=gun")),
        (HORIZON, format!("{two} defence_dice=1 countermeasures=ecm attacks[0].from=small-arms")),
        (HORIZON, "sky-combat craft=skim-fighter enemy=fighter-bomber maam=0".to_owned()),
        (HORIZON, "status rating=3 bases_zipped=1 bases_zapped=2".to_owned()),
        (HORIZON, "unzip unzip_points=3".to_owned()),
        (QUICK_PLAY, "area-fire elements=3".to_owned()),
        (QUICK_PLAY, "communications callers=3".to_owned()),
    ] {
        let (case, mut tallied) = (case(game, &words), BTreeMap::new());
        tally(&case, &mut Vec::new(), &mut tallied);
        for (outcome, chance) in case.chances() {
            let rolled = tallied.remove(&*outcome.id).unwrap_or_default();
            assert_eq!(
                chance.to_string(),
                format!("{}/{}", rolled.numer(), rolled.denom()),
                "{words}: {}",
                outcome.id
            );
        }
        assert!(tallied.is_empty(), "{words} can end in an outcome that is not listed: {tallied:?}");
    }
}

#[test]
fn seeded_rolls_of_every_calculation_come_out_as_the_odds_say() {
    const ROLLS: u32 = 1000;
    for (calculation, answers, worksheet) in random_worksheets(6) {
        let Ok(case) = worksheet.case else { continue };
        let outcomes: Vec<_> = (0..ROLLS).map(|seed| case.roll(Dice::seeded(seed.into())).outcome).collect();
        for (outcome, chance) in case.chances() {
            let seen = outcomes.iter().filter(|rolled| **rolled == outcome).count() as f64;
            let share = f64::from(chance.thousandths()) / 1000.0;
            let spread = (f64::from(ROLLS) * share * (1.0 - share)).sqrt();
            let allowed =
                if chance.is_impossible() || chance.is_certain() { 0.0 } else { 4.0 * spread + 3.0 };
            let is_close = (seen - f64::from(ROLLS) * share).abs() <= allowed;
            assert!(
                is_close,
                "{} {answers:?}: {} came {seen} times, not {chance}",
                calculation.id, outcome.id
            );
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_dice() {
    let case = case(HORIZON, "shoot barrels=10");
    let throws = |seed| case.roll(Dice::seeded(seed)).throws;
    assert_eq!(throws(1), throws(1));
    assert_ne!(throws(1), throws(2));
}

#[test]
fn the_chances_of_any_case_add_up_to_one() {
    for (calculation, answers, worksheet) in random_worksheets(60) {
        let Ok(case) = worksheet.case else { continue };
        let chances = case
            .chances()
            .into_iter()
            .map(|(_, chance)| chance.to_string().parse::<Ratio<BigUint>>().unwrap());
        assert_eq!(chances.sum::<Ratio<BigUint>>().to_string(), "1", "{} {answers:?}", calculation.id);
        assert!(!case.needed.is_empty(), "{} {answers:?}", calculation.id);
    }
}
