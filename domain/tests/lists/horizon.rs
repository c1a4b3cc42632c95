use adjutant_domain::games::horizon::Force;
use serde_json::{Value, json};

use crate::*;

fn rules(overrides: Value) -> Rules {
    try_rules("command-horizon", json!(null), overrides).unwrap()
}

fn check(rules: &Rules, force: &Value) -> PricedArmy {
    rules.check(&Content::CommandHorizon(from(force.clone()))).unwrap().unwrap()
}

fn found(force: &Value) -> Vec<String> {
    verdicts(&check(&rules(json!({})), force))
}

/// The book's brigade, which has four battalions, with more formations.
fn brigade(more: &[Value]) -> Value {
    let mut force = json!(Force::example());
    force["formations"].as_array_mut().unwrap().extend_from_slice(more);
    force
}

/// An HQ base of scouts, and more.
fn battalion(scouts: u32, more: &[Value]) -> Value {
    let own = [json!({"chassis": "scout", "hq": true}), json!({"chassis": "scout", "count": scouts})];
    json!({"role": "battalion", "bases": ([&own, more].concat())})
}

fn warriors(base: Value) -> Value {
    json!({"nation": "centaur", "formations": [{"role": "group", "caste": "warriors", "bases": [base]}]})
}

fn unit_cost(base: Value) -> String {
    check(&rules(json!({})), &warriors(base)).lists[0].formations[0].stands[0].unit_cost.unwrap().to_string()
}

#[test]
fn the_books_brigade_costs_1282() {
    let priced = check(&rules(json!({})), &brigade(&[]));
    let table: Vec<String> = priced.lists[0]
        .formations
        .iter()
        .map(|formation| {
            let bases =
                formation.stands.iter().map(|base| format!("{}x{}", base.count, base.unit_cost.unwrap()));
            format!("{} = {}", bases.collect::<Vec<_>>().join(" "), formation.cost)
        })
        .collect();
    assert_eq!(
        table,
        [
            "1x88 3x23 1x92 = 311",
            "1x56 1x56 2x68 = 310",
            "1x85 2x85 1x108 = 272",
            "1x42 2x42 1x60 = 140",
            "1x62 2x62 1x63 = 249"
        ]
    );
    assert_eq!((priced.lists[0].cost, priced.findings), (1282.into(), vec![]));
}

#[test]
fn the_books_aerospace_examples() {
    let stores = |kind, count| json!({"kind": kind, "count": count});
    for (chassis, stores, cost) in [
        ("skim-fighter", vec![stores("surface-missile", 2)], "33"),
        ("fighter", vec![], "21"),
        ("fighter", vec![stores("maam", 4)], "61"),
        ("fighter-bomber", vec![], "20"),
        ("fighter-bomber", vec![stores("surface-missile", 4), stores("laam", 2)], "50"),
    ] {
        assert_eq!(unit_cost(json!({"chassis": chassis, "stores": stores})), cost);
    }
}

#[test]
fn other_chassis_follow_the_formula() {
    assert_eq!(unit_cost(json!({"chassis": "infantry"})), "50");
    assert_eq!(unit_cost(json!({"chassis": "infantry", "models": 2})), "26");
    assert_eq!(
        unit_cost(
            json!({"chassis": "infantry-support", "weapons": [{"class": "infantry-support", "count": 3}]})
        ),
        "44"
    );
    assert_eq!(
        unit_cost(json!({"chassis": "light-walker", "countermeasures": [{"kind": "heavy-ffg"}]})),
        "76"
    );
    assert_eq!(unit_cost(json!({"chassis": "lifter"})), "19");
}

#[test]
fn over_budget() {
    let found = |budget| verdicts(&check(&rules(json!({"budgets": {"force": budget}})), &brigade(&[])));
    assert_eq!(found(1282), NONE);
    assert_eq!(found(1281), ["error over-budget"]);
}

#[test]
fn a_brigade_has_one_hq_base_and_three_to_six_battalions() {
    let changed = |pointer: &str, value: Value| {
        let mut force = brigade(&[]);
        *force.pointer_mut(pointer).unwrap() = value;
        found(&force)
    };
    assert_eq!(changed("/formations/0/bases/0/count", json!(2)), ["error no-brigade-hq"]);
    assert_eq!(changed("/formations/0/bases", json!([])), ["error no-brigade-hq"]);
    for (battalions, legal) in [(2, false), (3, true), (6, true), (7, false)] {
        let formations =
            [vec![brigade(&[])["formations"][0].clone()], vec![battalion(2, &[]); battalions]].concat();
        assert_eq!(changed("/formations", json!(formations)), ["error brigade-size"][usize::from(legal)..]);
    }
    let smaller = rules(json!({"limits": {"most_battalions": 3}}));
    assert_eq!(verdicts(&check(&smaller, &brigade(&[]))), ["error brigade-size"]);
}

#[test]
fn a_battalion_has_three_to_five_bases_of_one_type_and_one_hq() {
    let found = |scouts, more: &[Value]| found(&brigade(&[battalion(scouts, more)]));
    assert_eq!((found(2, &[]), found(4, &[])), (vec![], vec![]));
    assert_eq!(found(1, &[]), ["error battalion-size"]);
    assert_eq!(found(5, &[]), ["error battalion-size"]);
    assert_eq!(found(2, &[json!({"chassis": "scout", "hq": true})]), ["error battalion-size"]);
    assert_eq!(found(2, &[json!({"chassis": "heavy-tank"})]), ["error mixed-battalion"]);
    assert_eq!(found(4, &[json!({"chassis": "heavy-tank", "attached": true})]), NONE);
}

#[test]
fn sky_cavalry_is_exempt_but_its_lifters_are_for_the_checker() {
    let bases = ["skim-fighter", "lifter", "infantry"].map(|chassis| json!({"chassis": chassis, "count": 3}));
    assert_eq!(found(&brigade(&[json!({"role": "sky-cavalry", "bases": bases})])), ["warning hand-priced"]);
}

#[test]
fn sky_cavalry_has_a_lifter_for_each_base() {
    let cavalry = |bases: &[(&str, u32)]| {
        let bases: Vec<_> =
            bases.iter().map(|(chassis, count)| json!({"chassis": chassis, "count": count})).collect();
        found(&brigade(&[json!({"role": "sky-cavalry", "bases": bases})]))
    };
    assert_eq!(cavalry(&[("heavy-tank", 12)]), ["error battalion-size"]);
    assert_eq!(cavalry(&[("lifter", 3), ("infantry", 4)]), ["error battalion-size", "warning hand-priced"]);
    assert_eq!(cavalry(&[("skim-fighter", 12)]), ["warning battalion-size"]);
    assert_eq!(cavalry(&[]), ["warning battalion-size"]);
    assert_eq!(cavalry(&[("fighter", 3)]), ["error mission-size"]);
}

#[test]
fn an_attached_company_is_no_larger_than_its_battalion() {
    let attached = |count| {
        found(&brigade(&[battalion(
            2,
            &[json!({"chassis": "heavy-tank", "attached": true, "count": count})],
        )]))
    };
    assert_eq!((attached(3), attached(4)), (vec![], vec!["warning battalion-size".to_owned()]));
}

#[test]
fn mechanised_infantry_have_a_die_for_each_carrier_and_strip() {
    let base = |base: Value| (unit_cost(base.clone()), found(&warriors(base)).join(", "));
    let clean = |cost: &str| (cost.to_owned(), String::new());
    assert_eq!(base(json!({"chassis": "scout-mechanised-infantry"})), clean("38"));
    assert_eq!(base(json!({"chassis": "mechanised-infantry"})), clean("48"));
    assert_eq!(base(json!({"chassis": "medium-mechanised-infantry", "small_arms": 6})), clean("58"));
    let by_figures = json!({"chassis": "mechanised-infantry", "movement": 3, "defence": 4, "small_arms": 6});
    assert_eq!(base(by_figures), clean("58"));
    assert_eq!(base(json!({"chassis": "mechanised-infantry", "small_arms": 6})).1, "error base-size");
    assert_eq!(base(json!({"chassis": "medium-mechanised-infantry", "small_arms": 7})).1, "error base-size");
}

#[test]
fn who_has_small_arms() {
    let armed = |chassis, dice| {
        found(&brigade(&[battalion(2, &[json!({"chassis": chassis, "small_arms": dice, "attached": true})])]))
    };
    assert_eq!((armed("infantry-support", 3), armed("light-tank", 0)), (vec![], vec![]));
    assert_eq!(unit_cost(json!({"chassis": "infantry-support", "small_arms": 3})), "38");
    assert_eq!(armed("infantry-support", 4), ["error base-size"]);
    assert_eq!(armed("light-walker", 1), ["error base-size"]);
    assert_eq!(armed("light-tank", 2), ["error mixed-battalion"]);
    assert_eq!(armed("skim-fighter", 9), ["warning base-size"]);
}

#[test]
fn twin_turrets_take_light_and_medium_guns_and_beams() {
    let twin = |class, kind| {
        let weapon = json!({"class": class, "kind": kind, "mount": "twin", "count": 3});
        found(&warriors(json!({"chassis": "heavy-tank", "weapons": [weapon]})))
    };
    for (class, kind) in
        [("light", "gun"), ("medium", "beam"), ("medium", "anti-aerospace"), ("heavy", "artillery")]
    {
        assert_eq!(twin(class, kind), NONE, "{class} {kind}");
    }
    for (class, kind) in
        [("heavy", "gun"), ("heavy", "beam"), ("light", "launcher"), ("infantry-support", "gun")]
    {
        assert_eq!(twin(class, kind), ["error mount"], "{class} {kind}");
    }
}

#[test]
fn one_model_may_carry_a_twin_medium_ecm() {
    let jammer = |count| {
        let systems = json!([{"kind": "medium-ecm", "count": count}]);
        found(&brigade(&[battalion(2, &[json!({"chassis": "scout", "countermeasures": systems})])]))
    };
    assert_eq!((jammer(2), jammer(3)), (vec![], vec!["error countermeasures".to_owned()]));
}

#[test]
fn launcher_packs_take_hardpoints_and_come_in_pairs() {
    let bomber = |packs: u32, missiles: u32| {
        let base = json!({"chassis": "fighter-bomber", "stores": [{"kind": "laam", "count": missiles}],
            "weapons": [{"class": "light", "kind": "launcher", "count": packs}]});
        found(&brigade(&[json!({"role": "mission", "bases": [base]})]))
    };
    assert_eq!(bomber(4, 2), NONE);
    assert_eq!(bomber(4, 4), ["error mission-size"]);
    assert_eq!(bomber(3, 2), ["error mission-size"]);
}

#[test]
fn a_base_holds_so_many_models_armed_alike() {
    let scout = |more| found(&warriors(with(json!({"chassis": "scout"}), more)));
    let guns = |count| json!([{"class": "light", "count": count}]);
    assert_eq!(scout(json!({"weapons": guns(2)})), ["error mixed-battalion"]);
    assert_eq!(scout(json!({"weapons": guns(2), "models": 2})), NONE);
    assert_eq!(scout(json!({"weapons": guns(2), "hq": true})), NONE);
    assert_eq!(scout(json!({"models": 3, "small_arms": 3})), NONE);
    assert_eq!(scout(json!({"models": 4})), ["error base-size"]);
    assert_eq!(scout(json!({"small_arms": 4})), ["error base-size"]);
}

#[test]
fn command_ratings() {
    let human = |more| found(&brigade(&[with(battalion(2, &[]), more)]));
    assert_eq!((human(json!({"command_rating": 1})), human(json!({"command_rating": 5}))), (vec![], vec![]));
    for more in
        [json!({"command_rating": 0}), json!({"command_rating": u32::MAX}), json!({"caste": "pilots"})]
    {
        assert_eq!(human(more), ["error command-rating"]);
    }
    let centaur = |more| {
        let group =
            with(json!({"role": "group", "caste": "harvesters", "bases": [{"chassis": "infantry"}]}), more);
        found(&json!({"nation": "Centaur", "formations": [group]}))
    };
    assert_eq!(centaur(json!({"command_rating": 3})), NONE);
    for more in [
        json!({"command_rating": 4}),
        json!({"role": "battalion"}),
        json!({"caste": null}),
        json!({"caste": "pilots"}),
    ] {
        assert_eq!(centaur(more), ["error command-rating"]);
    }
    assert_eq!(check(&rules(json!({})), &warriors(json!({"chassis": "scout"}))).lists[0].cost, 33.into());
}

#[test]
fn countermeasures() {
    let base = |chassis, kind, count| json!({"chassis": chassis, "countermeasures": [{"kind": kind, "count": count}]});
    assert_eq!(found(&warriors(base("scout", "heavy-ffg", 1))), NONE);
    assert_eq!(found(&warriors(base("scout", "light-ffg", 3))), NONE);
    for force in [
        warriors(base("scout", "medium-ffg", 2)),
        warriors(base("scout", "light-ecm", 1)),
        warriors(base("fighter", "light-ffg", 1)),
        brigade(&[battalion(2, &[base("scout", "light-ffg", 1)])]),
    ] {
        assert_eq!(found(&force), ["error countermeasures"]);
    }
}

#[test]
fn missions_have_three_models_with_stores_in_pairs_that_fit() {
    let mission = |chassis, count, missiles| {
        let base =
            json!({"chassis": chassis, "count": count, "stores": [{"kind": "laam", "count": missiles}]});
        found(&brigade(&[json!({"role": "mission", "bases": [base]})]))
    };
    assert_eq!(mission("fighter", 3, 4), NONE);
    assert_eq!(mission("skim-fighter", 4, 2), ["error mission-size"]);
    assert_eq!(mission("fighter", 3, 6), ["error mission-size"]);
    assert_eq!(mission("fighter", 3, 3), ["error mission-size"]);
    assert_eq!(mission("skim-fighter", 3, 4), ["warning mission-size"]);
    assert_eq!(
        found(&brigade(&[json!({"role": "mission", "bases": [{"chassis": "scout"}]})])),
        ["error mission-size"]
    );
}

#[test]
fn a_super_weapon_needs_the_players_price() {
    let tank =
        |cost| json!({"chassis": "heavy-tank", "models": 1, "weapons": [{"class": "super", "cost": cost}]});
    assert_eq!(found(&warriors(tank(None))), ["error hand-priced"]);
    assert_eq!(found(&warriors(tank(Some(40)))), ["warning hand-priced"]);
    assert_eq!(unit_cost(tank(Some(40))), "76");
    assert_eq!(found(&warriors(json!({"chassis": "scout", "defence": 2}))), ["warning hand-priced"]);
}

#[test]
fn units_are_warned_of_environments_that_bar_them() {
    let environments = built_in().iter().find(|pack| pack.id() == "command-horizon").unwrap().environments();
    assert_eq!(environments.len(), 5);
    for (chassis, barred) in [
        ("infantry", "-xx--"),
        ("mechanised-infantry", "-xx--"),
        ("medium-mechanised-infantry", "-xx--"),
        ("heavy-tank", "----x"),
        ("skim-fighter", "--xxx"),
        ("scout", "-----"),
    ] {
        let mut force = warriors(json!({"chassis": chassis}));
        force["formations"][0]["caste"] = json!("harvesters");
        for (environment, mark) in environments.iter().zip(barred.chars()) {
            let rules = rules(json!({})).with_environments([&environment.id]).unwrap();
            assert_eq!(verdicts(&check(&rules, &force)), ["warning environment"][usize::from(mark == '-')..]);
        }
    }
    assert!(rules(json!({})).with_environments(["venus"]).unwrap_err().to_string().contains("Use terran, "));
}
