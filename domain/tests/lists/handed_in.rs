//! The checks that suit a list from any list builder.

use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::event::{Event, Settings};
use adjutant_domain::tournament::{Tournament, lists};

use crate::*;

/// For an army of this nation, at the game's usual size.
fn rules(ruleset: &str, nation: &str) -> Rules {
    let pack = built_in().iter().find(|pack| pack.id() == ruleset).unwrap().clone();
    let (settings, slug, hall) = (Settings::defaults(&pack, 1), "test".to_owned(), Default::default());
    let event = Event {
        id: EventId(1),
        slug,
        settings,
        closed: false,
        hall,
        handouts: Default::default(),
        version: 1,
        revision: 1,
    };
    let nation = pack.resolve_nation(nation).map_or(nation.to_owned(), |id| id.to_string());
    lists::Settings::default().rules(&Tournament::new(event, pack)).unwrap().for_nation(Some(&nation))
}

fn pasted(faction: &str, stated: u32, cost: u32) -> Content {
    let head = format!("++++++++\n+ FACTION KEYWORD: {faction}\n+ TOTAL ARMY POINTS: {stated}pts\n++++++++");
    Content::Text(format!("{head}\n\n5x Punt Crew ({cost} pts)"))
}

fn found(rules: &Rules, content: &Content) -> Vec<String> {
    rules.handed_in(content).unwrap().findings.iter().map(code).collect()
}

#[test]
fn size_total_and_faction_are_each_checked() {
    let rules = rules("warhammer-40000", "T’au Empire");
    for (list, codes) in [
        (pasted("Xenos - T'au Empire", 2000, 2000), &NONE[..]),
        (pasted("Tau", 2001, 2001), &["army-size"]),
        (pasted("Tau", 2000, 2005), &["army-size", "stated-total"]),
        (pasted("Xenos - Orks", 10, 10), &["faction"]),
        (pasted("Fen Wardens", 10, 10), &["faction"]),
    ] {
        assert_eq!(found(&rules, &list), codes, "{list:?}");
        assert_eq!(rules.is_clean(&list), Ok(codes.is_empty()));
    }
}

#[test]
fn an_unlisted_faction_is_compared_as_typed() {
    let rules = rules("warhammer-40000", "fen wardens");
    assert_eq!(found(&rules, &pasted("Lowland - Fen Wardens", 10, 10)), NONE);
    assert_eq!(found(&rules, &pasted("Xenos - Orks", 10, 10)), ["faction"]);
}

#[test]
fn a_list_that_was_not_read_has_no_findings_and_is_not_clean() {
    let (rules, plain) = (rules("warhammer-40000", "Orks"), Content::Text("9000 points of orks".into()));
    assert_eq!((found(&rules, &plain), rules.is_clean(&plain)), (vec![], Ok(false)));
}

#[test]
fn each_of_several_lists_is_checked_and_replaced_alone() {
    let rules = rules("infinity", "Fen");
    let first = rules.with_part(None, 1, pasted("Fen", 300, 300)).unwrap();
    assert_eq!(found(&rules, &first), ["number-of-lists"]);
    let both = rules.with_part(Some(&first), 2, pasted("Fen", 301, 301)).unwrap();
    assert_eq!(found(&rules, &both), ["army-size"]);
    let mended = rules.with_part(Some(&both), 2, pasted("Fen", 299, 299)).unwrap();
    assert_eq!((&mended.parts()[0], rules.is_clean(&mended)), (&first, Ok(true)));
    assert!(rules.changes(&both, &mended).unwrap().iter().all(|change| change.contains("List 2")));
    assert!(
        rules.with_part(None, 2, pasted("Fen", 1, 1)).unwrap_err().to_string().contains("List 1 is missing")
    );
    assert!(rules.with_part(Some(&both), 3, pasted("Fen", 1, 1)).is_err());
}

#[test]
fn a_list_is_not_clean_with_nothing_to_hold_its_sum_against() {
    let untotalled =
        Content::Text("++++++++\n+ FACTION KEYWORD: Orks\n++++++++\n\nBoyz (170 pts)\nNobz 2500".into());
    assert_eq!(rules("warhammer-40000", "Orks").is_clean(&untotalled), Ok(false));
    assert_eq!(rules("generic", "Orks").is_clean(&pasted("Orks", 9000, 9000)), Ok(false));
}
