//! The Spearhead checks on an army, a list or a whole force.

use adjutant_domain::games::spearhead::Kind;
use adjutant_domain::lists::{Approval, Editor};
use chrono::DateTime;
use serde_json::{Value, json};

use crate::*;

fn battalion(source: &str) -> Value {
    troops("battalion", &[("Rifles", 1)], json!({"source": source}))
}

fn works(unit: &str, count: u32) -> Value {
    troops("works", &[(unit, count)], json!({}))
}

#[test]
fn one_defend_and_one_attack_list_each_with_an_hq_and_a_division() {
    let case = || sh("german", 1944);
    assert_eq!(case().found(), NONE);
    assert_eq!(case().set("/lists/0", json!({"kind": "encounter"})).found(), ["error missing-list"]);
    assert_eq!(
        case().set("/lists/0", json!({"kind": "attack"})).found(),
        ["error missing-list", "error duplicate-list"]
    );
    assert_eq!(case().set("/lists/0/formations/0", json!({"stands": []})).found(), ["error no-brigade-hq"]);
    assert_eq!(case().set("/lists/0", json!({"division": " "})).found(), ["warning no-division"]);
}

#[test]
fn only_modern_base_lists_share_a_division() {
    assert_eq!(
        msh("warpac-1", 1985).set("/lists/0", json!({"division": "Second"})).found(),
        ["error mixed-divisions"]
    );
    assert_eq!(msh("warpac-1", 1985).set("/lists/0", json!({"division": "FIRST "})).found(), NONE);
    assert_eq!(sh("german", 1944).set("/lists/0", json!({"division": "Second"})).found(), NONE);
}

#[test]
fn outside_battalions_need_two_thirds_of_the_core_brigade() {
    let thin = sh("german", 1944).attack(battalion("brigade")).attack(battalion("brigade"));
    let thin = thin.set("/lists/1", json!({"brigade_battalions": 4}));
    assert_eq!(thin.found(), NONE);
    let borrowing = thin.option(battalion("other-brigade"), json!({"goes_with": ["attack"]}));
    assert_eq!(borrowing.found(), ["error thin-brigade"]);
    assert_eq!(
        borrowing.message(),
        "Attack list: With Option B, it has 1 battalion (Battalion) from another brigade, so it needs 3 of the \
         core brigade's 4. It has 2. (§7.2.2)"
    );
    assert_eq!(
        borrowing.clone().attack(troops("artillery", &[("Wespe", 1)], json!({"source": "brigade"}))).found(),
        NONE
    );
    assert_eq!(
        borrowing.set("/lists/1", json!({"brigade_battalions": null})).found(),
        ["warning thin-brigade"]
    );
}

#[test]
fn a_third_outside_battalion_needs_a_second_hq() {
    let core =
        sh("german", 1944).set("/lists/1", json!({"brigade_battalions": 1})).attack(battalion("brigade"));
    let two = core.attack(battalion("other-brigade")).attack(battalion("other-brigade"));
    assert_eq!(two.found(), NONE);
    let three = two.attack(battalion("other-brigade"));
    assert_eq!(three.found(), ["warning extra-brigade-hq"]);
    assert_eq!(three.clone().overrides(json!({"limits": {"outside_battalions": 3}})).found(), NONE);
    assert_eq!(three.attack(troops("brigade-hq", &[("Rifles", 1)], json!({}))).found(), NONE);
}

#[test]
fn aircraft_limits_follow_nation_year_and_theatre() {
    let theatre = |case: Case, theatre| case.period(json!({"theatre": theatre}));
    for (case, limit, level) in [
        (sh("german", 1943), 2, "error"),
        (sh("german", 1944), 1, "error"),
        (sh("german", 1941), 3, "warning"),
        (sh("british", 1941), 0, "warning"),
        (sh("polish", 1944), 0, "warning"),
        (sh("soviet", 1936), 1, "warning"),
        (sh("japanese", 1937), 2, "error"),
        (sh("greek", 1940), 1, "error"),
        (sh("american", 1944), 3, "error"),
        (theatre(sh("american", 1944), "mediterranean"), 2, "error"),
        (theatre(sh("free-french", 1943), "mediterranean"), 3, "error"),
        (theatre(sh("free-french", 1944), "mediterranean"), 2, "error"),
        (theatre(sh("commonwealth", 1942), "far-east"), 1, "error"),
        (msh("nato-1", 1985), 4, "error"),
        (msh("nato-1", 1985).period(json!({"intensity": "low"})), 2, "error"),
        (sh("german", 1941).overrides(json!({"limits": {"aircraft": 5}})), 5, "error"),
    ] {
        let within = if limit == 0 { case.clone() } else { case.attack(planes(limit)) };
        assert_eq!(within.found(), NONE, "{} {}", within.army["nation"], within.period);
        assert_eq!(within.attack(planes(1)).found(), [format!("{level} too-many-aircraft")]);
    }
}

#[test]
fn a_force_counts_only_its_largest_option() {
    let case = sh("german", 1943).attack(planes(1)).option(planes(1), json!({})).option(planes(1), json!({}));
    assert_eq!(case.found(), NONE);
    assert_eq!(case.clone().option(planes(2), json!({"goes_with": ["defend"]})).found(), NONE);
    assert_eq!(
        case.option(planes(2), json!({"goes_with": ["encounter"]})).message(),
        "Attack list: With Option B (3), it has 3 aircraft (Air and Air), and the limit is 2 for German forces in \
         1943, Western Europe. (§8.2.9)"
    );
}

#[test]
fn field_works_belong_in_options_but_for_one_battalions_trenches() {
    let case = || sh("german", 1944).defend(troops("battalion", &[("Rifles", 9), ("HMG", 2)], json!({})));
    assert_eq!(case().defend(works("Light entrenchment", 11)).found(), NONE);
    assert_eq!(case().option(works("Minefield section", 9), json!({})).found(), NONE);
    assert_eq!(case().attack(works("Camouflaged position", 2)).found(), NONE);
    for broken in [
        case().defend(works("Light entrenchment", 12)),
        case().defend(works("Heavy entrenchment or gun pit", 1)),
        case().defend(works("Minefield section", 1)),
        case().attack(works("Light entrenchment", 1)),
        sh("german", 1944).defend(works("Light entrenchment", 1)),
    ] {
        assert_eq!(broken.found(), ["error field-works"]);
    }
}

#[test]
fn high_intensity_cold_war_europe_has_no_trenches() {
    let infantry = troops("battalion", &[("BTR-80", 9), ("Light entrenchment", 1)], json!({}));
    let case = msh("warpac-1", 1991).defend(infantry);
    assert_eq!(case.found(), ["error field-works"]);
    for change in [json!({"year": 1992}), json!({"intensity": "low"}), json!({"theatre": "middle-east"})] {
        assert_eq!(case.clone().period(change).found(), NONE);
    }
    assert_eq!(case.overrides(json!({"limits": {"light_entrenchments": 1}})).found(), NONE);
}

#[test]
fn british_divisional_guns_have_an_observer_for_each_two() {
    let guns =
        |count, more| troops("artillery", &[("Sexton 25pdr", count), ("Artillery observer (FOO)", 2)], more);
    assert_eq!(sh("commonwealth", 1944).attack(guns(4, json!({}))).found(), NONE);
    assert_eq!(sh("commonwealth", 1944).attack(guns(5, json!({}))).found(), ["warning british-observers"]);
    assert_eq!(sh("british", 1944).attack(guns(5, json!({"pre_planned": true}))).found(), NONE);
}

#[test]
fn options_go_with_the_lists_they_name_or_else_their_division() {
    let case = sh("german", 1944)
        .set("/lists/1", json!({"division": "Second"}))
        .option(planes(1), json!({"name": "first"}))
        .option(planes(1), json!({"name": "any", "division": ""}))
        .set("/lists/3/formations/0", json!({"source": "corps"}))
        .option(planes(1), json!({"name": "attack", "division": "Second", "goes_with": ["attack"]}))
        .option(planes(1), json!({"name": "encounter", "division": "Second", "goes_with": ["encounter"]}));
    let (rules, policy, now) =
        (normandy(json!({})), from(json!({"approve_clean_lists": true})), DateTime::UNIX_EPOCH);
    let mut approval = Approval::default();
    approval.save(Content::Spearhead(from(case.army.clone())), Editor::Player, &rules, &policy, now).unwrap();
    approval.submit(Editor::Player, &rules, &policy, now).unwrap();
    let army: Army = from(case.army.clone());
    let names = |kind: Kind| {
        approval
            .reinforcements(kind.id())
            .unwrap()
            .iter()
            .map(|option| army.lists[option.index].name.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(Kind::Defend), ["first", "any"]);
    assert_eq!(names(Kind::Attack), ["any", "attack"]);
    assert_eq!(names(Kind::Encounter), ["any", "attack", "encounter"]);
    assert_eq!(case.found(), NONE);
    assert_eq!(case.option(planes(1), json!({"division": "Third"})).found(), ["warning stray-option"]);
}

#[test]
fn an_option_is_of_the_division_of_each_list_that_it_goes_with() {
    let tigers = || troops("support", &[("Pzkpfw VI Tiger I", 2)], json!({}));
    let named = json!({"division": "Second", "goes_with": ["attack"]});
    let case = sh("german", 1944).option(tigers(), named.clone());
    assert_eq!(case.found(), ["error option-division"]);
    assert_eq!(
        case.message(),
        "Option B: It comes from “Second”, but goes with the Attack list, from “First”. An option is of its base \
         list's division. (§7.4)"
    );
    assert_eq!(case.set("/lists/1", json!({"division": "second "})).found(), NONE);
    let tanks = troops("support", &[("T-72A", 3)], json!({}));
    assert_eq!(msh("warpac-1", 1985).option(tanks, named.clone()).found(), ["error option-division"]);
    let corps_guns = troops("artillery", &[("Hummel", 3)], json!({"source": "corps"}));
    assert_eq!(sh("german", 1944).option(corps_guns, named).found(), NONE);

    let unnamed = sh("german", 1944).option(tigers(), json!({"division": ""}));
    assert_eq!(unnamed.found(), NONE);
    assert_eq!(unnamed.set("/lists/1", json!({"division": "Second"})).found(), ["warning no-division"]);
}

#[test]
fn an_event_can_do_without_a_check() {
    let case =
        sh("german", 1944).attack(planes(9)).overrides(json!({"skipped_checks": ["too-many-aircraft"]}));
    assert_eq!(case.found(), NONE);
}
