use adjutant_domain::games::horizon::Force;
use adjutant_domain::lists::{Content, PricedArmy, Rules};
use adjutant_domain::tournament::event::Paper;
use serde_json::json;

use super::games::pack;
use super::letterhead;
use super::poppler::{Pdf, count};
use crate::print::army_lists::{ArmyList, ArmyLists, List, render};

fn priced(ruleset: &str, content: &Content) -> PricedArmy {
    let period = serde_json::from_value(json!({"year": 1944, "theatre": "western-europe"})).unwrap();
    let period = pack(ruleset).years().is_some().then_some(&period);
    Rules::new(pack(ruleset), period, &Default::default()).unwrap().check(content).unwrap().unwrap()
}

fn battalion(name: &str, unit: &str, count: u32) -> PricedArmy {
    let formation = json!({"name": name, "role": "battalion", "morale": "veteran", "stands": [{"unit": unit, "count": count}]});
    let army = json!({"nation": "german", "lists": [{"kind": "defend", "formations": [formation]}]});
    priced("spearhead", &Content::Spearhead(serde_json::from_value(army).unwrap()))
}

fn army_list(player: &str, list: List) -> ArmyList {
    ArmyList {
        player: player.into(),
        army: "Tin Guards".into(),
        state: "Approved".into(),
        version: Some(3),
        lists: vec![list],
    }
}

fn print(army_lists: Vec<ArmyList>) -> Pdf {
    Pdf::new(&render(&letterhead(Paper::A4), &ArmyLists { army_lists }).unwrap())
}

#[test]
fn a_roster_shows_formations_sizes_costs_and_a_box_for_each_stand() {
    let army = battalion("I Battalion", "Rifles", 12);
    let (list, formation) = (&army.lists[0], &army.lists[0].formations[0]);
    let (each, rifles) = (formation.stands[0].unit_cost.unwrap(), formation.stands[0].cost);
    let pdf = print(vec![army_list("Ada Quill", List::Priced(army.clone()))]);
    let text = pdf.pages_as_drawn().concat();
    for expected in [
        "Tin Guards · German Approved · Version 3".to_owned(),
        format!("Defend list: {} of {} points", list.cost, list.budget.unwrap()),
        "I Battalion Normal Battalion · Strength 12 · Battalion · Veteran".to_owned(),
        format!("× {} {}", formation.multiplier, formation.cost),
        format!("12 Rifles {each} {rifles} ☐☐☐☐☐ ☐☐☐☐☐ ☐☐"),
    ] {
        assert!(text.contains(&expected), "no {expected} in {text}");
    }
    assert_eq!(pdf.info("Title"), "Märkische Open: Army list of Ada Quill");
}

#[test]
fn each_roster_starts_a_page_whatever_form_its_list_takes() {
    let brigade = priced("command-horizon", &Content::CommandHorizon(Force::example()));
    let bases: u32 = brigade.lists[0].formations.iter().map(|formation| formation.strength).sum();
    let pdf = print(vec![
        army_list("Ada", List::Text("HQ\r\n\tTwo tanks\n\nReserve\n".into())),
        army_list("Bo", List::File("army.xlsx".into())),
        army_list("Cy", List::Priced(brigade)),
    ]);
    let (pages, words) = (pdf.pages(), pdf.tidy_words());
    assert!(pages[0].contains("\nAda\n") && pages[0].contains("HQ\nTwo tanks\nReserve\n"));
    assert!(pages[1].contains("\nBo\n") && pages[1].contains("an attached file, “army.xlsx”"));
    assert!(pages[2].contains("\nCy\n") && pages[2].contains("1282 points"));
    assert_eq!(count(&words, '☐'), bases as usize);
    let left = |text| words.iter().find(|word| word.text == text).unwrap().left;
    assert!(left("Two") > left("Reserve") + 10.0);
    assert!(print(Vec::new()).text().contains("There are no lists yet."));
}

#[test]
fn long_lists_run_on_and_nothing_overlaps_or_vanishes() {
    let words = print(vec![
        army_list(&"Я".repeat(100), List::Priced(battalion(&"Ж".repeat(100), &"Ю".repeat(100), 99))),
        army_list("Bo", List::Text(format!("{}{}", "Щ\n".repeat(100), "Щ".repeat(3000)))),
    ])
    .tidy_words();
    assert_eq!(['Я', 'Ж', 'Ю', '☐', 'Щ'].map(|letter| count(&words, letter)), [100, 100, 100, 99, 3100]);
}
