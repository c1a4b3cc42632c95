use adjutant_domain::rulesets::{Pack, Period, built_in};
use adjutant_domain::scoring::Scoring;
use serde_json::{from_value, json};

use crate::pack;

#[test]
fn the_packs_with_code_of_their_own_open_again_from_their_source() {
    for id in ["spearhead", "modern-spearhead", "command-horizon", "modern-quick-play", "generic"] {
        let source = std::fs::read_to_string(format!("{}/packs/{id}.toml", env!("CARGO_MANIFEST_DIR")));
        assert_eq!(&Pack::parse(&source.unwrap()).unwrap(), pack(id));
        assert_eq!(pack(id).scoring(), Scoring::default());
        assert_eq!(pack(id).opposite_sides(), id.ends_with("spearhead"));
    }
    assert_eq!(built_in().len(), 22);
}

#[test]
fn nations_and_sides_are_found_by_id_or_name_in_any_case() {
    let modern = pack("modern-spearhead");
    for text in ["west-german", " West  GERMAN "] {
        assert_eq!(modern.resolve_nation(text).unwrap(), "west-german");
    }
    assert_eq!(modern.resolve_side("Warsaw pact").unwrap(), "warsaw-pact");
    assert_eq!(modern.nation_name("west-german"), "West German");
    assert_eq!(modern.side_name("nato"), "NATO");
    assert_eq!(
        pack("spearhead").resolve_side("Elves").unwrap_err().to_string(),
        "Spearhead has no side “Elves”. Choose Axis or Allied."
    );
}

#[test]
fn a_pack_without_nations_takes_any_text_of_a_sensible_length() {
    let generic = pack("generic");
    assert_eq!(generic.resolve_nation(" Wood Elves ").unwrap(), "Wood Elves");
    assert_eq!(generic.nation_name("Wood Elves"), "Wood Elves");
    assert!(generic.resolve_side(" ").is_err());
    assert!(generic.resolve_side(&"é".repeat(100)).is_ok());
    assert!(generic.resolve_side(&"é".repeat(101)).is_err());
}

#[test]
fn an_army_may_override_its_nations_side() {
    let spearhead = pack("spearhead");
    assert_eq!(spearhead.side_of(Some("italian"), None).as_deref(), Some("axis"));
    assert_eq!(spearhead.side_of(Some("italian"), Some("allied")).as_deref(), Some("allied"));
    assert_eq!(spearhead.side_of(Some("other"), None), None);
}

#[test]
fn a_period_must_suit_the_pack() {
    let check = |id, period| pack(id).check_period(&from_value(period).unwrap()).map_err(|e| e.to_string());
    assert_eq!(check("spearhead", json!({"year": 1944, "theatre": "far-east"})), Ok(()));
    assert_eq!(
        check("modern-spearhead", json!({"year": 1973, "theatre": "other", "intensity": "low"})),
        Ok(())
    );
    for (id, period, says) in [
        ("spearhead", json!({"year": 1946, "theatre": "far-east"}), "1930 to 1945"),
        ("spearhead", json!({"year": 1944, "theatre": "europe"}), "western-europe"),
        ("spearhead", json!({"year": 1944, "theatre": "far-east", "intensity": "low"}), "intensity"),
        ("generic", json!({"year": 1944, "theatre": "far-east"}), "Leave the period out"),
    ] {
        assert!(check(id, period).unwrap_err().contains(says));
    }
    assert!(from_value::<Period>(json!({"year": 1944, "theatre": "far-east", "month": 6})).is_err());
}

#[test]
fn a_nation_is_also_known_by_its_country() {
    let spearhead = pack("spearhead");
    for (typed, id) in [("usa", "american"), (" Great  Britain", "british"), ("Russians", "soviet")] {
        assert_eq!(spearhead.resolve_nation(typed).unwrap(), id);
    }
}

fn with_nations(nations: &str) -> Pack {
    Pack::parse(&format!("format = 1\nid = 'own'\nname = 'Own'\nnations = [{nations}]")).unwrap()
}

#[test]
fn a_nation_is_the_same_from_a_phone_as_from_a_keyboard() {
    let own =
        with_nations(r#"{ id = "guard", name = "King's Own" }, { id = "rifles", name = "Jäger-Korps" }"#);
    for (typed, id) in [("King’s Own", "guard"), ("Jäger–Korps", "rifles"), ("Ja\u{308}ger Korps", "rifles")]
    {
        assert_eq!(own.resolve_nation(typed).unwrap(), id);
    }
}

#[test]
fn an_id_is_never_taken_for_one_that_is_spelt_like_it() {
    let own = with_nations("{ id = 'sea-elf', name = 'Corsairs' }, { id = 'sea_elf', name = 'Mariners' }");
    for id in ["sea-elf", "sea_elf"] {
        assert_eq!(own.resolve_nation(id).unwrap(), id);
    }
}
