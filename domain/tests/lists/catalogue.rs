use adjutant_domain::games::spearhead::{Army, Catalogue, Category};
use serde_json::json;

use crate::*;

fn rules(ruleset: &str) -> Rules {
    try_rules(ruleset, json!(null), json!({})).unwrap()
}

fn records(file: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(file.as_bytes()).into_records().map(Result::unwrap).collect()
}

#[test]
fn every_national_price_is_found_by_its_name_in_capitals() {
    let mut found = 0;
    for (ruleset, file) in [
        ("spearhead", include_str!("../../catalogue/spearhead.csv")),
        ("modern-spearhead", include_str!("../../catalogue/modern-spearhead.csv")),
    ] {
        for table in records(file).chunk_by(|one, other| one[0] == other[0]) {
            let catalogue = Catalogue::new(&rules(ruleset), &Army::new(&table[0][0])).unwrap();
            for row in table {
                let unit = catalogue.find(&row[2].to_uppercase()).unwrap();
                assert_eq!(unit.cost.to_string(), &row[3]);
                assert_eq!(json!(unit)["doubtful"], &row[5] == "doubtful");
                found += 1;
            }
        }
    }
    assert_eq!(found, 1323);
}

#[test]
fn every_generic_price_and_aircraft_is_found() {
    let catalogue = |ruleset: &str| Catalogue::new(&rules(ruleset), &Army::new("other")).unwrap();
    for row in records(include_str!("../../catalogue/generic.csv")) {
        let unit = catalogue(&row[0]).find(&row[2]).unwrap().clone();
        let case = if &row[0] == "spearhead" { sh("other", 1944) } else { msh("nato-1", 1985) };
        let priced = buying(case.set("", json!({"nation": "other"})), json!({"unit": unit.name})).check();
        assert_eq!(
            (unit.cost.to_string().as_str(), priced.lists[1].formations[1].stands[0].multiplied),
            (&row[3], &row[4] == "yes")
        );
    }
    let aircraft = catalogue("spearhead").aircraft().len() + catalogue("modern-spearhead").aircraft().len();
    assert_eq!(aircraft, records(include_str!("../../catalogue/aircraft-costs.csv")).len());
}

#[test]
fn search_suits_a_name_half_typed() {
    let catalogue = Catalogue::new(&rules("spearhead"), &Army::new("german")).unwrap();
    for (typed, first) in [
        ("pak40", "Pak 40"),
        ("RIF", "Rifles"),
        ("tiger ii", "Pzkpfw VI Tiger II"),
        ("panzer ivh", "Pzkpfw IVH or IVJ"),
        ("mortar 81", "81mm Mortar"),
        ("truck", "Soft transport or tow"),
        ("foo", "Artillery observer (FOO)"),
        ("panhter", "Pzkpfw V Panther"),
    ] {
        assert_eq!(catalogue.search(typed)[0].name, first, "{typed}");
    }
    assert_eq!(catalogue.search("").len(), catalogue.units().len());
    assert!(catalogue.search("destroyer").iter().all(|unit| unit.category == Category::TankDestroyer));
    assert!(catalogue.search("qqqqq").is_empty());
}

fn buying(case: Case, stand: serde_json::Value) -> Case {
    case.attack(json!({"role": "support", "stands": [stand]}))
}

#[test]
fn an_unknown_unit_suggests_names_or_may_be_priced_by_hand() {
    let slip = buying(sh("german", 1944), json!({"unit": "Riffles"}));
    assert_eq!(slip.found(), ["error unknown-unit"]);
    assert!(slip.message().starts_with(
        "Attack list, Support: “Riffles” is not in the German catalogue. Did you mean “Rifles”"
    ));

    let own = buying(sh("japanese", 1944), json!({"unit": "Chi-Ha", "count": 3, "cost": "9.5"}));
    assert_eq!((own.found(), own.cost()), (vec!["warning unknown-unit".into()], "31.35".into()));

    let unpriced = json!({"aircraft": {"defence": 6, "weapon": "bomb", "attack": 2}});
    assert_eq!(buying(sh("german", 1944), unpriced).found(), ["error unknown-unit"]);
}

#[test]
fn a_hand_price_never_undercuts_the_catalogue() {
    let rifles = |cost| buying(sh("german", 1944), json!({"unit": "rifles", "cost": cost}));
    assert_eq!((rifles(1).found(), rifles(1).cost()), (vec!["warning unknown-unit".into()], "7.2".into()));
    assert_eq!(rifles(6).found(), NONE);
}

#[test]
fn a_doubtful_price_warns_until_the_organiser_settles_it() {
    let case = buying(sh("british", 1944), json!({"unit": "Staghound II"}));
    assert_eq!(case.found(), ["warning doubtful-price"]);
    let settled =
        case.overrides(json!({"prices": [{"nation": "British", "unit": "staghound ii", "cost": 7}]}));
    assert_eq!((settled.found(), settled.cost()), (vec![], "7".into()));
    assert_eq!(buying(sh("british", 1944), json!({"unit": "Staghound I"})).found(), NONE);
}

#[test]
fn a_nation_borrows_a_table_with_its_corrections() {
    let east_german = buying(
        msh("warpac-1", 1985).set("", json!({"nation": "east-german"})),
        json!({"unit": "2S1 Gvozdika"}),
    );
    assert_eq!((east_german.found(), east_german.cost()), (vec![], "13.5".into()));
    let price = |nation, cost| json!({"nation": nation, "unit": "2S1 Gvozdika", "cost": cost});
    assert_eq!(east_german.clone().overrides(json!({"prices": [price("soviet", 20)]})).cost(), "18");
    assert_eq!(
        east_german.overrides(json!({"prices": [price("east-german", 10), price("soviet", 20)]})).cost(),
        "9"
    );

    let hungarian = buying(sh("hungarian", 1944), json!({"unit": "Pak 40"}));
    assert_eq!(hungarian.found(), ["error unknown-unit"]);
    assert_eq!(hungarian.clone().set("", json!({"prices_from": "german"})).found(), NONE);
    let refusal = hungarian.set("", json!({"prices_from": "japanese"})).try_check().unwrap_err().to_string();
    assert!(refusal.starts_with("There is no Japanese price table to borrow. Choose German, "));
    assert_eq!(
        sh("soviet", 1944).set("", json!({"prices_from": "american"})).found(),
        ["warning borrowed-table"]
    );
}

#[test]
fn prices_are_read_from_a_spreadsheet() {
    let spreadsheet =
        "Club prices\n\nPOINTS;Country;Name;Type\n7,5;Japanese;Chi-Ha;tank\n9;german;Riffles\n2;;Cavalry";
    let imported = normandy(json!({})).read_prices(&rows(spreadsheet)).unwrap();
    assert_eq!(
        json!(imported.value),
        json!([{"nation": "japanese", "unit": "Chi-Ha", "cost": "7.5", "category": "tank"},
               {"nation": "german", "unit": "Riffles", "cost": "9"}, {"unit": "Cavalry", "cost": "2"}])
    );
    assert_eq!(imported.notes.len(), 3);
    assert!(imported.notes[2].starts_with("Row 5 adds “Riffles” as a new unit. To correct “Rifles”"));
    let case =
        buying(sh("japanese", 1944), json!({"unit": "chi-ha"})).overrides(json!({"prices": imported.value}));
    assert_eq!((case.found(), case.cost()), (vec![], "8.25".into()));
}

#[test]
fn every_bad_price_is_reported_with_its_row() {
    let spreadsheet = "nation;unit;cost\ngerman;Rifles;1,250\n\nmartian;Tripod;9\ngerman;HMG;5\nGerman;hmg;6\ngerman;;4\ngerman;SMG";
    let problems = problems(&normandy(json!({})).read_prices(&rows(spreadsheet)).unwrap_err());
    let places: Vec<_> = problems.iter().map(|problem| problem.split_once(':').unwrap().0).collect();
    assert_eq!(places, ["Row 2", "Row 4", "Row 6", "Row 7", "Row 8"]);
    assert_eq!(problems[2], "Row 6: “hmg” is also priced in row 5. Keep one of them.");
}
