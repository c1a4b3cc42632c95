//! A list as it is stored, and as it comes back from an archive.

use adjutant_domain::list_files::{Cost, ReadError, ReadList};
use serde_json::json;

use crate::samples::{JSON, TEXTS, XML};
use crate::{cost, list};

#[test]
fn the_stored_form_stays_as_it_is() {
    let stored = json!({
        "source": "roster-file", "faction": "Fen Wardens", "catalogues": ["Fen Wardens, revision 5"],
        "stated_total": "92.5", "total": "-2.5",
        "units": [{"name": "Marsh Reeve", "count": 1, "cost": "-2.5", "group": "Leader", "details": ["Limp"]}],
    });
    let negative = list(&JSON.replace("97.5", "2.5"));
    assert_eq!(serde_json::to_value(&negative).unwrap(), stored);
    assert_eq!(serde_json::from_value::<ReadList>(stored).unwrap(), negative);
    assert_eq!(
        json!(TEXTS.map(|text| list(text).source)),
        json!(["games-workshop-app", "plus-block", "new-recruit-text", "old-world-builder", "ninth-age"])
    );
}

#[test]
fn costs_compare_with_a_limit() {
    assert!(cost("-1") < Some(Cost::ZERO) && cost("2000.0001") > Some(Cost::from(2000)));
    assert_eq!(cost("2000.0"), Some(Cost::from(2000)));
}

#[test]
fn an_archived_list_is_held_to_the_same_limits() {
    let checked = |change: fn(&mut ReadList)| {
        let mut list = list(XML);
        change(&mut list);
        list.check().unwrap_err()
    };
    let bad_names: [fn(&mut ReadList); 6] = [
        |list| list.faction = Some("Fen\0".into()),
        |list| list.catalogues.push("x".repeat(201)),
        |list| list.units[0].name.clear(),
        |list| list.units[0].name = "x".repeat(101),
        |list| list.units[0].group = Some(" Leader".into()),
        |list| list.units[0].details.push("x".repeat(61)),
    ];
    for change in bad_names {
        assert!(matches!(checked(change), ReadError::Name(_)));
    }
    let too_many: [fn(&mut ReadList); 3] = [
        |list| list.units = vec![list.units[0].clone(); 501],
        |list| list.catalogues = vec!["Fen".into(); 51],
        |list| list.units[0].details = vec!["Pole".into(); 31],
    ];
    for change in too_many {
        assert!(matches!(checked(change), ReadError::TooMany { .. }));
    }
    assert!(matches!(checked(|list| list.units[0].count = 10_000), ReadError::Count(_)));
    assert!(matches!(checked(|list| list.units[0].cost = Some(u32::MAX.into())), ReadError::Cost(_)));
    assert!(matches!(checked(|list| list.stated_total = Some(u32::MAX.into())), ReadError::Cost(_)));
    assert_eq!(checked(|list| list.total = cost("1")), ReadError::WrongTotal);
    assert_eq!(checked(|list| list.total = None), ReadError::WrongTotal);
}
