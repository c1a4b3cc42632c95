//! What Spearhead lets a player buy off table.

use serde_json::json;

use crate::*;

const OBSERVER: &str = "Artillery observer (FOO)";
const TOW: &str = "Soft transport or tow";

fn off_table(case: Case, stands: &[(&str, u32)]) -> Case {
    case.attack(troops("artillery", stands, json!({"off_table": true})))
}

#[test]
fn only_legal_stands_get_the_off_table_discount() {
    let off = |case: Case, role, stands: &[(&str, u32)], source| {
        let case = case.attack(troops(role, stands, json!({"off_table": true, "source": source})));
        format!("{} {}", case.cost(), case.found().join(", "))
    };
    let (german, soviet) = (|| sh("german", 1944), || msh("warpac-1", 1985));
    assert_eq!(
        off(german(), "artillery", &[("Wespe", 1), (OBSERVER, 1), ("Rifles", 1)], "division"),
        "34.2 error off-table"
    );
    assert_eq!(
        off(german(), "support", &[("120mm Mortar", 1), ("Soft transport or tow", 1)], "brigade"),
        "6 "
    );
    assert_eq!(
        off(german(), "support", &[("Counter-battery observer (German, Soviet)", 1)], "division"),
        "10 "
    );
    assert_eq!(off(german(), "artillery", &[("81mm Mortar", 1)], "brigade"), "3.6 error off-table");
    assert_eq!(off(german(), "artillery", &[("88mm Flak 18 or 36", 1)], "division"), "18 error off-table");
    assert_eq!(off(german(), "battalion", &[("Wespe", 1), ("Rifles", 1)], "brigade"), "22.2 error off-table");
    assert_eq!(off(soviet(), "support", &[("2K12 Kub (SA-6 Gainful)", 1)], "division"), "22.4 ");
    assert_eq!(
        off(soviet(), "support", &[("2K12 Kub (SA-6 Gainful)", 1)], "brigade"),
        "28.8 error off-table"
    );
    assert_eq!(off(soviet(), "support", &[("ZPU-2", 1)], "division"), "2.7 error off-table");
}

#[test]
fn panthers_beside_a_howitzer_pay_the_full_price() {
    let case = off_table(sh("german", 1944), &[("Pzkpfw V Panther", 10), ("105/28 Howitzer", 1), (TOW, 1)]);
    // 300 × 1.2, and 10 × 1.
    assert_eq!((case.cost(), case.found()), ("370".into(), vec!["error off-table".to_owned()]));
    assert!(case.message().contains("There is no off-table discount for 10 × Pzkpfw V Panther. Only"));
    let guns = case.check().lists[1].formations[1].clone();
    assert_eq!(guns.multiplier.to_string(), "1");
    assert_eq!(guns.stands[0].details, ["No off-table discount: × 1.2"]);
    assert_eq!(guns.stands[1].details, NONE);
}

#[test]
fn each_gun_takes_one_tow_and_its_ammunition_off_table() {
    let carriers = off_table(sh("german", 1944), &[("Sdkfz 250/1 or 251/1", 10), ("105/28 Howitzer", 2)]);
    // 16 × 1.2 for the eight that tow nothing, and 22 × 1.
    assert_eq!((carriers.cost(), carriers.found()), ("41.2".into(), vec!["error off-table".to_owned()]));
    assert!(carriers.message().contains("for 8 × Sdkfz 250/1 or 251/1."));

    let stands = [("D-30 Howitzer (t)", 3), ("Armoured gun tow", 3), ("RAP round", 5)];
    let battery = off_table(msh("warpac-1", 1985), &stands);
    assert_eq!((battery.cost(), battery.found()), ("30.1".into(), vec![]));
}

#[test]
fn towed_guns_need_their_tows_off_table() {
    let howitzers = |tows| off_table(sh("german", 1944), &[("105/28 Howitzer", 3), (TOW, tows)]);
    assert_eq!(howitzers(3).found(), NONE);
    assert_eq!(
        howitzers(2).message(),
        "Attack list, Artillery: It has 3 towed stands and 2 tows. Buy a tow for each, even off table. (§10.1)"
    );
    let corrected = json!({"prices": [{"nation": "german", "unit": "105/28 Howitzer", "cost": "8"}]});
    assert_eq!(howitzers(2).overrides(corrected).found(), ["warning tows"]);
    assert_eq!(off_table(sh("german", 1944), &[("105/28 Howitzer", 3)]).found(), ["warning tows"]);
    assert_eq!(off_table(msh("warpac-1", 1985), &[("2B11 & 2S12 Mortar (t)", 2)]).found(), ["warning tows"]);
    assert_eq!(off_table(sh("german", 1944), &[("Wespe", 3)]).found(), NONE);
}
