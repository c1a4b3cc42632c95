use std::collections::BTreeMap;

use adjutant_domain::EntryNumber;
use adjutant_domain::rulesets::{Fixture, RoundPlan};
use serde_json::json;

use crate::game::{Game, fixture};
use crate::{from_json, pack};

fn pre_rolled(fixture: &Fixture) -> Game {
    Game::of("spearhead", json!({"scenario": "pre-rolled"}), fixture)
}

/// The situation dice of seats A and B.
fn situation_dice(fixture: &Fixture) -> [u8; 2] {
    from_json(json!(pre_rolled(fixture).set_up.assignment())["rolled"][0]["reply"]["rolled"].clone())
}

#[test]
fn pre_rolled_dice_are_fixed_by_seed_round_and_entries_alone() {
    let base = fixture([None; 2]);
    // Worked out with another ChaCha20 implementation. A change here changes users' events.
    assert_eq!([1, 2, 3].map(|round| situation_dice(&Fixture { round, ..base })), [[5, 5], [4, 1], [4, 5]]);
    let [a, b] = situation_dice(&base);
    assert_eq!(situation_dice(&Fixture { a: base.b, b: base.a, table: 9, ..base }), [b, a]);
}

#[test]
fn pre_rolled_dice_are_fair_from_table_to_table() {
    let mut counts = BTreeMap::<[u8; 2], u32>::new();
    for entry in 2..3602 {
        let mut fixture = fixture([None; 2]);
        fixture.b.entry = EntryNumber(entry);
        *counts.entry(situation_dice(&fixture)).or_default() += 1;
    }
    assert_eq!(counts.len(), 36);
    assert!(counts.values().all(|count| (65..=135).contains(count)), "{counts:?}");
}

#[test]
fn pre_rolling_stops_at_the_players_first_choice() {
    for seed in 0..100 {
        let mut game = pre_rolled(&Fixture { seed, ..fixture([None; 2]) });
        assert_eq!(game.step(), if game.situation().scenario.is_some() { "pick-edge" } else { "attack" });
        assert_eq!(
            game.progress().facts.iter().map(|fact| &fact.name).collect::<Vec<_>>(),
            ["Ground", "Season"]
        );
        assert!(game.set_up.undo(game.pack, None).is_err());
    }
}

#[test]
fn the_attack_goes_to_whoever_is_owed_it() {
    let role_of_a = |seed, a: &str, b: &str| {
        let [a, b] = [a, b].map(|roles| roles.split_whitespace().map(str::to_owned).collect::<Vec<_>>());
        let mut fixture = Fixture { seed, ..fixture([None; 2]) };
        (fixture.a.earlier_roles, fixture.b.earlier_roles) = (&a, &b);
        let [role, _] =
            Game::of("spearhead", json!({"scenario": {"fixed": "hasty-attack"}}), &fixture).roles();
        role.unwrap()
    };
    for (owed, other) in [
        ("defender", "attacker"),
        ("", "attacker"),
        ("defender defender attacker", "attacker attacker defender"),
        ("attacker defender", "defender attacker"),
        ("defender high high", "low"),
    ] {
        for seed in 0..10 {
            assert_eq!(
                [role_of_a(seed, owed, other), role_of_a(seed, other, owed)],
                ["attacker", "defender"]
            );
        }
    }
    assert!((35..=65).contains(&(0..100).filter(|seed| role_of_a(*seed, "", "") == "attacker").count()));
}

#[test]
fn a_plan_must_suit_its_pack() {
    for (id, plan, says) in [
        ("generic", json!({"scenario": "pre-rolled"}), "no dice to pre-roll"),
        ("generic", json!({"scenario": {"fixed": "raid"}}), "has no scenario."),
        ("generic", json!({"terrain": {}}), "no preset terrain"),
        ("generic", json!({"title": "x".repeat(101)}), "100 characters"),
        ("generic", json!({"text": "x".repeat(5001)}), "5000 characters"),
        ("spearhead", json!({"scenario": {"fixed": "raid"}}), "Choose hasty-attack"),
        ("spearhead", json!({"scenario": "own", "title": " "}), "needs a title"),
        ("spearhead", json!({"terrain": {"objectives": 3}}), "cannot have 3"),
        ("spearhead", json!({"terrain": {"ground": "desert", "objectives": 4}}), "cannot have 4"),
        ("spearhead", json!({"environment": "terran"}), "has no environment."),
        ("command-horizon", json!({"table_environments": {"2": "mars"}}), "Choose terran"),
        ("command-horizon", json!({"table_environments": {"0": "terran"}}), "no table 0"),
    ] {
        let error = pack(id).assign(&from_json(plan), &fixture([None; 2])).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
    assert!(serde_json::from_value::<RoundPlan>(json!({"weather": "rain"})).is_err());
}
