use adjutant_domain::games::horizon::Force;
use serde_json::json;

use crate::*;

fn refusal(case: Case) -> String {
    case.try_check().unwrap_err().to_string()
}

#[test]
fn unknown_fields_are_refused_at_every_level() {
    for pointer in [
        "",
        "/lists/1",
        "/lists/1/formations/1",
        "/lists/1/formations/1/stands/0",
        "/lists/1/formations/1/stands/0/aircraft",
    ] {
        let army = sh("german", 1944).attack(planes(1)).set(pointer, json!({"colour": "grey"})).army;
        assert!(
            serde_json::from_value::<Army>(army).unwrap_err().to_string().contains("unknown field `colour`")
        );
    }
}

#[test]
fn each_limit_is_named() {
    let rifles = |count| sh("german", 1944).attack(troops("battalion", &[("Rifles", count)], json!({})));
    assert_eq!(rifles(99).cost(), "712.8");
    assert_eq!(refusal(rifles(u32::MAX)), "The count of “Rifles” is 4294967295. Give a number from 1 to 99.");
    assert!(rifles(0).try_check().is_err());

    let named = |name: String| sh("german", 1944).set("/lists/0/formations/0", json!({"name": name}));
    assert_eq!(named("é".repeat(100)).found(), NONE);
    assert_eq!(
        refusal(named("é".repeat(101))),
        "The name of a formation is longer than 100 characters. Shorten it."
    );
    assert!(refusal(named("a\0".into())).contains("control character"));

    let lists = sh("german", 1944).set("", json!({"lists": vec![json!({"kind": "option-a"}); 25]}));
    assert_eq!(refusal(lists), "There are 25 lists and options, and the limit is 24. Remove some.");
    assert!(
        refusal(sh("german", 1944).set("/lists/0", json!({"formations": vec![planes(1); 61]})))
            .contains("limit is 60")
    );
    assert!(
        refusal(sh("german", 1944).attack(troops("support", &[("HMG", 1); 999], json!({}))))
            .contains("limit is 1000")
    );

    let text = |text: String| normandy(json!({})).check(&Content::Text(text));
    assert_eq!(text("a\n".repeat(10_000)), Ok(None));
    assert!(text("a".repeat(20_001)).unwrap_err().to_string().contains("20000 characters"));
    assert!(text(" \n".into()).unwrap_err().to_string().contains("blank"));
}

#[test]
fn the_largest_lists_are_priced_exactly() {
    let stands = vec![json!({"unit": "Landship", "count": 99, "cost": 1_000_000}); 998];
    assert_eq!(
        sh("german", 1944).attack(json!({"role": "battalion", "stands": stands})).cost(),
        "118562400000"
    );

    let weapons = vec![json!({"class": "super", "count": 99, "cost": 10_000}); 8];
    let bases = vec![json!({"chassis": "light-walker", "count": 99, "weapons": weapons}); 100];
    let force = from(json!({"nation": "human", "formations": [{"role": "battalion", "bases": bases}]}));
    let rules = try_rules("command-horizon", json!(null), json!({})).unwrap();
    let priced = rules.check(&Content::CommandHorizon(force)).unwrap().unwrap();
    assert_eq!(priced.lists[0].cost.to_string(), "78408257400");
}

#[test]
fn a_list_must_suit_the_game_and_the_event() {
    let built = Content::Spearhead(german());
    let generic = try_rules("generic", json!(null), json!({})).unwrap();
    assert_eq!(
        (generic.builder().map(|builder| builder.key()), generic.check(&Content::Text("Orcs".into()))),
        (None, Ok(None))
    );
    assert!(matches!(generic.check(&built), Err(ListError::WrongGame { .. })));
    assert!(matches!(
        normandy(json!({})).check(&Content::CommandHorizon(Force::example())),
        Err(ListError::WrongGame { .. })
    ));
    assert!(matches!(
        try_rules("spearhead", json!(null), json!({})).unwrap().check(&built),
        Err(ListError::NoPeriod { .. })
    ));
    assert!(refusal(sh("german", 1985)).contains("does not cover 1985"));
    assert!(refusal(sh("martian", 1944)).contains("has no nation “martian”"));
    assert!(refusal(msh("nato-1", 1985).set("", json!({"quality": null}))).contains("Choose nato-1, "));
    assert!(
        refusal(sh("german", 1944).set("", json!({"quality": "nato-1"}))).contains("Leave the quality out")
    );
    let impossible = try_rules("command-horizon", json!(null), json!({"limits": {"most_bases": 2}}));
    assert_eq!(
        impossible.unwrap_err().to_string(),
        "The fewest bases, 3, is above the most, 2. Change one of them."
    );
}
