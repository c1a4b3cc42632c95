use adjutant_domain::lists::{Content, Points, SizeClass};
use serde_json::{Value, json};

use crate::*;

#[test]
fn the_worked_examples_have_their_costs_and_errors() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("fixtures/army-lists.json")).unwrap();
    assert_eq!(cases.len(), 12);
    for case in cases {
        let rules = try_rules(case["ruleset"].as_str().unwrap(), case["period"].clone(), json!({})).unwrap();
        let priced = rules.check(&Content::Spearhead(from(case["army"].clone()))).unwrap().unwrap();
        let costs: Vec<_> = priced.lists.iter().map(|list| list.cost).collect();
        assert_eq!(costs, from::<Vec<Points>>(case["costs"].clone()), "{}", case["name"]);
        let mut errors: Vec<_> = priced.errors().map(code).collect();
        errors.sort_unstable();
        errors.dedup();
        assert_eq!(json!(errors), case["errors"], "{}", case["name"]);
    }
}

#[test]
fn the_sample_armies_are_clean_and_spend_most_of_their_budgets() {
    for sample in [GERMAN, BRITISH] {
        let army = Content::Spearhead(serde_json::from_str(sample).unwrap());
        let priced = normandy(json!({})).check(&army).unwrap().unwrap();
        assert_eq!(priced.findings, []);
        for list in &priced.lists {
            assert!(
                list.cost >= list.budget.unwrap() * "0.75".parse().unwrap(),
                "{}: {}",
                list.title,
                list.cost
            );
        }
    }
}

#[test]
fn the_view_is_json_with_costs_as_strings() {
    let priced = json!(sh("german", 1944).attack(planes(2)).check());
    let list = &priced["lists"][1];
    assert_eq!([&list["kind"], &list["cost"], &list["budget"]], ["attack", "18", "650"]);
    assert_eq!(
        list["formations"][1]["stands"][0],
        json!({"name": "Aircraft", "details": ["Defence 3", "Bombs 5"], "count": 2, "unit_cost": "6",
               "cost": "12", "multiplied": false, "loss_boxes": 2})
    );
    let finding = &priced["findings"][0];
    assert_eq!(
        [&finding["id"], &finding["code"], &finding["level"]],
        ["too-many-aircraft/attack-list", "too-many-aircraft", "error"]
    );
}

fn multipliers(case: &Case) -> [String; 3] {
    let multiplier = |morale| case.clone().set("/lists/0/formations/0", json!({"morale": morale})).check();
    ["veteran", "regular", "green"]
        .map(|morale| multiplier(morale).lists[0].formations[0].multiplier.to_string())
}

#[test]
fn multipliers_follow_nation_or_quality() {
    let ally = sh("romanian", 1942).set("", json!({"german_command": true}));
    for (cases, expected) in [
        (vec![sh("german", 1944)], ["1.4", "1.2", "1"]),
        (vec![sh("japanese", 1944), msh("nato-1", 1985)], ["1.3", "1.1", "0.9"]),
        (vec![sh("finnish", 1940), sh("free-french", 1941), sh("french", 1943), ally], ["1.2", "1", "0.8"]),
        (vec![sh("commonwealth", 1941), sh("american", 1944), msh("nato-2", 1985)], ["1.2", "1", "0.8"]),
        (vec![sh("french", 1940), sh("romanian", 1942), msh("warpac-1", 1985)], ["1.1", "0.9", "0.7"]),
        (vec![msh("warpac-2", 1985)], ["1", "0.8", "0.6"]),
        (vec![msh("third-world", 1985)], ["0.9", "0.7", "0.5"]),
    ] {
        for case in cases {
            assert_eq!(multipliers(&case), expected, "{}", case.army["nation"]);
        }
    }
}

#[test]
fn budgets_follow_the_period_unless_overridden() {
    let budgets = |case: Case| {
        let case = ["encounter", "option-a", "option-b"]
            .iter()
            .fold(case, |case, kind| case.push("/lists", json!({"kind": kind})));
        case.check().lists.iter().map(|list| list.budget.unwrap().to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(budgets(sh("german", 1941)), "300 450 450 40 80");
    assert_eq!(budgets(sh("german", 1942)), "350 500 500 40 80");
    assert_eq!(budgets(sh("german", 1943)), "450 650 650 50 100");
    assert_eq!(budgets(sh("british", 1945).period(json!({"theatre": "far-east"}))), "300 450 450 40 80");
    assert_eq!(budgets(msh("nato-1", 1959)), "450 650 650 50 100");
    assert_eq!(budgets(msh("nato-1", 1960)), "550 750 750 50 100");
    assert_eq!(budgets(msh("nato-1", 1979)), "600 800 800 60 120");
    assert_eq!(budgets(msh("nato-1", 1980)), "650 850 850 60 120");
    let lower = json!({"budgets": {"attack": 400, "option_a": "32.5"}});
    assert_eq!(budgets(msh("nato-1", 1980).overrides(lower)), "650 400 400 32.5 120");
}

#[test]
fn over_budget_is_exact() {
    let case = |budget| sh("german", 1944).overrides(json!({"budgets": {"defend": budget}}));
    assert_eq!(case("6").found(), NONE);
    assert_eq!(case("5.99").found(), ["error over-budget"]);
    assert_eq!(
        case("5.8").message(),
        "Defend list: It costs 6 points, which is 0.2 over its budget of 5.8. (§2.4)"
    );
}

#[test]
fn works_are_never_multiplied_even_in_a_discounted_formation() {
    let guns = troops(
        "artillery",
        &[("Wespe", 1), ("Camouflaged position", 3)],
        json!({"off_table": true, "morale": "green"}),
    );
    assert_eq!(sh("german", 1944).attack(guns).cost(), "15");
}

#[test]
fn a_ground_attack_type_costs_half_as_much_again_as_its_dearest_weapon() {
    let cost = |case: Case, more| {
        let aircraft = with(json!({"defence": 5, "weapon": "cannon", "attack": 3}), more);
        case.attack(json!({"role": "air", "stands": [{"aircraft": aircraft}]})).cost()
    };
    assert_eq!(cost(msh("nato-1", 1985), json!({"ground_attack": true})), "21");
    assert_eq!(cost(msh("nato-1", 1985), json!({"weapon": "bomb"})), "24");
    assert_eq!(cost(msh("nato-1", 1985), json!({"weapon": "bomb", "ground_attack": true})), "36");
    assert_eq!(
        cost(msh("nato-1", 1985), json!({"other_weapons": [{"weapon": "napalm", "attack": 3}]})),
        "40.5"
    );
    assert_eq!(cost(sh("german", 1944), json!({"weapon": "bomb", "ground_attack": true})), "21");
}

#[test]
fn size_classes() {
    let size = |role, stands: &[(&str, u32)], more| {
        sh("german", 1944).attack(troops(role, stands, more)).check().lists[1].formations[1].size
    };
    assert_eq!(size("battalion", &[("Rifles", 9), ("Pak 40", 1)], json!({})), Some(SizeClass::Normal));
    assert_eq!(
        size("battalion", &[("Rifles", 9), ("Soft transport or tow", 9)], json!({})),
        Some(SizeClass::Small)
    );
    assert_eq!(size("battalion", &[("Sdkfz 222", 6)], json!({"recon": true})), Some(SizeClass::Small));
    assert_eq!(size("battalion", &[("Sdkfz 222", 5)], json!({"recon": true})), Some(SizeClass::SmallSupport));
    assert_eq!(size("artillery", &[("Wespe", 10)], json!({})), Some(SizeClass::SmallSupport));
    assert_eq!(size("support", &[("Pak 40", 3)], json!({})), None);
    let gunships = msh("warpac-1", 1985).attack(troops("support", &[("Mi-24D Hind D", 2)], json!({})));
    assert_eq!(gunships.check().lists[1].formations[1].size, Some(SizeClass::SmallSupport));
}

#[test]
fn points_are_read_exactly_or_refused() {
    for (text, value) in [("12,5", "12.5"), (" 12.50 ", "12.5"), (".5", "0.5"), ("1000000", "1000000")] {
        assert_eq!(text.parse::<Points>().unwrap().to_string(), value);
    }
    for text in ["", ".", "1,250", "1.250", "-1", "+1", "1e3", "1.2.3", "1000000.01", "99999999999999999999"]
    {
        assert!(text.parse::<Points>().is_err(), "{text}");
    }
    assert_eq!(from::<Points>(json!(0.1)) + from(json!(0.2)), from(json!("0.3")));
}

#[test]
fn the_checker_is_told_what_is_left_to_judge() {
    let tanks = troops("battalion", &[("T-72A", 10)], json!({"name": "Tanks"}));
    let points = msh("warpac-1", 1985).attack(tanks).check().to_judge.join("\n");
    for phrase in
        ["1985, Europe", "WARPAC 1 is the right class", "No full strength is stated for Tanks", "§9.1"]
    {
        assert!(points.contains(phrase), "{phrase}");
    }
}
