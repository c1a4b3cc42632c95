//! What a Spearhead force may take from corps or army.

use serde_json::{Value, json};

use crate::*;

const OBSERVER: &str = "Artillery observer (FOO)";

fn corps(role: &str, unit: &str, count: u32) -> Value {
    troops(role, &[(unit, count)], json!({"source": "corps"}))
}

#[test]
fn corps_assets_have_limits() {
    let modern = || msh("warpac-1", 1985);
    for (case, role, unit, limit) in [
        (sh("german", 1944), "artillery", "Wespe", 6),
        (modern(), "support", "Mi-24D Hind D", 2),
        (modern(), "support", "ZPU-2", 3),
    ] {
        assert_eq!(case.clone().attack(corps(role, unit, limit)).found(), NONE, "{unit}");
        assert_eq!(case.attack(corps(role, unit, limit + 1)).found(), ["warning corps-assets"], "{unit}");
    }
    let air = |count| modern().attack(with(planes(count), json!({"source": "corps"})));
    assert_eq!((air(3).found(), air(4).found()), (vec![], vec!["warning corps-assets".to_owned()]));
    let both = modern().attack(corps("support", "Mi-24D Hind D", 1)).attack(corps("support", "ZPU-2", 1));
    assert_eq!(both.found(), ["warning corps-assets"]);
}

#[test]
fn one_corps_tank_battalion_is_for_a_division_without_tanks() {
    let one = sh("soviet", 1944).attack(corps("battalion", "T70", 10));
    assert_eq!(one.found(), NONE);
    assert_eq!(one.clone().attack(corps("battalion", "T60", 10)).found(), ["warning corps-assets"]);
    assert_eq!(one.attack(troops("battalion", &[("T60", 1)], json!({}))).found(), ["warning corps-assets"]);
}

#[test]
fn artillery_from_above_division_has_no_observer() {
    let guns = |unit, source| troops("artillery", &[(unit, 3), (OBSERVER, 1)], json!({"source": source}));
    assert_eq!(msh("warpac-1", 1985).attack(guns("2S7 Pion", "division")).found(), NONE);
    assert_eq!(msh("warpac-1", 1985).attack(guns("2S7 Pion", "corps")).found(), ["error corps-observer"]);
    assert_eq!(sh("german", 1944).attack(guns("Hummel", "corps")).found(), ["warning corps-assets"]);
}

#[test]
fn corps_lends_nothing_else() {
    let (german, soviet) = (|| sh("german", 1944), || msh("warpac-1", 1985));
    let jagdpanthers = german().attack(corps("battalion", "PzJgr V Jagdpanther", 9));
    assert_eq!(
        jagdpanthers.message(),
        "Attack list, Battalion: It has 9 × PzJgr V Jagdpanther, but corps and army lend only artillery, aircraft \
         and a tank battalion. (§7.2.3)"
    );
    let from_corps = |stands: &[(&str, u32)]| troops("battalion", stands, json!({"source": "corps"}));
    for case in [
        jagdpanthers,
        german().attack(corps("battalion", "Rifles", 10)),
        german().option(corps("support", "88mm Flak 18 or 36", 2), json!({})),
        german().attack(from_corps(&[("Pzkpfw IVD", 1), ("StuG IV", 9)])),
        german().attack(from_corps(&[("Pzkpfw IVD", 10), ("Rifles", 9)])),
        german().attack(corps("support", "120mm Mortar", 7)),
        soviet().attack(corps("battalion", "T-72A", 10)),
    ] {
        assert_eq!(case.found(), ["warning corps-assets"], "{}", case.army);
    }
    let two = soviet().attack(corps("battalion", "T-72A", 10)).attack(corps("battalion", "T-72A", 10));
    assert_eq!(two.found(), ["warning corps-assets"; 2]);
    let regiment =
        from_corps(&[("Sherman I or II", 13), ("Humber Scout Car", 1), ("Crusader III AA Mk.2", 1)]);
    assert_eq!(sh("british", 1944).attack(regiment).found(), NONE);
}

#[test]
fn a_division_has_armour_if_any_of_its_lists_has_tanks() {
    let lent = || sh("soviet", 1944).attack(corps("battalion", "T70", 10));
    let own = |unit| troops("support", &[(unit, 3)], json!({}));
    assert_eq!(lent().attack(own("SU85")).found(), ["warning corps-assets"]);
    assert_eq!(lent().defend(own("T60")).found(), ["warning corps-assets"]);
    assert_eq!(lent().defend(own("T60")).set("/lists/0", json!({"division": "Second"})).found(), NONE);
}

#[test]
fn an_observer_needs_guns_that_are_not_the_corps() {
    let case = msh("warpac-1", 1985).attack(corps("artillery", "2S7 Pion", 3)).attack(troops(
        "support",
        &[(OBSERVER, 1)],
        json!({}),
    ));
    assert_eq!(case.found(), ["error corps-observer"]);
    assert_eq!(case.attack(troops("artillery", &[("2S1 Gvozdika", 3)], json!({}))).found(), NONE);
}
