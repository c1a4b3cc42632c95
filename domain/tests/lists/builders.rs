//! What every builder must do, seen only through the interface that the core uses.

use adjutant_domain::games::ListBuilder;
use adjutant_domain::lists::{Focus, Overrides, Pick, Search, Step};
use adjutant_domain::rulesets::{EXAMPLE_PACK, Pack};

use crate::*;

const FIRST_FORMATION: Focus = Focus { list: 0, formation: Some(0) };

/// A blank list for an organiser's own copy of each built-in pack that has a builder.
fn blanks() -> Vec<(Rules, Content)> {
    let mut blanks: Vec<(Rules, Content)> = Vec::new();
    for original in built_in() {
        let own_id: String = format!("id = \"{}\"", original.id());
        let pack: Pack = Pack::parse(&original.source().replacen(&own_id, "id = \"own\"", 1)).unwrap();
        let Some(builder) = pack.builder() else { continue };
        let period: Option<Period> = match (builder.needs_period(), builder.classes().is_empty()) {
            (false, _) => None,
            (true, true) => from(json!({"year": 1944, "theatre": "western-europe"})),
            (true, false) => from(json!({"year": 1985, "theatre": "europe"})),
        };
        let class: Option<&str> = builder.classes().first().map(|class| class.id);
        let content: Content = builder.blank(&pack.nations()[0].id, class).unwrap();
        blanks.push((Rules::new(&pack, period.as_ref(), &Overrides::default()).unwrap(), content));
    }
    assert_eq!(blanks.len(), 3);
    blanks
}

#[test]
fn a_search_tells_a_count_from_a_name() {
    for (typed, count, words) in [
        ("10x rifles", 10, "rifles"),
        ("2x3 mortar", 2, "3 mortar"),
        ("6x6", 1, "6x6"),
        ("2x 4x4 car", 2, "4x4 car"),
    ] {
        assert_eq!(Search::read(typed), Search { count, words });
    }
}

#[test]
fn a_list_is_begun_added_to_priced_and_read_back() {
    for (rules, mut content) in blanks() {
        assert!(content.is_blank());
        let search: Search<'_> = Search::read("3x");
        let picks: Vec<Pick> = search.picks(&rules, &content, FIRST_FORMATION).unwrap();
        let step: Step = picks[0].step.parse().unwrap();
        for _ in 0..2 {
            step.take(&rules, &mut content, FIRST_FORMATION, search.count).unwrap();
        }
        assert!(!content.is_blank() && Step::RemoveFormation.loss(&content, FIRST_FORMATION).is_some());

        let priced: PricedArmy = rules.check(&content).unwrap().unwrap();
        let counts: Vec<u32> = priced.lists[0].formations[0].stands.iter().map(|line| line.count).collect();
        assert_eq!(counts, [6]);
        let rows: Vec<Vec<String>> = content.built().unwrap().rows();
        assert_eq!(rules.read_list(&rows, None, "").unwrap().value, content);
        let builder: &dyn ListBuilder = rules.builder().unwrap();
        assert!(builder.main_headings().iter().all(|heading| rows[0].iter().any(|own| own == heading)));
    }
}

#[test]
fn a_step_on_something_that_is_not_there_is_refused_and_changes_nothing() {
    let nowhere: Focus = Focus { list: usize::MAX, formation: Some(usize::MAX) };
    for (rules, blank) in blanks() {
        for (button, focus) in [
            ("copy-list", nowhere),
            ("remove-list", nowhere),
            ("copy-formation", nowhere),
            ("raise-formation", nowhere),
            ("remove-formation", nowhere),
            ("add-unit Rifles", nowhere),
            ("more 0", FIRST_FORMATION),
            ("remove-line 0", FIRST_FORMATION),
            ("add-list chess", FIRST_FORMATION),
            ("add-aircraft 9999", FIRST_FORMATION),
            ("add-chassis rook", FIRST_FORMATION),
            ("add-pawn 1", FIRST_FORMATION),
        ] {
            let mut content: Content = blank.clone();
            let step: Step = button.parse().unwrap();
            assert_eq!(step.take(&rules, &mut content, focus, 1), Err(ListError::Gone), "{button}");
            assert_eq!(content, blank, "{button}");
        }
    }
}

#[test]
fn a_packs_own_environments_do_not_keep_its_lists_from_being_taken() {
    let rules: Rules = Rules::new(&Pack::parse(EXAMPLE_PACK).unwrap(), None, &Overrides::default()).unwrap();
    assert!(rules.clone().with_environments(["high-tide"]).is_ok());
    assert!(rules.with_environments(["lava"]).is_err());
}
