//! A result says what it rests on, and nothing else.

use super::*;

/// Each case has one assumption for each of its phrases, in order.
fn check(game: &str, cases: &[(&str, &[&str])]) {
    for (words, phrases) in cases {
        let stated: Vec<&str> = case(game, words).assumptions.iter().map(|one| one.text).collect();
        let all_match = stated.iter().zip(*phrases).all(|(text, phrase)| text.contains(phrase));
        assert!(stated.len() == phrases.len() && all_match, "{words}: {stated:#?}");
    }
}

#[test]
fn in_spotting() {
    check(
        QUICK_PLAY,
        &[
            ("spot range=18 in_cover", &[]),
            ("spot size=small range=8 moves_or_fires in_cover night", &[]),
            ("spot range=18 moves_or_fires from_helicopter", &["only one column left"]),
            ("spot size=airborne range=18 moves_or_fires from_helicopter", &[]),
            ("spot range=4 moves_or_fires", &["left of the first"]),
            ("spot range=4 moves_or_fires in_cover", &["added up"]),
            ("spot range=60 in_cover", &["right of the last"]),
            ("spot size=small range=60 in_cover", &[]),
            ("spot range=61", &[]),
            ("spot range=61 moves_or_fires", &["beyond 60"]),
            ("spot night in_smoke aids=thermal", &["Night and smoke"]),
            ("spot size=missile-team", &["as infantry"]),
        ],
    );
}

#[test]
fn in_quick_play_shooting() {
    check(
        QUICK_PLAY,
        &[
            ("shoot", &[]),
            ("shoot target_moves", &["raises the number"]),
            ("shoot target_moves in_cover", &["raises the number", "adds 1, not 2"]),
            ("shoot fire_control=laser firer_moves", &["raises the number", "laser"]),
            ("shoot unspotted", &[]),
            ("shoot unspotted in_cover", &["No modifier"]),
            ("shoot fire_control=basic low_skill range=30", &["Low skill"]),
            ("shoot fire_control=basic low_skill unspotted", &["A D6 cannot"]),
            ("shoot weapon=soviet-100 target=chobham-tank", &["No face always", "too small to knock out"]),
            ("shoot weapon=rifles range=4 target=tank", &["cannot neutralise"]),
            ("shoot weapon=rifles range=40 target=tank", &[]),
            ("shoot facing=side", &[]),
            ("shoot facing=rear", &["rear"]),
            ("shoot weapon=heavy-missile facing=side reactive_armour", &[]),
            ("shoot weapon=autocannon facing=side reactive_armour", &["new column"]),
            ("shoot weapon=bmp-73", &["73 mm"]),
        ],
    );
}

#[test]
fn in_the_rest_of_a_quick_play_turn() {
    check(
        QUICK_PLAY,
        &[
            ("area-fire fire=guns target=apc", &["no roll to hit"]),
            ("area-fire fire=guns target=infantry", &["no roll to hit", "are columns"]),
            ("area-fire fire=bomblets target=apc", &["no roll to hit", "are columns"]),
            ("drift earlier_turns=1", &[]),
            ("drift doubled", &[]),
            ("drift nato_or_aircraft doubled", &["never less than 0", "after the deductions"]),
            ("anti-aircraft air_defence=radar-gun", &["on a D10"]),
            ("anti-aircraft air_defence=medium-sam", &["on a D10", "above 10"]),
            ("anti-aircraft range=99", &[]),
            ("morale tanks_lost=1", &[]),
            ("morale tanks_lost=2", &["Failing by 3", "whole game"]),
            ("shoot weapon=hellfire", &["modern, heavy"]),
            ("morale tanks_lost=2 test=second", &["whole game"]),
            ("communications", &[]),
        ],
    );
}

#[test]
fn in_command_horizon() {
    let worst = "worst of its results";
    check(
        HORIZON,
        &[
            ("saves hits=1", &[]),
            ("saves hits=2", &[worst]),
            ("saves hits=2 quick_method", &["6s are used before"]),
            ("saves hits=2 target=light-armour quick_method", &[]),
            ("saves target=scout", &["A scout"]),
            ("saves target=light-mechanised", &[]),
            ("saves target=medium-mechanised", &["Mechanised"]),
            ("saves from=gun countermeasures=ecm", &[]),
            ("saves from=gun countermeasures=ecm points=2", &["pool of points"]),
            ("saves from=launcher countermeasures=ecm", &["pool of points"]),
            ("saves hits=2 from=gun countermeasures=ecm", &[worst, "first hits"]),
            ("shoot weapon=light barrels=1 range=1", &[]),
            ("shoot weapon=light barrels=1 range=1.5", &["not rounded"]),
            ("shoot weapon=light barrels=1 range=1 environment=low-g-airless", &[]),
            ("shoot weapon=light barrels=1 range=3 environment=low-g-airless", &["half of the new one"]),
            ("shoot weapon=super range=9 environment=high-g", &["same in every environment"]),
            ("shoot small_arms=3 range=1", &[worst]),
            ("shoot small_arms=3 range=2", &["own short range", worst]),
            ("shoot weapon=light range=6 target=fighter", &[]),
            ("shoot weapon=light range=3 target=fighter", &["anti-aircraft range"]),
            ("artillery range=5 environment=high-g", &[worst]),
            ("artillery range=13", &["Terran artillery"]),
            ("artillery artillery=super-howitzer range=16 environment=mid-g-airless", &["misprint"]),
            ("artillery artillery=bombard environment=low-g-airless", &["lacks", "a bombard has 3", worst]),
            ("sky-combat laam=2", &[]),
            ("sky-combat enemy=other enemy_dogfight=1", &["fewer than 0"]),
            ("sky-order", &["roll again"]),
            ("sky-order enemy=skim-fighter", &[]),
            ("unzip unzip_points=2", &[]),
            ("unzip out_of_command", &["out of command"]),
            ("status", &[]),
        ],
    );
}
