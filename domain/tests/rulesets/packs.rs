use adjutant_domain::rulesets::{ModifierOverrides, Pack, RoundPlan};
use adjutant_domain::scoring::Seat;
use adjutant_domain::tournament::scenario::judge;
use serde_json::json;

use crate::{EXAMPLE, from_json, pack};

#[test]
fn the_example_pack_scores_its_own_game() {
    let example = pack("lantern-wars");
    let report = json!({"scenario": "raid",
        "a": {"role": "raider", "sheet": {"lanterns": 1, "tower": true, "boats": 2, "option": "ferry"}},
        "b": {"role": "warden", "sheet": {"lanterns": 2}}});
    let scoring = example.scoring();
    let outcome = judge(example, scoring.at_size(None), &from_json(report), ["a", "b"]).unwrap().outcome;
    assert_eq!((outcome.a.vp, outcome.b.vp, scoring.at_size(None).points(&outcome, Seat::A)), (7, 6, 3));
}

#[test]
fn a_sheet_needs_no_scenarios() {
    let source = "format = 1\nid = 'darts'\nname = 'Darts'\n[[sheet.lines]]\nid = 'bulls'\nname = 'Bulls'\npoints = 50";
    let darts = Pack::parse(source).unwrap();
    assert_eq!(darts.form(None, None, None).unwrap().len(), 1);
    assert_eq!(
        darts.score(&from_json(json!({"a": {"sheet": {"bulls": 2}}, "b": {}}))).unwrap().total(Seat::A),
        100
    );
}

/// Spoils the first `good` in `source`, and expects a refusal on that very line.
fn refused(source: &str, good: &str, bad: &str, says: &str) {
    let line = source[..source.find(good).unwrap()].matches('\n').count() + 1;
    for ending in ["\n", "\r\n"] {
        let error =
            Pack::parse(&source.replacen(good, bad, 1).replace('\n', ending)).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("Line {line}: ")) && error.contains(says),
            "{bad} on line {line} gave: {error}"
        );
    }
}

#[test]
fn a_faulty_pack_is_refused_with_its_line_and_cause() {
    for (good, bad, says) in [
        ("minutes = 90", "minutes = 0", "`minutes` is 0. Make it from 1 to 1440"),
        ("format = 1", "format = 3\nfuture = true", "upgrade Adjutant"),
        ("points = 3\n", "ponits = 3\n", "Unknown key `ponits`"),
        ("id = \"lantern-wars\"", "id = \"Lantern Wars\"", "cannot be an id"),
        ("id = \"fog\"", "id = \"raid\"", "“raid” is used twice"),
        ("id = \"warden\"", "id = \"raider\"", "used twice"),
        ("id = \"boats\"", "id = \"option\"", "kept for reinforcements"),
        ("{ id = \"ferry\"", "{ id = \"none\"", "“none” already"),
        ("name = \"Low tide\"", "name = \" \"", "blank"),
        ("side = \"marsh\"", "side = \"moor\"", "no side “moor”. Add it, or use coast or marsh"),
        ("ferry = -2", "barge = -2", "no option “barge”"),
        ("raid.raider", "raid.rider", "no scenario or role “raid.rider”"),
        ("max = 4", "at_most = \"boats\"", "no other line “boats”"),
        ("max = 4", "max = 0", "`max` is 0"),
        ("points = 4", "points = 4000", "`points` is 4000"),
        ("[\"Flare gun\", \"16\", \"4+\"]", "[\"Flare gun\", \"16\"]", "2 cells, but `columns` has 3"),
        ("width = 36", "width = 0", "`width` is 0"),
        ("depth = 24", "depth = 2400", "from 4 to 360"),
        ("unit = \"in\"", "zones = [0, 2]\nunit = \"in\"", "`zones` is 0"),
        ("to = [24, 8]", "to = [24, 80]", "off the table"),
        ("to = [24, 8]", "to = [2, 8]", "top left corner"),
        ("name = \"First turn\"", "name = \"Force\"", "here twice"),
        ("[[sheet.lines]]\nid = \"lanterns\"", "[[sheet.lines]]", "`id` is missing"),
        (
            "[[reference]]",
            "[generator]\nsystem = \"spearhead\"\n[[reference]]",
            "needs the scenario “hasty-attack”",
        ),
    ] {
        refused(EXAMPLE, good, bad, says);
    }
    refused(
        pack("spearhead").source(),
        "nations = [\"german\"]",
        "nations = [\"prussian\"]",
        "no nation “prussian”",
    );
    assert!(Pack::parse("").unwrap_err().to_string().contains("format = 2"));
    assert!(Pack::parse(&"#".repeat(300_000)).unwrap_err().to_string().contains("256 KB"));
}

#[test]
fn pasted_look_alikes_are_named_with_their_place() {
    let pasted = "format =\u{a0} 1\nid = \"pasted\"\nname = \"Pasted\"\n";
    assert_eq!(
        Pack::parse(pasted).unwrap_err().to_string(),
        "Line 1: Character 9 of this line is a no-break or other special space, which often comes with pasted text. \
         Delete it and type an ordinary space."
    );
    for (good, bad, says) in [
        ("minutes = 90", "\u{a0}\u{a0}minutes = 90", "Character 1 of this line is a no-break"),
        ("minutes = 90", "minutes = 90\u{3000}", "special space"),
        ("minutes = 90", "\u{a0}", "special space"),
        ("minutes = 90", "minutes\u{200b} = 90", "Character 8 of this line is an invisible one"),
        ("\"lantern-wars\"", "“lantern-wars”", "a curly quotation mark"),
        ("\"Low tide\"", "„Low tide“", "a curly quotation mark"),
        ("\"Low tide\"", "\"Low tide”", "ends in a curly quotation mark"),
        ("ferry = -2", "ferry = −2", "only looks like a minus sign"),
    ] {
        refused(EXAMPLE, good, bad, says);
    }
    let prose = EXAMPLE.replace("\"Low tide\"", "\"“Low”\u{a0}tide\" # – “so called”");
    assert!(Pack::parse(&prose).is_ok());
}

#[test]
fn a_slip_in_the_toml_is_explained_in_plain_words() {
    for (good, bad, says) in [
        ("minutes = 90", "minutes = ", "no value after the = sign"),
        ("minutes = 90", "minutes: 90", "each line is a key = value"),
        ("minutes = 90", "minutes = 090", "not a plain number"),
        ("minutes = 90", "minutes = 90 minutes", "without them"),
        ("minutes = 90", "name = \"Again\"", "already given above"),
        ("\"Low tide\"", "Low tide", "Put text in quotation marks"),
        ("\"Low tide\"", "\"Low tide", "no closing quotation mark"),
        ("\"Low tide\"", "\"Low \"spring\" tide\"", "a quotation mark inside a text"),
        ("\"Low tide\"", "\"Low\\high\"", "backslash"),
        ("held = true", "held = True", "in small letters"),
        ("held = true", "held = yes", "true and false"),
        ("\"Flare gun\", \"16\"", "\"Flare gun\" \"16\"", "comma is missing"),
        ("\"Flare gun\", \"16\"", "\"Flare gun\",, \"16\"", "comma too many"),
        ("[[reference]]", "[[reference]", "is not closed"),
    ] {
        refused(EXAMPLE, good, bad, says);
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_explained_in_plain_words() {
    assert_eq!(
        Pack::parse("format = \"1\"\nid = \"quoted\"\nname = \"Quoted\"\n").unwrap_err().to_string(),
        "Line 1: `format` has the text “1”, where it needs a number. Remove the quotation marks."
    );
    for (good, bad, says) in [
        (
            "minutes = 90",
            "minutes = \"long\"",
            "`minutes` has the text “long”, where it needs a whole number",
        ),
        ("minutes = 90", "minutes = 1.5", "`minutes` has the number 1.5, where it needs a whole number"),
        ("minutes = 90", "minutes = -90", "`minutes` cannot have the number -90. Make it 0 or more"),
        ("minutes = 90", "minutes = 9000000000", "fewer digits"),
        ("win = 3", "win = \"3\"", "has the text “3”, where it needs a number"),
        ("held = true", "held = \"yes\"", "where it needs true or false"),
        ("\"Flare gun\", \"16\"", "\"Flare gun\", 16", "`rows` has the number 16, where it needs a text"),
        ("objectives = [3]", "objectives = 3", "`objectives` has the number 3, where it needs a list"),
        ("to = [24, 8]", "to = [24]", "`to` needs two numbers"),
        ("to = [24, 8]", "to = 24", "where it needs two numbers"),
        ("{ ferry = -2 }", "\"ferry\"", "where it needs keys with values"),
        ("kind = \"area\"", "kind = \"zone\"", "`kind` cannot have “zone”. The choices are `edge`"),
        ("[table]", "[[table]]", "single brackets: [table]"),
    ] {
        refused(EXAMPLE, good, bad, says);
    }
    refused(
        "format = 1\nid = 'a'\nname = 'A'\n[steps]\nname = 'One'",
        "[steps]",
        "[steps]",
        "as in [[steps]]",
    );
}

#[test]
fn no_refusal_speaks_of_rust_or_its_types() {
    let lines: Vec<&str> = EXAMPLE.lines().collect();
    let values = [
        "\"7\"",
        "7",
        "-7",
        "7.5",
        "true",
        "[]",
        "[7]",
        "[[7]]",
        "{}",
        "{ a = 7 }",
        "2027-03-06",
        &"9".repeat(25),
    ];
    for (index, line) in lines.iter().enumerate() {
        let Some((key, _)) = line.split_once(" = ") else { continue };
        for value in values {
            let spoilt =
                format!("{}\n{key} = {value}\n{}", lines[..index].join("\n"), lines[index + 1..].join("\n"));
            let said = Pack::parse(&spoilt).map_or_else(|error| error.to_string(), |_| String::new());
            let words: Vec<&str> = said.split(|letter: char| !letter.is_alphanumeric()).collect();
            for jargon in [
                "i32", "i64", "i128", "u32", "struct", "enum", "sequence", "map", "variant", "expected",
                "invalid",
            ] {
                assert!(!words.contains(&jargon), "{key} = {value}: {said}");
            }
        }
    }
}

#[test]
fn a_pack_saved_on_windows_opens() {
    let source = format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"));
    assert_eq!(Pack::parse(&source).unwrap().reference(), pack("lantern-wars").reference());
}

#[test]
fn a_pack_that_has_lost_any_one_line_is_refused_or_still_works() {
    let lines: Vec<&str> = EXAMPLE.lines().collect();
    for lost in 0..lines.len() {
        match Pack::parse(&[&lines[..lost], &lines[lost + 1..]].concat().join("\n")) {
            Ok(pack) => {
                let card = pack.blank_card(&RoundPlan::default(), None, &ModifierOverrides::default(), None);
                assert!(
                    card.sections
                        .iter()
                        .all(|table| table.rows.iter().all(|row| row.len() == table.columns.len()))
                );
            }
            Err(error) => assert!(
                (1..lines.len()).any(|line| error.to_string().starts_with(&format!("Line {line}: "))),
                "{error}"
            ),
        }
    }
}

fn builder_of(source: &str) -> Option<&'static str> {
    Pack::parse(source).unwrap().builder().map(|builder| builder.key())
}

#[test]
fn a_pack_names_its_builder_whatever_its_id() {
    for key in ["spearhead", "modern-spearhead", "command-horizon"] {
        let source: &str = pack(key).source();
        assert_eq!(builder_of(source), Some(key));
        let copy: String = source.replacen(&format!("id = \"{key}\""), "id = \"house-rules\"", 1);
        assert_eq!(builder_of(&copy), Some(key));
        assert_eq!(builder_of(&copy.replacen(&format!("builder = \"{key}\""), "", 1)), None);
    }
}

#[test]
fn a_stored_copy_of_a_built_in_pack_keeps_the_builder_that_it_does_not_name() {
    assert_eq!(builder_of(include_str!("released/spearhead.toml")), Some("spearhead"));
    for key in ["spearhead", "modern-spearhead", "command-horizon"] {
        assert_eq!(
            builder_of(&pack(key).source().replacen(&format!("builder = \"{key}\""), "", 1)),
            Some(key)
        );
        let bare = Pack::parse(&format!("format = 1\nid = '{key}'\nname = 'Own'")).unwrap_err();
        assert!(bare.to_string().contains("Add `nations`"), "{bare}");
    }
}

#[test]
fn a_builder_must_exist_and_have_what_it_needs() {
    let source: &str = "format = 1\nid = 'own'\nname = 'Own'\nbuilder = 'command-horizon'\n";
    let with_nations: String = format!("{source}nations = [{{ id = 'human', name = 'Human' }}]");
    assert_eq!(builder_of(&with_nations), Some("command-horizon"));
    refused(source, "builder", "builder", "Add `nations`");
    refused(&with_nations, "'command-horizon'", "'spearhead'", "Add [period]");
    refused(
        &with_nations,
        "'command-horizon'",
        "'chess'",
        "Use spearhead, modern-spearhead or command-horizon",
    );
    refused(&with_nations, "'command-horizon'", "3", "where it needs a text");
}
