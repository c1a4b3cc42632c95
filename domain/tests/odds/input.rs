//! Which questions are asked, and what is refused.

use std::collections::BTreeMap;

use adjutant_domain::odds::Dice;
use adjutant_domain::refusal::Refusal;
use serde_json::{Value, json};

use super::*;

fn asked(game: &str, words: &str) -> Vec<String> {
    fill_in(game, words, &KnownAtTable::default()).1.asked.into_iter().map(|asked| asked.name).collect()
}

fn refusal(game: &str, words: &str) -> Refusal {
    fill_in(game, words, &KnownAtTable::default()).1.case.err().unwrap()
}

fn from_json(calculation: &str, fields: &Value) -> Result<Case, Refusal> {
    Calculation::find(calculator(HORIZON), Some(calculation))?.read_json(fields.as_object().unwrap())
}

#[test]
fn only_questions_that_matter_are_asked() {
    let asks = |words: &str, name: &str| asked(QUICK_PLAY, words).contains(&name.to_owned());
    assert!(
        asks("shoot weapon=hellfire range=10", "dodge") && !asks("shoot weapon=hellfire range=9", "dodge")
    );
    assert!(asks("shoot weapon=nato-120", "fire_control") && !asks("shoot weapon=law", "fire_control"));
    assert!(asks("shoot weapon=law", "reactive_armour") && !asks("shoot weapon=nato-120", "reactive_armour"));
    assert!(asks("shoot target=tank", "facing") && !asks("shoot target=apc", "facing"));
    assert!(asks("spot night", "aids") && !asks("spot", "aids"));
}

#[test]
fn every_question_that_is_asked_is_declared_and_asked_once() {
    for (calculation, _, worksheet) in random_worksheets(100) {
        for asked in &worksheet.asked {
            assert!(calculation.may_ask(&asked.name), "{} does not declare {}", calculation.id, asked.name);
            assert_eq!(worksheet.asked.iter().filter(|other| other.name == asked.name).count(), 1);
        }
    }
}

#[test]
fn a_name_means_one_question_throughout_a_game() {
    for game in [QUICK_PLAY, HORIZON] {
        let mut labels = BTreeMap::from(["calculation", "roll", "seed"].map(|taken| (taken, String::new())));
        for question in calculator(game).calculations().iter().flat_map(Calculation::questions) {
            let meaning = match question.kind {
                Kind::Choice { options, .. } => format!("{:?}", options()),
                kind => format!("{} {kind:?}", question.label),
            };
            assert_eq!(*labels.entry(question.name).or_insert(meaning.clone()), meaning, "{}", question.name);
        }
    }
}

#[test]
fn there_is_always_one_spare_row() {
    let rows = |words: &str| asked(HORIZON, words).iter().filter(|name| name.ends_with("].dice")).count();
    assert_eq!(rows("volley"), 2);
    assert_eq!(rows("volley attacks[1].dice=2 attacks[2].dice="), 3);
    assert_eq!(rows("volley attacks[19].dice=1 attacks[20].dice=1"), 20);
}

#[test]
fn a_faulty_answer_is_refused_with_its_fix_and_the_rest_are_still_asked() {
    for range in
        ["far", "-1", "1000", "NaN", "1e999999999999", "99999999999999999999999999999999999", "1.2.3", "٣"]
    {
        let words = format!("spot range={range}");
        let refusal = refusal(QUICK_PLAY, &words);
        assert_eq!(refusal.field.as_deref(), Some("range"));
        assert!(refusal.detail.ends_with("Give a number from 0 to 999, such as 8 or 7.5."), "{refusal}");
        assert_eq!(asked(QUICK_PLAY, &words), asked(QUICK_PLAY, "spot"));
    }
    assert!(refusal(QUICK_PLAY, "spot range=").detail.starts_with("“Range in inches” is empty."));
    assert!(
        refusal(QUICK_PLAY, "spot size=huge").detail.contains("small, missile-team, vehicle or airborne")
    );
    assert!(refusal(HORIZON, "saves quick_method countermeasures=ecm").detail.contains("one or the other"));
    assert!(refusal(HORIZON, "sky-combat stores_only").detail.contains("fires nothing"));
}

#[test]
fn a_volley_past_a_limit_is_refused_with_the_limit() {
    for (words, wanted) in [
        ("shoot weapon=super barrels=51", "204 attack dice, and the limit is 200"),
        ("volley attacks[0].dice=200 attacks[1].dice=1", "201 attack dice, and the limit is 200"),
        ("volley attacks[0].dice=4294967296", "limit of 200"),
        ("volley defence_dice=21", "limit of 20"),
        ("saves target=other defence_dice=20 extreme_hills", "21 defence dice, and the limit is 20"),
    ] {
        assert!(refusal(HORIZON, words).detail.contains(wanted), "{words}");
    }
}

#[test]
fn the_largest_volleys_are_worked_out_and_are_not_shown_as_certain() {
    let largest = "volley attacks[0].dice=200 attacks[0].hits_on=5";
    let shielded = "defence_dice=20 attacks[0].from=gun countermeasures=ffg points=18 points_per_hit=6";
    for (saves, zapped) in
        [("defence_dice=1", ">99.9%"), ("defence_dice=20 quick_method", "<0.1%"), (shielded, "1.9%")]
    {
        let case = case(HORIZON, &format!("{largest} {saves}"));
        assert_eq!(case.chances()[0].1.percentage(), zapped);
        assert_eq!(case.roll(Dice::seeded(1)).throws[0].dice.len(), 200);
    }
}

#[test]
fn json_gives_what_the_form_does() {
    let shot = json!({"weapon": "light", "design": "beam", "barrels": 3, "range": 2.5, "target": "light-armour", "built_up": false});
    let volley =
        json!({"attacks": [{"dice": 1, "hits_on": 6}, {"dice": 2, "hits_on": 6}], "defence_dice": 1});
    for case in [from_json("shoot", &shot), from_json("volley", &volley)] {
        assert_eq!(odds_of(&case.unwrap()), "zapped 217/729, zipped 2977/46656, unharmed 29791/46656");
    }
}

#[test]
fn json_is_refused_at_the_field_that_is_wrong() {
    let with = |attacks: Value| json!({"attacks": attacks, "defence_dice": 1});
    let good = json!({"dice": 1, "hits_on": 6});
    for (fields, field, wanted) in [
        (json!({"attacks": [good]}), "defence_dice", "is missing"),
        (json!({"defence_dice": 1}), "attacks", "is missing"),
        (json!({"attacks": [good], "defence_dice": "1"}), "defence_dice", "does not fit"),
        (json!({"attacks": [good], "defence_dice": 1, "luck": 1}), "luck", "is unknown"),
        (json!({"attacks": [good], "defence_dice": 1, "points": 2}), "points", "does not apply"),
        (with(json!([])), "attacks", "from 1 up to the limit of 20"),
        (with(json!(vec![&good; 21])), "attacks", "limit of 20"),
        (with(json!([3])), "attacks", "Give an object"),
        (with(json!([{"dice": 0, "hits_on": 6}])), "attacks", "no attack dice"),
        (with(json!([good, {"dice": 1}])), "attacks[1].hits_on", "is missing"),
        (with(json!([{"dice": 1, "hits_on": 7}])), "attacks[0].hits_on", "cannot be “7”"),
        (with(json!([{"dice": 1.5, "hits_on": 6}])), "attacks[0].dice", "a whole number"),
        (with(json!([{"dice": -1, "hits_on": 6}])), "attacks[0].dice", "from 0"),
        (with(json!([{"dice": 1, "hits_on": 6, "luck": 1}])), "attacks[0].luck", "is unknown"),
    ] {
        let refusal = from_json("volley", &fields).err().unwrap();
        assert_eq!(refusal.field.as_deref(), Some(field), "{fields}");
        assert!(refusal.detail.contains(wanted), "{fields}: {refusal}");
    }
}
