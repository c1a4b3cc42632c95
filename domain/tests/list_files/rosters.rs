//! How a roster file is added up.

use adjutant_domain::list_files::Source;

use crate::samples::{JSON, XML};
use crate::{cost, list, points, roster, rows, selection};

#[test]
fn every_selection_and_force_counts_once_at_any_depth() {
    let list = list(XML);
    assert_eq!((list.source, list.stated_total, list.total), (Source::RosterFile, cost("290"), cost("290")));
    assert_eq!(list.faction.as_deref(), Some("Lowland - Fen Wardens"));
    assert_eq!(list.catalogues, ["Lowland - Fen Wardens, revision 5", "Hill Clans, revision 12"]);
    assert_eq!(
        rows(&list),
        [
            "Leader | 1 | Reeve & Hound | 95 | Limp",
            "- | 1 | Allies | 5",
            "Allies | 2 | Slingers | 190 | 5x Sling; 4x Herder",
        ]
    );
}

#[test]
fn json_holds_the_same_tree() {
    let list = list(JSON);
    assert_eq!((list.stated_total, list.total), (cost("92.5"), cost("92.5")));
    assert_eq!(list.catalogues, ["Fen Wardens, revision 5"]);
    assert_eq!(rows(&list), ["Leader | 1 | Marsh Reeve | 92.5 | Limp"]);
}

#[test]
fn rules_are_not_kept() {
    for text in [XML, JSON] {
        let stored = serde_json::to_string(&list(text)).unwrap();
        assert!(!stored.contains("Secret") && !stored.contains("Wades"), "{stored}");
    }
}

#[test]
fn the_stated_total_is_not_trusted_or_needed() {
    let lowered = list(&XML.replace("290.0", "250.0"));
    assert_eq!((lowered.stated_total, lowered.total), (cost("250"), cost("290")));
    let unstated = list(&roster(&selection("Reeve", &points("40"))));
    assert_eq!((unstated.stated_total, unstated.total), (None, cost("40")));
}

#[test]
fn points_are_found_by_any_of_their_names() {
    for name in ["Pts", "Point(s)", " Points", "pt"] {
        assert_eq!(list(&XML.replace("\"pts\"", &format!("\"{name}\""))), list(XML), "{name}");
    }
}

#[test]
fn costs_are_added_by_type_and_not_by_name() {
    assert_eq!(
        list(&XML.replace(r#""pts" typeId="p" value="40""#, r#""old" typeId="p" value="40""#)),
        list(XML)
    );
    let other_type = XML.replace(r#"typeId="p" value="40""#, r#"typeId="q" value="40""#);
    assert_eq!(list(&other_type).total, cost("250"));
    let unused_first = XML.replace(r#"" PL" typeId="l" value="9.0""#, r#""Points" typeId="l" value="0""#);
    assert_eq!(list(&unused_first), list(XML));
    assert_eq!(list(&XML.replace("typeId", "costTypeId")), list(XML));
    assert_eq!(list(&XML.replace("\"9.0\"", "\"1e99\"")), list(XML));
}

#[test]
fn a_file_with_no_points_has_units_but_no_total() {
    let list = list(&XML.replace("\"pts\"", "\"Command Points\""));
    assert_eq!((list.stated_total, list.total), (None, None));
    assert_eq!(
        rows(&list),
        ["Leader | 1 | Reeve & Hound | - | Limp", "Allies | 2 | Slingers | - | 5x Sling; 4x Herder"]
    );
}

#[test]
fn floats_become_exact() {
    for (written, exact) in [
        ("990.0", "990"),
        ("-5.0", "-5"),
        ("-0.0", "0"),
        ("1.0E-4", "0.0001"),
        ("1.5E3", "1500"),
        ("29.999999999999996", "30"),
        ("0.30000000000000004", "0.3"),
        ("4.4E-16", "0"),
    ] {
        assert_eq!(list(&roster(&selection("Reeve", &points(written)))).total.unwrap().to_string(), exact);
    }
}

#[test]
fn only_free_settings_are_left_out() {
    let units = |kind: &str, category: &str, inside: &str| {
        let category = format!(r#"<categories><category name="{category}" primary="true"/></categories>"#);
        let entry = selection("Entry", &(category + inside)).replacen("unit", kind, 1);
        list(&roster(&entry)).units.len()
    };
    assert_eq!(units("upgrade", "Configuration", &points("0")), 0);
    assert_eq!(units("upgrade", "Configuration", &points("10")), 1);
    assert_eq!(units("upgrade", "Configuration", &selection("Poler", "")), 1);
    assert_eq!(units("upgrade", "Terrain", &points("0")), 1);
    assert_eq!(units("model", "Configuration", &points("0")), 1);
}

#[test]
fn names_and_details_are_tidied_and_bounded() {
    let gear: String = (0..40).map(|n| selection(&format!("{n} {}", "é".repeat(99)), &points("1"))).collect();
    let units = selection(" Marsh&#10;\u{202E} Re\u{0}eve ", &gear)
        + &selection(&"é".repeat(101), "")
        + &selection(" ", "");
    let list = list(&roster(&units));
    let names: Vec<&str> = list.units.iter().map(|unit| unit.name.as_str()).collect();
    assert_eq!(names, ["Marsh Reeve", &format!("{}…", "é".repeat(99)), "Unnamed"]);
    assert_eq!((list.units[0].details.len(), list.units[0].details[0].chars().count()), (30, 60));
    assert_eq!((list.units[0].details[29].as_str(), list.total), ("…", cost("40")));
}
