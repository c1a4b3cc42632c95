//! The Spearhead checks on one formation.

use serde_json::{Value, json};

use crate::*;

const OBSERVER: &str = "Artillery observer (FOO)";

fn graded(role: &str, unit: &str, morale: &str) -> Value {
    troops(role, &[(unit, 1)], json!({"morale": morale}))
}

#[test]
fn a_battalion_keeps_two_thirds_of_its_fighting_stands() {
    let case = |rifles, more| {
        let stands = [("Rifles", rifles), ("Sdkfz 222", 2), ("Pak 40", 2), ("81mm Mortar", 1)];
        sh("german", 1944).attack(troops("battalion", &stands, with(json!({"full_strength": 10}), more)))
    };
    assert_eq!(case(7, json!({})).found(), NONE);
    assert_eq!(case(6, json!({})).found(), ["error under-strength"]);
    assert_eq!(
        case(6, json!({"name": "Grenadiers"})).message(),
        "Attack list, Grenadiers: It has 6 of its 10 fighting stands, and must keep 7. (§7.2.1)"
    );
    assert_eq!(case(6, json!({"full_strength": 9})).found(), NONE);
    assert_eq!(case(5, json!({"recon": true})).found(), NONE);
    assert_eq!(
        case(5, json!({})).set("/lists/1/formations/1/stands/2", json!({"support": false})).found(),
        NONE
    );
    let attached = case(7, json!({})).set("/lists/1/formations/1/stands/0", json!({"support": true}));
    assert_eq!(attached.found(), ["error under-strength"]);
}

#[test]
fn artillery_and_observers_are_regular_in_a_mixed_division() {
    for (role, unit) in
        [("artillery", "Bishop 25pdr"), ("battalion", OBSERVER), ("support", "Air controller (AGC)")]
    {
        let case = |morale| {
            sh("british", 1944).attack(with(graded(role, unit, morale), json!({"pre_planned": true})))
        };
        assert_eq!(case("regular").found(), NONE);
        assert_eq!(case("green").found(), ["error support-morale"]);
    }
}

#[test]
fn artillery_matches_a_division_that_is_all_green() {
    let green = json!({"morale": "green"});
    let half = sh("soviet", 1941).set("/lists/1/formations/0", green.clone());
    let all = half.clone().set("/lists/0/formations/0", green);
    let guns = |morale| graded("artillery", "Katyusha", morale);
    assert_eq!(all.clone().attack(guns("green")).option(guns("green"), json!({})).found(), NONE);
    assert_eq!(half.attack(guns("green")).found(), ["error support-morale"]);
    let regular = all.attack(guns("regular"));
    assert_eq!(regular.found(), ["error support-morale"]);
    assert_eq!(regular.set("/lists/1", json!({"mixed_morale": true})).found(), NONE);
}

#[test]
fn helicopters_are_regular_even_in_a_veteran_division() {
    let veteran = json!({"morale": "veteran"});
    let case = msh("warpac-1", 1985)
        .set("/lists/0/formations/0", veteran.clone())
        .set("/lists/1/formations/0", veteran);
    assert_eq!(case.clone().attack(graded("support", "Mi-6 Hook (T)", "regular")).found(), NONE);
    assert_eq!(case.attack(graded("support", "Mi-6 Hook (T)", "veteran")).found(), ["error support-morale"]);
}

#[test]
fn random_morale_is_for_the_cheapest_spearhead_nations() {
    let soviet = sh("soviet", 1941).attack(graded("battalion", "Rifles", "random"));
    assert_eq!((soviet.found(), soviet.cost()), (vec![], "4".into()));
    assert_eq!(
        sh("german", 1941).attack(graded("battalion", "Rifles", "random")).found(),
        ["warning random-morale"]
    );
    assert_eq!(
        msh("warpac-1", 1985).attack(graded("battalion", "T-72A", "random")).found(),
        ["error random-morale"]
    );
}

#[test]
fn who_has_air_controllers() {
    let found = |case: Case| case.attack(graded("support", "Air controller (AGC)", "regular")).found();
    for case in [sh("american", 1944), sh("commonwealth", 1945), msh("warpac-2", 1960)] {
        assert_eq!(found(case), NONE);
    }
    for case in [sh("american", 1943), sh("soviet", 1945), msh("third-world", 1985)] {
        assert_eq!(found(case), ["error air-controller"]);
    }
}

#[test]
fn the_1950s_have_no_electronic_warfare() {
    let case =
        |year| msh("warpac-1", year).attack(graded("support", "Extra electronic warfare mission", "regular"));
    assert_eq!(case(1960).found(), NONE);
    assert_eq!(case(1959).found(), ["error electronic-warfare"]);
    assert!(case(1959).message().ends_with("but there are none in 1959. (§9.2.7)"));
}

#[test]
fn a_findings_id_is_unique_and_outlives_other_edits() {
    let tanks = |count| troops("battalion", &[("T70", count)], json!({"name": "Tanks", "off_table": true}));
    let ids = |case: Case| case.check().findings.into_iter().map(|finding| finding.id).collect::<Vec<_>>();
    assert_eq!(ids(sh("soviet", 1944).attack(tanks(3))), ["off-table/attack-list/tanks"]);
    assert_eq!(ids(sh("soviet", 1944).attack(planes(1)).attack(tanks(9))), ["off-table/attack-list/tanks"]);
    let twice = troops("support", &[("Tripod", 1), ("Tripod", 1)], json!({}));
    assert_eq!(
        ids(sh("soviet", 1944).attack(twice)),
        ["unknown-unit/attack-list/support/tripod", "unknown-unit/attack-list/support/tripod~2"]
    );
}

#[test]
fn guns_are_regular_in_whichever_formation_they_are_entered() {
    let green = |stands: &[(&str, u32)]| {
        sh("german", 1944).attack(troops("battalion", stands, json!({"morale": "green"}))).found()
    };
    assert_eq!(green(&[("Wespe", 3)]), ["error support-morale"]);
    assert_eq!(green(&[("120mm Mortar", 3)]), ["error support-morale"]);
    assert_eq!(green(&[("Rifles", 10), ("Wespe", 3)]), ["error support-morale"]);
    assert_eq!(green(&[("Rifles", 10), ("120mm Mortar", 1), ("75mm LIG 18", 1)]), NONE);
}

#[test]
fn a_veteran_company_or_option_shows_that_a_division_is_not_all_green() {
    let green = json!({"morale": "green"});
    let all =
        sh("soviet", 1941).set("/lists/0/formations/0", green.clone()).set("/lists/1/formations/0", green);
    let veterans = || graded("support", "KV1", "veteran");
    for mixed in [all.clone().defend(veterans()), all.option(veterans(), json!({}))] {
        assert_eq!(mixed.clone().attack(graded("artillery", "Katyusha", "regular")).found(), NONE);
        assert_eq!(mixed.attack(graded("artillery", "Katyusha", "green")).found(), ["error support-morale"]);
    }
}

#[test]
fn observers_and_command_upgrades_are_each_nations_own() {
    let (italian, german) =
        ("Counter-battery observer (Italian, French)", "Counter-battery observer (German, Soviet)");
    let upgrade = "Soviet battalion command upgrade";
    let buying =
        |nation, unit| sh(nation, 1942).attack(troops("support", &[("Cavalry", 1), (unit, 1)], json!({})));
    for (nation, unit) in
        [("italian", italian), ("vichy-french", italian), ("soviet", german), ("soviet", upgrade)]
    {
        assert_eq!(buying(nation, unit).found(), NONE);
    }
    for (nation, unit) in [("german", italian), ("commonwealth", german), ("german", upgrade)] {
        assert_eq!(buying(nation, unit).found(), ["error other-nation"]);
    }
    assert!(buying("german", italian).message().ends_with(&format!("Use “{german}”. (§10.2.2)")));
    assert_eq!(buying("japanese", italian).found(), ["warning other-nation"]);
    let granted = json!({"prices": [{"nation": "japanese", "unit": italian, "cost": "5"}]});
    assert_eq!(buying("japanese", italian).overrides(granted).found(), NONE);
}
