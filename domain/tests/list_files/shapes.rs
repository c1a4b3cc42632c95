//! The five shapes of text, and text that only looks like them.

use adjutant_domain::list_files::{ReadList, Source, read};

use crate::samples::*;
use crate::{cost, list, rows};

fn sample(text: &str, source: Source, faction: &str) -> ReadList {
    let list = list(text);
    assert_eq!((list.source, list.faction.as_deref()), (source, Some(faction)));
    assert_eq!((list.stated_total, list.total), (cost("1285"), cost("1285")));
    list
}

#[test]
fn the_app() {
    assert_eq!(
        rows(&sample(APP, Source::GamesWorkshopApp, "Fen Wardens - Heron Guard")),
        [
            "CHARACTERS | 1 | Marsh Reeve | 95 | Warlord; 1x Eel spear; 1x Lantern; Enhancements: Dry Boots",
            "OTHER DATASHEETS | 1 | Punt Crew | 190 | 4x Poler; 4x Pole",
            "OTHER DATASHEETS | 1 | Great Dredger | 1000 | 1x Bucket chain",
        ]
    );
}

#[test]
fn the_apps_limit_is_never_a_unit() {
    let lines = "Reed Task Force\nStrike Force (2000 Points)";
    for other in [
        "Strike Force (2000 Points)\nReed Task Force",
        "Reed Task Force\nForce de Frappe (2 000 Points)",
        "Reed Task Force",
    ] {
        assert_eq!(list(&APP.replace(lines, other)), list(APP), "{other}");
    }
    let untitled = list(&APP[APP.find("Strike Force").unwrap()..]);
    assert_eq!((untitled.stated_total, untitled.total), (None, cost("1285")));
}

#[test]
fn a_first_unit_at_a_round_price_is_not_the_limit() {
    let text =
        "Big (500 Points)\nFen Wardens\nDredger (500 Points)\n• 1x Chain\nExported with App Version: 1";
    assert_eq!(rows(&list(text)), ["- | 1 | Dredger | 500 | 1x Chain"]);
}

#[test]
fn a_block_between_rows_of_plus() {
    assert_eq!(
        rows(&sample(PLUS_BLOCK, Source::PlusBlock, "Lowland - Fen Wardens")),
        [
            "- | 1 | Marsh Reeve | 95 | Warlord; Eel spear (barbed, long); Enhancement: Dry Boots (+15 pts)",
            "OTHER DATASHEETS | 5 | Punt Crew | 190 | 1x Bosun; Whistle; 4x Poler; Pole; Knife; Pole; Net",
            "OTHER DATASHEETS | 1 | Great Dredger | 1000",
        ]
    );
    assert_eq!(list(&PLUS_BLOCK.replace("(+15", "(15")).total, cost("1285"));
    assert_eq!(list(&format!("Ada's list\n{PLUS_BLOCK}\nTotal: (1285 pts)")), list(PLUS_BLOCK));
}

#[test]
fn new_recruits_text() {
    assert_eq!(
        rows(&sample(NEW_RECRUIT, Source::NewRecruitText, "Lowland - Fen Wardens")),
        [
            "Character | 1 | Marsh Reeve | 95 | Eel spear; Dry Boots [15 pts]",
            "Boats | 1 | Punt Crew | 190 | 4x Poler [160 pts]; Pole",
            "Boats | 1 | Mooring Post | - | Rope",
            "Boats | 1 | Great Dredger | 1000",
        ]
    );
}

#[test]
fn old_world_builder() {
    assert_eq!(
        rows(&sample(OLD_WORLD, Source::OldWorldBuilder, "Fen Wardens - Open War")),
        [
            "Characters | 1 | Marsh Reeve | 95 | Eel spear; Wizard [Level 1]",
            "Core Units | 20 | Polers | 190 | Poles; Musician",
            "Core Units | 1 | Great Dredger | 1000",
        ]
    );
}

#[test]
fn the_ninth_age() {
    assert_eq!(
        rows(&sample(NINTH_AGE, Source::NinthAge, "Fen Wardens")),
        [
            "- | 1 | Marsh Reeve | 95 | General; Spear (Eel Bane, Long)",
            "- | 20 | Polers | 190 | Musician",
            "- | 2 | Great Dredger | 1000",
        ]
    );
}

#[test]
fn a_false_total_does_not_change_the_sum() {
    for text in TEXTS {
        let list = list(&text.replace("1285", "1200"));
        assert_eq!((list.stated_total, list.total), (cost("1200"), cost("1285")), "{text}");
    }
}

#[test]
fn prices_may_have_decimals_or_be_negative() {
    let list = list(&OLD_WORLD.replace("Polers [190", "Polers [190.5").replace("Reeve [95", "Reeve [-10"));
    assert_eq!(list.total, cost("1180.5"));
}

#[test]
fn other_text_stays_plain() {
    for text in [
        "",
        "```",
        "I will bring the fen army (2000 points) if it is painted.",
        "Marsh Reeve\n20 Polers\nGreat Dredger\n2000",
        "1 - Marsh Reeve\n20 - Polers\n2 - Dredgers\n2000",
        "1 - Marsh Reeve\n2 - Polers\n3",
        "95 - Marsh Reeve\nPolers, 190\n1000 - Dredger\n1285",
        "1000 - Dredger\n1000",
        "Marsh Reeve (95 points)\nPolers (190 points)\nDredger (1000 points)",
        "My army (2000 points)\nHEROES\nMarsh Reeve (95 points)\n- spear",
        "Marsh Reeve (95 points)\n• spear\nPolers (190 points)\n• poles",
        "Marsh Reeve [95 pts]\nPolers [190 pts]",
        "===\nMy army\n===\nMarsh Reeve [95 pts]",
        "+++\n+ TOTAL ARMY POINTS: 2000pts\n+++\nTo follow.",
        "<3 my army",
        "<catalogue name=\"Fen\"><rosters/></catalogue>",
        "<roster><player/></roster>",
        "{not JSON}",
        r#"{"army": {"roster": 1}}"#,
        r#"{"roster": {"players": []}}"#,
    ] {
        assert_eq!(read(text), Ok(None), "{text}");
    }
}

#[test]
fn two_lists_together_or_text_past_a_limit_stay_plain() {
    for text in [
        format!("{PLUS_BLOCK}\n{PLUS_BLOCK}"),
        format!("{OLD_WORLD}\n{OLD_WORLD}"),
        format!("{PLUS_BLOCK}{}", "\nPoler (1 pts)".repeat(498)),
        format!("{PLUS_BLOCK}\nHoard (10000000 pts)"),
        format!("{PLUS_BLOCK}\n{}", "x".repeat(200_000)),
    ] {
        assert_eq!(read(&text), Ok(None));
    }
}

#[test]
fn the_detachment_is_read_from_each_shape_that_names_one() {
    let setting = r#"<selection name="Detachment" type="upgrade"><selections><selection name="Reed Task Force"/></selections></selection>"#;
    let unit = "Reeve (95 Points)\n  • 1x Pole";
    for text in [
        PLUS_BLOCK.to_owned(),
        format!("Mine (95 Points)\nFen\nReed Task Force\nStrike Force (2000 Points)\nCHARACTERS\n{unit}"),
        format!("Mine (95 Points)\nFen\nStrike Force (2000 Points)\nReed Task Force\nCHARACTERS\n{unit}"),
        "Lowland - Fen - Mine - [95 pts]\n## Configuration\nDetachment: Reed Task Force\n## Character\nReeve [95 pts]".to_owned(),
        crate::roster(&format!("<selections>{setting}</selections>")),
    ] {
        assert_eq!(list(&text).detachment.as_deref(), Some("Reed Task Force"), "{text}");
    }
}
