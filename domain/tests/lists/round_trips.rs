use adjutant_domain::games::{horizon, spearhead};
use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::*;

/// Few, so that neighbours often share one, and some that look like a spreadsheet's own words.
fn name() -> impl Strategy<Value = &'static str> {
    select(&["", "Tanks", "tanks", "Total", "Unit", "2", "Jäger, “1st”; 戦車", "=A1 + B1", "Option A 2"][..])
}

fn flag() -> impl Strategy<Value = bool> {
    any::<bool>()
}

prop_compose! {
    fn aircraft()(defence in 0..7_u32, ground_attack in flag(), loads in vec((select(spearhead::Weapon::ALL), 0..6_u32), 1..3)) -> Value {
        let loads: Vec<_> = loads.iter().map(|(weapon, attack)| json!({"weapon": weapon, "attack": attack})).collect();
        with(json!({"defence": defence, "ground_attack": ground_attack, "other_weapons": loads[1..]}), loads[0].clone())
    }
}

prop_compose! {
    fn stand()(unit in name(), aircraft in of(aircraft()), count in 1..=99_u32, cost in of(0..99_999_u32),
               category in of(select(spearhead::Category::ALL)), support in of(flag())) -> Value {
        let unit = if unit.is_empty() && aircraft.is_none() { "Rifles" } else { unit };
        let cost = cost.map(|cost| format!("{}.{:02}", cost / 100, cost % 100));
        json!({"unit": unit, "aircraft": aircraft, "count": count, "cost": cost, "category": category, "support": support})
    }
}

prop_compose! {
    fn formation()(name in name(), role in select(spearhead::Role::ALL), morale in select(spearhead::Morale::ALL),
                   flags in vec(flag(), 3), source in of(select(spearhead::Source::ALL)), full in of(1..=99_u32),
                   stands in vec(stand(), 0..3)) -> Value {
        json!({"name": name, "role": role, "morale": morale, "off_table": flags[0], "recon": flags[1],
               "pre_planned": flags[2], "source": source, "full_strength": full, "stands": stands})
    }
}

prop_compose! {
    fn list()(kind in select(spearhead::Kind::ALL), name in name(), division in name(), mixed in flag(),
              goes_with in vec(select(&spearhead::Kind::BASE[..]), 0..3), battalions in of(1..=99_u32),
              formations in vec(formation(), 0..4)) -> Value {
        json!({"kind": kind, "name": name, "division": division, "goes_with": goes_with,
               "brigade_battalions": battalions, "mixed_morale": mixed, "formations": formations})
    }
}

prop_compose! {
    fn army()(nation in select(&["british", "finnish"][..]), quality in of(select(spearhead::Quality::ALL)),
              lender in of(Just("soviet")), ally in flag(), lists in vec(list(), 0..5)) -> Army {
        from(json!({"nation": nation, "quality": quality, "prices_from": lender,
                    "german_command": ally && quality.is_none(), "lists": lists}))
    }
}

prop_compose! {
    fn weapon()(class in select(horizon::Class::ALL), kind in select(horizon::WeaponKind::ALL),
                mount in select(horizon::Mount::ALL), count in 1..=99_u32, cost in of(0..=10_000_u32)) -> Value {
        json!({"class": class, "kind": kind, "mount": mount, "count": count, "cost": cost})
    }
}

prop_compose! {
    fn base()(chassis in select(horizon::Chassis::ALL), count in 1..=99_u32, flags in vec(flag(), 2),
              models in of(1..=99_u32), figures in vec(of(0..=99_u32), 3), weapons in vec(weapon(), 0..3),
              systems in vec(select(horizon::Countermeasure::ALL), 0..3), stores in vec(select(horizon::Store::ALL), 0..3)) -> Value {
        let systems: Vec<_> = systems.iter().map(|kind| json!({"kind": kind})).collect();
        let stores: Vec<_> = stores.iter().map(|kind| json!({"kind": kind, "count": count})).collect();
        json!({"chassis": chassis, "count": count, "hq": flags[0], "attached": flags[1], "models": models,
               "small_arms": figures[0], "movement": figures[1], "defence": figures[2], "weapons": weapons,
               "countermeasures": systems, "stores": stores})
    }
}

prop_compose! {
    fn group()(name in name(), role in select(horizon::Role::ALL), rating in of(0..7_u32),
               caste in of(select(horizon::Caste::ALL)), bases in vec(base(), 0..3)) -> Value {
        json!({"name": name, "role": role, "command_rating": rating, "caste": caste, "bases": bases})
    }
}

prop_compose! {
    fn force()(nation in select(&["human", "centaur"][..]), name in name(), formations in vec(group(), 0..5)) -> horizon::Force {
        from(json!({"nation": nation, "name": name, "formations": formations}))
    }
}

/// The same spreadsheet with its columns reversed and its headings in capitals.
fn rearranged(mut rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
    rows.iter_mut().for_each(|row| row.reverse());
    rows[0].iter_mut().for_each(|heading| *heading = heading.to_uppercase());
    rows
}

fn has_unique_ids(priced: &PricedArmy) -> bool {
    priced.findings.iter().map(|finding| &finding.id).collect::<std::collections::HashSet<_>>().len()
        == priced.findings.len()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1944),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_army_survives_rows_and_json(army in army()) {
        for rows in [army.to_rows(), rearranged(army.to_rows())] {
            let imported = Army::from_rows(&rows, &Army::default()).unwrap();
            prop_assert_eq!((&imported.value, imported.notes), (&army, vec![]));
        }
        prop_assert_eq!(from::<Army>(json!(army)), army);
    }

    #[test]
    fn a_force_survives_rows_and_json(force in force()) {
        for rows in [force.to_rows(), rearranged(force.to_rows())] {
            let imported = horizon::Force::from_rows(&rows, &horizon::Force::default()).unwrap();
            prop_assert_eq!((&imported.value, imported.notes), (&force, vec![]));
        }
        prop_assert_eq!(from::<horizon::Force>(json!(force)), force);
    }

    #[test]
    fn any_list_is_checked_and_its_findings_are_told_apart(army in army(), force in force()) {
        let case = if army.quality.is_some() { msh("nato-1", 1958) } else { sh("british", 1940) };
        let priced = Case { army: json!(army), ..case }.check();
        prop_assert!(has_unique_ids(&priced));
        let rules = try_rules("command-horizon", json!(null), json!({})).unwrap();
        prop_assert!(has_unique_ids(&rules.check(&Content::CommandHorizon(force)).unwrap().unwrap()));
    }
}
