//! A Spearhead formation must hold what its role says.

use adjutant_domain::lists::SizeClass;
use serde_json::json;

use crate::*;

const TRUCK: &str = "Soft transport or tow";
const COMMAND_POST: &str = "M577 Command (HQ Only)";

fn led_by(case: Case, unit: &str) -> Case {
    let stands = json!({"stands": [{"unit": unit}]});
    case.set("/lists/0/formations/0", stands.clone()).set("/lists/1/formations/0", stands)
}

fn modern(nation: &str, hq: &str) -> Case {
    led_by(msh("nato-1", 1985).set("", json!({"nation": nation})), hq)
}

#[test]
fn a_brigade_hq_is_more_than_a_truck() {
    for unit in [TRUCK, "Sdkfz 250/1 or 251/1", "Artillery observer (FOO)", "Pak 40", "Camouflaged position"]
    {
        assert_eq!(led_by(sh("german", 1944), unit).found(), ["error no-brigade-hq"; 2], "{unit}");
    }
    for unit in ["Rifles", "Pzkpfw V Panther", "Sdkfz 222"] {
        assert_eq!(led_by(sh("german", 1944), unit).found(), NONE, "{unit}");
    }
    assert_eq!(modern("american", COMMAND_POST).found(), NONE);
    assert_eq!(modern("dutch", "M577 Command").found(), NONE);
    assert_eq!(modern("british", "Stalwart").found(), ["error no-brigade-hq"; 2]);
}

#[test]
fn a_truck_is_neither_a_second_hq_nor_a_core_battalion() {
    let outside = || troops("battalion", &[("Rifles", 1)], json!({"source": "other-brigade"}));
    let one = sh("german", 1944).set("/lists/1", json!({"brigade_battalions": 1})).attack(outside());
    assert_eq!(
        one.clone().attack(troops("battalion", &[(TRUCK, 1)], json!({}))).found(),
        ["error thin-brigade", "warning wrong-role"]
    );
    let three =
        one.attack(troops("battalion", &[("Rifles", 1)], json!({}))).attack(outside()).attack(outside());
    assert_eq!(
        three.attack(troops("brigade-hq", &[(TRUCK, 1)], json!({}))).found(),
        ["warning extra-brigade-hq"]
    );
}

#[test]
fn a_battalion_has_one_hq_only_vehicle_and_troops_besides() {
    let battalion = |stands: &[(&str, u32)]| {
        modern("american", COMMAND_POST).attack(troops("battalion", stands, json!({})))
    };
    assert_eq!(battalion(&[(COMMAND_POST, 1), ("M109", 3)]).found(), NONE);
    assert_eq!(battalion(&[(COMMAND_POST, 1)]).found(), ["error hq-only"]);
    assert_eq!(battalion(&[(COMMAND_POST, 10)]).found(), ["error hq-only"]);
    assert_eq!(
        battalion(&[(COMMAND_POST, 10)]).message(),
        "Attack list, Battalion: It has 10 “HQ only” vehicles, but a formation has one HQ stand. (§10.3.4)"
    );
}

#[test]
fn fighting_troops_cannot_hide_under_another_role() {
    let entered = |role, count| sh("german", 1944).attack(troops(role, &[("Pzkpfw IVD", count)], json!({})));
    for (role, count) in [("artillery", 2), ("support", 10), ("brigade-hq", 10), ("air", 1), ("works", 1)] {
        assert_eq!(entered(role, count).found(), ["warning wrong-role"], "{role}");
    }
    for (role, count) in [("battalion", 13), ("support", 9), ("artillery", 1)] {
        assert_eq!(entered(role, count).found(), NONE, "{role}");
    }
}

#[test]
fn carriers_and_upgrades_need_troops() {
    let fuchs = troops("battalion", &[("Fuchs TransPz", 10)], json!({}));
    assert_eq!(modern("west-german", "Fuchs TransPz").attack(fuchs).found(), ["warning wrong-role"]);
    let option = |unit| msh("warpac-1", 1985).option(troops("support", &[(unit, 3)], json!({})), json!({}));
    assert_eq!(option("Combat engineer upgrade").found(), ["warning wrong-role"]);
    assert_eq!(option("RAP round").found(), NONE);
}

#[test]
fn a_battalion_of_guns_is_artillery() {
    let guns = troops("battalion", &[("Wespe", 10)], json!({"source": "other-brigade"}));
    let priced = sh("german", 1944).attack(guns).check();
    assert_eq!(
        (priced.lists[1].formations[1].size, priced.findings),
        (Some(SizeClass::SmallSupport), vec![])
    );
}
