//! Command Horizon at a table, with its lists and its environment.

use adjutant_domain::games::horizon::Force;
use adjutant_domain::lists::Content;
use adjutant_domain::odds::VisibleList;
use serde_json::json;

use super::*;

fn table_with(force: Force) -> KnownAtTable {
    let list = VisibleList { key: "7".into(), owner: "Ada".into(), content: Content::CommandHorizon(force) };
    KnownAtTable { environment: None, lists: vec![list] }
}

fn with_base(base: serde_json::Value) -> KnownAtTable {
    let force = json!({"nation": "human", "formations": [{"role": "battalion", "bases": [base]}]});
    table_with(serde_json::from_value(force).unwrap())
}

fn offers(words: &str, name: &str) -> Vec<String> {
    let (_, worksheet) = fill_in(HORIZON, words, &table_with(Force::example()));
    let asked = worksheet.asked.into_iter().find(|asked| asked.name == name).unwrap();
    asked.offers.into_iter().skip(1).map(|offer| format!("{}: {}", offer.heading, offer.name)).collect()
}

#[test]
fn a_listed_base_fires_as_its_description_does() {
    let listed =
        case_at(HORIZON, "shoot firer_base=7-1-1 target_base=7-1-2 range=2", &table_with(Force::example()));
    let described = case(HORIZON, "shoot weapon=medium barrels=3 small_arms=3 range=2 target=medium-armour");
    assert_eq!((odds_of(&listed), needed(&listed)), (odds_of(&described), needed(&described)));
}

#[test]
fn each_calculation_offers_the_bases_that_suit_it() {
    assert_eq!(offers("shoot", "target_base").len(), 15);
    assert_eq!(
        offers("artillery", "artillery_base"),
        ["Ada: Brigade HQ: Artillery support vehicle, 3 × heavy artillery"]
    );
    assert_eq!(offers("sky-combat", "craft_base"), ["Ada: Brigade HQ: Skim fighter"]);
}

#[test]
fn a_listed_base_brings_its_own_dice() {
    let table = table_with(Force::example());
    for (words, wanted) in [
        ("shoot firer_base=7-3-1 bases=2", "Light gun: 12 dice, hitting on 6."),
        ("shoot firer_base=7-0-0 target=skim-fighter", "Light anti-aerospace: 8 dice, hitting on 5+."),
        ("shoot firer_base=7-0-0", "Light anti-aerospace: It cannot fire at this target."),
        ("shoot firer_base= weapon=heavy target_base=7-2-0", "Defence: 3 dice"),
        ("artillery", "Heavy howitzer: 9 dice"),
        ("sky-combat enemy=fighter", "2 dice, hitting on 6. The enemy has 3 dice"),
    ] {
        let needed = needed(&case_at(HORIZON, words, &table));
        assert!(needed.contains(wanted), "{words}: {needed}");
    }
}

#[test]
fn infantry_support_fires_its_weapons_or_its_small_arms() {
    let weapons = json!([{"class": "infantry-support", "count": 3}]);
    let table = with_base(json!({"chassis": "infantry-support", "small_arms": 2, "weapons": weapons}));
    let fired = |words: &str| {
        case_at(HORIZON, words, &table).needed.into_iter().map(|fact| fact.name).collect::<Vec<_>>()
    };
    assert_eq!(fired("shoot range=1"), ["Infantry support gun", "Defence"]);
    assert_eq!(fired("shoot range=1 small_arms_instead"), ["Small arms", "Defence"]);
}

#[test]
fn the_largest_base_that_a_list_can_hold_is_refused_with_the_limit() {
    let weapon = json!({"class": "super", "mount": "gatling", "count": 99});
    let table = with_base(json!({"chassis": "heavy-tank", "weapons": vec![weapon; 8]}));
    let refusal = fill_in(HORIZON, "shoot bases=20", &table).1.case.err().unwrap();
    assert!(refusal.detail.contains("126720 attack dice, and the limit is 200"), "{refusal}");
}

#[test]
fn a_base_that_is_not_on_offer_is_refused() {
    let refusal =
        fill_in(HORIZON, "shoot target_base=8-0-0", &table_with(Force::example())).1.case.err().unwrap();
    assert_eq!(refusal.field.as_deref(), Some("target_base"));
}

#[test]
fn the_tables_environment_is_chosen_until_the_player_chooses_another() {
    let table = |id: &str| KnownAtTable { environment: Some(id.to_owned()), lists: Vec::new() };
    let reach = |words: &str, id: &str| needed(&case_at(HORIZON, words, &table(id)));
    assert!(reach("shoot range=50", "low-g-airless").contains("reaches 8 BW"));
    assert!(reach("shoot range=50 environment=high-g", "low-g-airless").contains("reaches 2 BW"));
    assert!(reach("shoot range=50", "an-organisers-own").contains("reaches 4 BW"));
}

#[test]
fn a_listed_craft_has_its_nations_weapon_its_own_stores_and_its_formations_rating() {
    let craft = json!({"chassis": "fighter", "weapons": [{"class": "light", "kind": "launcher", "count": 2}],
        "stores": [{"kind": "laam", "count": 2}]});
    let force =
        json!({"nation": "centaur", "formations": [{"role": "group", "caste": "pilots", "bases": [craft]}]});
    let table = table_with(serde_json::from_value(force).unwrap());
    let (listed, described) = (
        case_at(HORIZON, "sky-combat laam=2", &table),
        case(HORIZON, "sky-combat craft=centaur-fighter laam=2"),
    );
    assert_eq!((odds_of(&listed), listed.assumptions), (odds_of(&described), described.assumptions));
    assert!(needed(&case_at(HORIZON, "sky-order", &table)).contains("The craft: Its total is 4 + 5 × D6."));
    for (words, cause) in
        [("sky-combat laam=3", "the limit of 2"), ("shoot target=fighter", "Choose “Sky combat”")]
    {
        let refusal = fill_in(HORIZON, words, &table).1.case.err().unwrap();
        assert!(refusal.detail.contains(cause), "{refusal}");
    }
}

#[test]
fn the_highest_rating_that_a_list_can_hold_always_acts_first() {
    let mission = json!({"role": "mission", "command_rating": u32::MAX, "bases": [{"chassis": "fighter"}]});
    let force = json!({"nation": "human", "formations": [mission]});
    let order = case_at(HORIZON, "sky-order", &table_with(serde_json::from_value(force).unwrap()));
    assert_eq!(odds_of(&order), "craft_first 1/1, enemy_first 0/1, tie 0/1");
}

#[test]
fn listed_artillery_reaches_as_far_as_its_class_does() {
    for (class, range, wanted) in [
        ("super", 16, "Super howitzer: 4 dice"),
        ("medium", 8, "Medium artillery: 2 dice"),
        ("medium", 9, "Out of range. It fires up to 8 BW."),
    ] {
        let table =
            with_base(json!({"chassis": "heavy-tank", "weapons": [{"class": class, "kind": "artillery"}]}));
        let needed = needed(&case_at(HORIZON, &format!("artillery range={range}"), &table));
        assert!(needed.contains(wanted), "{needed}");
    }
}
