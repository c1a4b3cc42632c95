//! Roster files that are refused.

use adjutant_domain::list_files::{LARGEST_FILE, ReadError, read};

use crate::samples::{JSON, XML};
use crate::{list, points, roster, selection};

fn refusal(text: &str) -> ReadError {
    read(text).unwrap_err()
}

#[test]
fn a_file_cut_short_anywhere() {
    for text in [XML, JSON] {
        for end in text.find("roster").unwrap() + "roster\"".len()..text.len() {
            assert_eq!(read(&text[..end]), Err(ReadError::CutShort), "{}", &text[..end]);
        }
    }
}

#[test]
fn a_damaged_file_names_the_line() {
    assert_eq!(refusal(&XML.replace("</costLimits>", "</limits>")), ReadError::Broken { line: 5 });
    assert_eq!(refusal(&XML.replace("\"Host\"", "Host")), ReadError::Broken { line: 7 });
    assert_eq!(refusal(&format!("{0}\n{0}", roster(""))), ReadError::Broken { line: 2 });
    assert_eq!(refusal(r#"{"roster": {"forces": 3}}"#), ReadError::Broken { line: 1 });
    assert_eq!(
        refusal(&JSON.replace("1066,", "1066")).to_string(),
        "The file is damaged near line 2. Export the list again from your list builder, or paste it as text."
    );
}

#[test]
fn a_doctype_or_an_entity() {
    for text in [
        format!("<!DOCTYPE roster>{}", roster("")),
        format!(
            r#"<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>{}"#,
            roster("&b;")
        ),
        "<!DOCTYPE other [".to_owned(),
        roster("<!ENTITY a 'b'>"),
        roster("&a;"),
        roster(&selection("&a;", "")),
    ] {
        assert_eq!(refusal(&text), ReadError::Entities, "{text}");
    }
}

#[test]
fn nesting_past_the_limit() {
    let xml = |depth: usize| {
        format!("<roster>{}{}</roster>", "<forces><force>".repeat(depth), "</force></forces>".repeat(depth))
    };
    let json = |depth: usize| {
        format!(r#"{{"roster":{{{}{}}}}}"#, r#""forces":[{"#.repeat(depth), "}]".repeat(depth))
    };
    assert_eq!(list(&xml(30)), list(&json(30)));
    for depth in [31, 20_000] {
        assert_eq!([refusal(&xml(depth)), refusal(&json(depth))], [ReadError::TooDeep, ReadError::TooDeep]);
    }
    assert_eq!(refusal(&roster(&"<rules>".repeat(20_000))), ReadError::TooDeep);
    let deep_rules = JSON.replace("2.03", &format!("{}{}", "[".repeat(50_000), "]".repeat(50_000)));
    assert_eq!(list(&deep_rules), list(JSON));
}

#[test]
fn a_file_that_is_too_large() {
    for text in [XML, JSON] {
        let padded =
            |extra: usize| text.replace("Secret", &"x".repeat(LARGEST_FILE - text.len() + 6 + extra));
        assert_eq!(list(&padded(0)), list(text));
        assert_eq!(refusal(&padded(1)), ReadError::TooLarge);
    }
}

#[test]
fn too_many_units_catalogues_or_entries() {
    let units = |count: usize| roster(&selection("Poler", "").repeat(count));
    assert_eq!(list(&units(500)).units.len(), 500);
    assert_eq!(
        refusal(&units(501)).to_string(),
        "The list has more than 500 units. Remove some, or paste the list as text."
    );
    let allies: String =
        (0..50).map(|n| format!(r#"<forces><force catalogueName="{n}"/></forces>"#)).collect();
    assert_eq!(refusal(&roster(&allies)), ReadError::TooMany { what: "catalogues", limit: 50 });
    let entries = ReadError::TooMany { what: "entries", limit: 100_000 };
    assert_eq!(refusal(&roster(&"<a/>".repeat(100_000))), entries);
    assert_eq!(refusal(&format!(r#"{{"roster":{{"forces":[{}{{}}]}}}}"#, "{},".repeat(100_000))), entries);
}

#[test]
fn a_cost_or_a_quantity_that_is_not_a_fit_number() {
    for value in ["", "many", "NaN", "Infinity", "1e400", "10000000.01", "-10000001"] {
        assert_eq!(refusal(&roster(&selection("Reeve", &points(value)))), ReadError::Cost(value.to_owned()));
    }
    let dear = selection("Reeve", &points("10000000"));
    assert_eq!(refusal(&roster(&dear.repeat(2))), ReadError::Cost("20000000".to_owned()));
    for number in ["-1", "1.5", "10000", "99999999999"] {
        let text = XML.replace("number=\"2\"", &format!("number=\"{number}\""));
        assert_eq!(refusal(&text), ReadError::Count(number.to_owned()));
    }
}
